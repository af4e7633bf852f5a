# Runs the hook with another Node, once the one that it was installed with is gone. Arguments: ENTRY hook HOST.
# An agent can write in the project and the temp folders, so no Node is taken from there.
project=$(pwd -P)
until [ -e "$project/.git" ] || [ -z "$project" ]; do project=${project%/*}; done
[ -n "$project" ] && [ "$project" != "$HOME" ] || project=$(pwd -P)

is_writable_by_agent() {
  for root in "$project" "$CLAUDE_PROJECT_DIR" "$GEMINI_PROJECT_DIR" "$TMPDIR" /tmp /var/tmp; do
    root=$([ -n "$root" ] && cd "$root" 2>/dev/null && pwd -P) || continue
    # Home is no project, wherever it lies.
    case $(cd "$HOME" 2>/dev/null && pwd -P)/ in "${root%/}"/*) continue ;; esac
    case $1 in "$root"/*) return 0 ;; esac
  done
  return 1
}

IFS=:
for folder in $PATH "${NVM_DIR:-$HOME/.nvm}"/versions/node/*/bin \
  "${FNM_DIR:-$HOME/.local/share/fnm}"/node-versions/*/installation/bin \
  "$HOME"/.local/share/mise/installs/node/*/bin "$HOME"/.asdf/installs/nodejs/*/bin "$HOME"/.volta/tools/image/node/*/bin; do
  node=$folder/node
  # A shim lets the project's files choose the program.
  case $node in */shims/* | */node_modules/.bin/* | [!/]*) continue ;; esac
  [ -x "$node" ] && ! is_writable_by_agent "$node" && node=$(readlink -f "$node") && ! is_writable_by_agent "$node" || continue
  "$node" -e 'process.getBuiltinModule("node:zlib").crc32("")' </dev/null >/dev/null 2>&1 && exec "$node" "$@"
done
echo "omx-policy: the Node that it was installed with is gone, and no other of version 20.19 or later was found. The user must install Node and the package again, and then run: omx-policy install $3" >&2
