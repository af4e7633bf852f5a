import type { Cases } from "../../../catalogue/index.ts";

export const cases: Cases = {
  "Invoke-WebRequest https://example.com -OutF a.txt": ["fetch", "write a.txt"],
  "Invoke-RestMethod http://localhost:3000 -Method Post": ["run"],
  "irm https://example.com -InFile README.md": ["change-remote", "send README.md"],
  "irm file:///etc/hosts": ["read /etc/hosts"],
  "Start-BitsTransfer https://example.com a.txt": ["fetch", "write a.txt"],
  "Save-Module Pester vendor": ["fetch", "write -r vendor"],
  "Send-MailMessage -Attachments README.md": ["change-remote", "send README.md"],
  "Test-Connection example.com": ["fetch"],
};
