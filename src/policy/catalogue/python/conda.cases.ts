import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "conda create -y -p env -f spec.txt": ["install", "create env", "read spec.txt"],
  "conda create -p /opt/conda/envs/test python": ["install"],
  "conda install --dry-run numpy": ["fetch"],
  "conda remove --all -p ~/notes": ["install", "delete -r ~/notes"],
  "conda run -n test --no-capture-output pytest": ["verify"],
  "conda run --cwd src rm main.ts": ["delete src/main.ts"],
  "conda env export -f env.yml": ["write env.yml"],
  "conda env config vars list": [],
  "conda config --add channels a": ["edit ~/.condarc"],
  "conda config --env --set a b": ["install"],
  "conda config --file rc --set a b": ["edit rc"],
  'eval "$(conda shell.bash hook)"': [],
  "pixi run test": ["verify"],
  "pixi run deploy": ["unreadable"],
  "pixi run 'rm a'": ["delete a"],
  "pixi exec -s pytest pytest": ["run-package", "verify"],
  "pixi config set -g a b": ["run", "change-machine"],
  "find $(conda info --base) -maxdepth 1": [],
};
