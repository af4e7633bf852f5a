import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "flux get all -A": ["fetch"],
  "flux export source git app --with-credentials": ["show-secrets"],
  "flux reconcile source git app": ["change-remote"],
  "argocd app diff web": ["fetch"],
  "argocd app sync web": ["change-remote"],
  "eksctl delete cluster --name list": ["change-remote"],
  "istioctl analyze": ["fetch"],
  "velero backup delete nightly": ["change-remote"],
  "skaffold run": ["change-remote"],
  "kubeadm reset": ["change-machine"],
  "kind get clusters": [],
  "kind delete cluster": ["change-machine"],
  "k3d kubeconfig get dev": ["show-credential"],
  "flux create source git shop --export": [],
  "istioctl manifest generate -o ~/other": ["edit -r ~/other", "fetch"],
  "flux build artifact --path src -o ~/other/a.tgz": ["write ~/other/a.tgz"],
};
