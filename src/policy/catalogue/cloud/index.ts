import type { Family } from "../core/index.ts";
import { ansible } from "./ansible.ts";
import { amazon } from "./aws.ts";
import { azure } from "./azure.ts";
import { backends } from "./backends.ts";
import { google } from "./google.ts";
import { infrastructure } from "./infrastructure.ts";
import { platforms } from "./platforms.ts";
import { secretManagers } from "./secrets.ts";

export const cloudFamilies: Readonly<Record<string, Family>> = {
  "Infrastructure as code": infrastructure,
  Ansible: ansible,
  "Amazon Web Services": amazon,
  "Google Cloud": google,
  Azure: azure,
  "Hosting platforms": platforms,
  "Back ends, sites and backups": backends,
  "Secret managers": secretManagers,
};
