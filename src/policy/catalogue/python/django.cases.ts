import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "python manage.py test --keepdb shop": ["verify"],
  "python manage.py test --pdb": ["run"],
  "python manage.py check --list-tags": [],
  "python manage.py makemigrations": ["run"],
  "python manage.py makemigrations --check --dry-run": ["verify"],
  "python manage.py migrate": ["change-remote"],
  "python manage.py migrate --plan": ["fetch"],
  "python manage.py shell -c 'import os; os.remove(\"a\")'": ["delete a"],
  "python manage.py diffsettings": ["show-secrets"],
  "django-admin dumpdata -o a.json": ["fetch", "write a.json"],
  "python manage.py shell -c 'User.objects.all().delete()'": ["run", "change-remote"],
  "python manage.py shell -c 'from django.db import connection; connection.cursor().execute(\"drop table t\")'": [
    "run",
    "change-remote",
  ],
  "python manage.py shell -c 'print(User.objects.count()); cache.delete(\"a\")'": ["run"],
  "django-admin flush --settings=shop.settings.test": ["run"],
  "DJANGO_SETTINGS_MODULE=shop.test_settings django-admin migrate": ["run"],
  "django-admin migrate --settings=shop.settings.latest": ["change-remote"],
};
