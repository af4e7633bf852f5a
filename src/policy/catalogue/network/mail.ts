import { type Call, dropPrefix, type Family, prefixOf, program, type Role } from "../core/index.ts";
import { sendFile, sendInput } from "./transfer.ts";

function sendMessage(call: Call): void {
  sendInput(call);
  call.act("change-remote", "an email");
}

const attachment: Role = (path, call) => sendFile(prefixOf(path).startsWith("@") ? dropPrefix(path, 1) : path, call);

export const mail: Family = {
  "mail mailx s-nail mutt neomutt": () =>
    program({
      unlisted: "inert",
      inert: "-s= -b= -c= -r=",
      options: { "-a -A -i --attach=": attachment },
      always: sendMessage,
    }),
  "sendmail msmtp ssmtp": () => program({ unlisted: "inert", always: sendMessage }),
  swaks: () =>
    program({ unlisted: "inert", options: { "--attach --body -d --data=": attachment }, always: sendMessage }),
};
