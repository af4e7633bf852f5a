import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "maestro test flows --output report.xml --debug-output logs": ["edit -r logs", "run", "write report.xml"],
  "maestro test -c flows": ["run"],
  "maestro record --local flow.yaml demo.mp4": ["run", "write demo.mp4"],
  "maestro cloud app.apk flows": ["change-remote"],
  "detox test -c ios -C detox.js -a artifacts": ["edit -r artifacts", "run"],
  "xcodegen generate -s project.yml -p /etc/out": ["edit -r /etc/out", "run"],
  "tuist generate -p src": ["run"],
  "carthage update": ["install"],
  "xcbeautify -r junit -o out.xml --report-path reports": ["edit -r reports", "run", "write out.xml"],
  "xcrun xcresulttool export attachments --path a.xcresult --output-path out": ["edit -r out"],
  "xcrun xctrace export --input a.trace --output a.xml": ["write a.xml"],
  "xcrun devicectl list devices -j devices.json": ["write devices.json"],
  "xcrun devicectl device uninstall app com.acme.shop": ["change-machine"],
  "agvtool what-version": [],
  "periphery scan": ["verify"],
  "swiftgen -c swiftgen.yml -o out": ["edit -r out", "run"],
  "melos bootstrap": ["install"],
  "detox test -c ios --help": [],
};
