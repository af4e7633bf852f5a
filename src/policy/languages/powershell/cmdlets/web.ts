import type { Text, Value } from "../../../effects/index.ts";
import type { CmdletCall } from "../cmdlet-call.ts";
import { type Data, derived, derivedList, NOTHING, valuesOf } from "../data.ts";
import type { Cmdlet } from "../library.ts";
import { filePath } from "../paths.ts";
import { type Cmdlets, does, like } from "./cmdlet.ts";
import { eachPath } from "./targets.ts";

export interface Request {
  readonly urls: readonly Value[];
  readonly methods?: readonly Text[];
  readonly uploads?: readonly Value[];
  readonly saveAs?: readonly Value[];
}

export function request(
  { urls, methods = [], uploads = [], saveAs = [] }: Request,
  { call, shell }: Pick<CmdletCall, "call" | "shell">,
): Data {
  for (const path of uploads) call.read(filePath(path, shell), { use: "send" });
  const outputs = saveAs.map((path) => ["-o", call.absolute(filePath(path, shell))]);
  for (const url of urls)
    for (const method of methods.length > 0 ? methods : ["GET"])
      for (const output of outputs.length > 0 ? outputs : [[]])
        like("curl", ["-g", "-X", method, ...output, "--url", url], call);
  return saveAs.length > 0 ? NOTHING : derived();
}

const requests = (parameters: string): Cmdlet => ({
  parameters: `Uri=0 Method= CustomMethod|CM= Body= Form= InFile= OutFile= Headers= ContentType= UseBasicParsing
    HttpVersion= WebSession= SessionVariable|SV= AllowUnencryptedAuthentication Authentication= Credential=
    UseDefaultCredentials CertificateThumbprint= Certificate= SkipCertificateCheck SslProtocol= Token= UserAgent=
    DisableKeepAlive ConnectionTimeoutSeconds|TimeoutSec= OperationTimeoutSeconds= SkipHeaderValidation
    AllowInsecureRedirect MaximumRedirection= MaximumRetryCount= RetryIntervalSec= NoProxy Proxy= ProxyCredential=
    ProxyUseDefaultCredentials TransferEncoding= PassThru Resume SkipHttpErrorCheck ${parameters}`,
  run(use) {
    const fields =
      use.get("Form")?.items.flatMap((item) => (item.kind === "table" ? [...item.entries.values()] : [])) ?? [];
    const files = fields.flatMap(({ items }) => items.filter(({ kind }) => kind === "path").map(({ value }) => value));
    const methods = [...use.values("Method"), ...use.values("CustomMethod")];
    const uploads = [...use.values("InFile"), ...files];
    const urls = valuesOf(use.get("Uri") ?? derived());
    const output = request(
      {
        urls,
        methods: methods.length === 0 && uploads.length > 0 ? ["POST"] : methods,
        uploads,
        saveAs: use.values("OutFile"),
      },
      use,
    );
    return use.isOn("PassThru") ? derived() : output;
  },
});

export const web = (): Cmdlets => ({
  "Invoke-WebRequest iwr +curl +wget": requests(""),
  "Invoke-RestMethod irm": requests(
    "FollowRelLink|FL MaximumFollowRelLink|ML= ResponseHeadersVariable|RHV= StatusCodeVariable=",
  ),
  "Start-BitsTransfer": {
    parameters: "Source=0 Destination=1 TransferType= Asynchronous Priority= DisplayName= Description=",
    run(use) {
      const [sources, destinations] = [use.values("Source"), use.values("Destination")];
      if (use.has("TransferType") && use.word("TransferType") !== "download")
        return request({ urls: destinations, methods: ["POST"], uploads: sources }, use);
      return request({ urls: sources, saveAs: destinations.length > 0 ? destinations : valuesOf(derived()) }, use);
    },
  },
  "Save-Module Save-Script": {
    parameters: "Name=0 Path=1",
    open: true,
    run(use) {
      use.call.act("fetch");
      return eachPath(use.get("Path") ?? derived(), use, ({ path }) => use.call.write(path, { recursive: true }));
    },
  },
  "Send-MailMessage": {
    parameters: "Attachments|PsPath=",
    open: true,
    run(use) {
      for (const path of valuesOf(use.get("Attachments") ?? use.piped))
        use.call.read(filePath(path, use.shell), { use: "send" });
      use.call.request("a mail server", { changes: true });
      return derivedList();
    },
  },
  "Test-Connection Test-NetConnection +tnc Resolve-DnsName Find-Module fimo Find-Package Find-PSResource fdres":
    does("fetch"),
});
