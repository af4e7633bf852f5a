import { type Call, dropPrefix, type Family, loose, only, prefixOf, type Role } from "../core/index.ts";
import { sendFile, sendInput } from "./transfer.ts";

function sendMessage(call: Call): void {
  sendInput(call);
  call.act("change-remote", "an email");
}

const attachment: Role = (path, call) => sendFile(prefixOf(path).startsWith("@") ? dropPrefix(path, 1) : path, call);

export const mail: Family = {
  "mail mailx s-nail mutt neomutt": () =>
    loose({ inert: "-s= -b= -c= -r=", options: { "-a -A -i --attach=": attachment }, always: sendMessage }),
  "sendmail msmtp ssmtp": () => only(sendMessage),
  swaks: () => loose({ options: { "--attach --body -d --data=": attachment }, always: sendMessage }),
};
