import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "virsh -c qemu:///system list --all": [],
  "virsh destroy web": ["change-machine"],
  "lxc exec web -- ls -l": ["fetch"],
  "VBoxManage unregistervm web --delete": ["change-machine"],
  "minikube logs --file out.log": ["write out.log"],
  "minikube kubectl -- delete pod web": ["change-remote"],
  "colima status": [],
  "vagrant ssh -c 'df -h'": ["fetch"],
  "vagrant destroy -f": ["change-machine"],
};
