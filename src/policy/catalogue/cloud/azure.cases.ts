import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "az vm list -o table": ["fetch"],
  "az pipelines run --name list": ["change-remote"],
  "az account get-access-token": ["show-credential"],
  "az storage account keys list -n shop": ["show-secrets"],
  "az storage blob download -c a -n b -f out.bin": ["fetch", "write out.bin"],
  "az storage blob upload-batch -s dist -d web": ["change-remote", "send -r dist"],
  "az deployment group create -g shop --what-if": ["fetch"],
  "az rest -m delete -u /subscriptions/a": ["change-remote"],
  "azd up": ["change-remote"],
  "azcopy copy dist https://example.com/web": ["change-remote", "send -r dist"],
};
