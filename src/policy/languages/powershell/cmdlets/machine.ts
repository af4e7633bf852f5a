import type { Cmdlet } from "../library.ts";
import { type Cmdlets, does, LOOKS } from "./cmdlet.ts";

const CHANGES_MACHINE = does("change-machine");
const CHANGES_REMOTE = does("change-remote");
const FETCHES = does("fetch");

export const machine = (): Cmdlets => ({
  [`Get-Service +gsv Get-CimInstance +gcim Get-WmiObject +gwmi Get-ComputerInfo +gin Get-HotFix Get-Uptime
    Get-TimeZone +gtz Get-WinEvent Get-EventLog Get-Counter Get-Volume Get-Disk Get-Partition Get-PhysicalDisk
    Get-NetIPAddress Get-NetAdapter Get-ScheduledTask Get-LocalUser Get-Package Get-AppxPackage`]: LOOKS,
  [`Start-Service +sasv Stop-Service +spsv Restart-Service Set-Service New-Service Remove-Service Restart-Computer
    Stop-Computer Rename-Computer Set-Date Set-TimeZone +stz Clear-RecycleBin Invoke-CimMethod +icim Remove-CimInstance +rcim
    Invoke-WmiMethod +iwmi Remove-WmiObject +rwmi Register-ScheduledTask Unregister-ScheduledTask New-LocalUser
    Set-MpPreference Add-MpPreference New-NetFirewallRule Enable-PSRemoting Import-Certificate Import-PfxCertificate
    New-SelfSignedCertificate`]: CHANGES_MACHINE,
  [`Install-Module inmo Update-Module upmo Uninstall-Module Install-Script Install-PSResource isres
    Uninstall-PSResource usres Install-Package
    Uninstall-Package Install-PackageProvider Register-PSRepository Set-PSRepository Update-Help`]: CHANGES_MACHINE,
  "Publish-Module pumo Publish-Script Publish-PSResource pbres": CHANGES_REMOTE,
  "Format-Volume Clear-Disk Initialize-Disk Remove-Partition Reset-PhysicalDisk Remove-VirtualDisk Remove-StoragePool":
    does("wipe-disk"),
  "Get-Secret Get-StoredCredential Get-AzAccessToken Get-AWSCredential Export-PfxCertificate Get-LapsADPassword":
    does("show-credential"),
  "Get-AzKeyVaultSecret Get-AzStorageAccountKey Get-SECSecretValue": does("show-secrets"),
});

/** The nouns of the modules that manage Windows itself, and of those that manage a cloud or a directory. */
const MACHINE_NOUN =
  /^(?:service|computer\w*|cim\w+|wmi\w+|net[a-z]+|dns\w+|smb\w+|scheduled(?:task|job)\w*|local(?:user|group)\w*|windows\w+|appx\w+|mp[a-z]+|bitlocker\w*|disk\w*|volume|partition\w*|vm\w*|vhd|printer\w*|pnp\w+|eventlog|iis\w+|website|webapppool\w*|wsman\w*|psremoting|culture)$/;
const REMOTE_NOUN =
  /^(?:az|ad(?=user|group|computer|object|account|org|domain)|mg|ec2|s3|iam|rds|lm|cfn|ddb|exo|spo|mailbox)\w*$/;

/** What the verb says of a cmdlet that is not listed, where its noun is from one of those modules. */
export function byNoun(name: string): Cmdlet | undefined {
  const [, verb = "", noun = ""] = /^([a-z]+)-(\w+)$/.exec(name) ?? [];
  const isRemote = REMOTE_NOUN.test(noun);
  if (!isRemote && !MACHINE_NOUN.test(noun)) return undefined;
  if (!/^(?:get|test|find|measure)$/.test(verb)) return isRemote ? CHANGES_REMOTE : CHANGES_MACHINE;
  // These may print a secret or save a file.
  if (
    /secret|key|token|credential|password|content|bitlocker|profile/.test(noun) &&
    noun !== "netconnectionprofile" &&
    noun !== "netfirewallprofile"
  )
    return undefined;
  return isRemote ? FETCHES : LOOKS;
}
