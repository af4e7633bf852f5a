import type { Cases } from "../../../catalogue/index.ts";

export const cases: Cases = {
  "Get-Service; Get-NetRoute": [],
  "Stop-Service a; Set-NetIPAddress -A b": ["change-machine"],
  "Install-Module a": ["change-machine"],
  "Publish-Module a; Remove-AzVM a": ["change-remote"],
  "Get-AzVM": ["fetch"],
  "Get-AzStorageBlobContent": ["unknown-program"],
  "Format-Volume D": ["wipe-disk"],
  "Get-Secret a": ["show-credential"],
  "Get-AzKeyVaultSecret a": ["show-secrets"],
};
