import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "swift build --package-path . --scratch-path out": ["run", "edit -r out"],
  "swift test -l": [],
  "swift test --xunit-output r.xml": ["run", "write r.xml"],
  "swift package reset --package-path ../other": ["install", "edit ../other"],
  "swiftc -typecheck a.swift": ["verify", "read a.swift"],
  "swift-format -i a.swift": ["edit -r a.swift"],
  "swiftformat --lint --dryrun": ["verify"],
  "swiftlint --fix": ["edit -r ."],
  "swiftlint --lenient --output r.txt": ["run", "write r.txt"],
  "xcodebuild -list": [],
  "xcodebuild test -scheme A -derivedDataPath out": ["verify", "edit -r out"],
  "xcodebuild -runFirstLaunch -allowProvisioningUpdates": ["run", "change-machine", "change-remote"],
  "xcrun simctl erase all": ["change-machine"],
  "notarytool submit a.zip": ["change-remote"],
  "xcode-select --install": ["change-machine"],
  "pod repo list": [],
  "pod repo push specs a.podspec": ["change-remote"],
  "fastlane release": ["change-remote"],
  "swift format lint --strict src": ["read src", "verify"],
};
