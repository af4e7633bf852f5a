import type { Cases } from "../../../catalogue/index.ts";

export const cases: Cases = {
  "Invoke-Expression 'cd src'; ni a": ["create src/a"],
  "Invoke-Command { param($p) ni $p } -ArgumentList a": ["create a"],
  "Invoke-Command -ComputerName web { Get-Service }": ["fetch"],
  "icm web { ri C:\\a }": ["change-remote"],
  "Measure-Command { ni a }": ["create a"],
  "Start-Job { cd src; ni a } | Wait-Job; ni b": ["create src/a", "create b"],
  "$j = Start-ThreadJob { gc .env }; Receive-Job $j": ["load .env", "read .env"],
  "Get-Job | Stop-Job": ["stop-job"],
  "Invoke-History 1": ["unreadable"],
  "Enter-PSSession web": ["change-remote"],
  "Import-Module Pester": [],
  "Import-Module .\\a.dll": ["run"],
  "Add-Type -AssemblyName System.Web": [],
  "Add-Type 'public class A {}'": ["run"],
  "Invoke-Pester -OutputFile a.xml": ["verify", "write a.xml"],
  "Invoke-ScriptAnalyzer src": ["verify"],
  "Invoke-ScriptAnalyzer src -Fix": ["edit -r src"],
  "Invoke-Build": ["run"],
  "Invoke-Sqlcmd 'SELECT 1'": ["fetch"],
};
