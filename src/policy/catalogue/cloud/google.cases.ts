import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "gcloud run services list --region us-east1": ["fetch"],
  "gcloud beta deploy releases describe one": ["fetch"],
  "gcloud compute instances delete list": ["change-remote"],
  "gcloud logging logs delete app": ["change-remote"],
  'gcloud compute instances "$verb" list': ["change-remote"],
  "gcloud auth print-access-token": ["show-credential"],
  "gcloud secrets versions access latest --secret db": ["show-secrets"],
  "gcloud secrets create db --data-file=.env": ["change-remote", "send .env"],
  "gcloud config set project shop": ["change-machine"],
  "gcloud compute ssh web --command 'df -h'": ["fetch"],
  "gcloud storage cp gs://shop/a.csv src": ["fetch", "write src/a.csv"],
  "gsutil -m cp -r -L log dist gs://shop": ["change-remote", "send -r dist", "write log"],
  "gsutil rsync -n -d dist gs://shop": ["fetch"],
  "gsutil rm gs://shop/a": ["change-remote"],
  "bq query --use_legacy_sql=false 'SELECT 1'": ["fetch"],
  "bq query --dry_run 'DELETE FROM a'": ["fetch"],
  "bq query --destination_table a.b 'SELECT 1'": ["change-remote"],
};
