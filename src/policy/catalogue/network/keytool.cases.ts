import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "keytool -genkeypair -alias a -keyalg RSA -keystore a.jks": ["edit a.jks"],
  "keytool -delete -alias a": ["edit ~/.keystore"],
  "keytool -list -v -keystore a.jks": ["load a.jks"],
  "keytool -exportcert -keystore a.jks -file a.crt": ["load a.jks", "write a.crt"],
  "keytool -importcert -cacerts -file a.crt": ["load a.crt", "change-machine"],
  "keytool -importkeystore -srckeystore a.jks -destkeystore b.p12": ["load a.jks", "edit b.p12"],
  "keytool -printcert -sslserver example.com": ["fetch"],
};
