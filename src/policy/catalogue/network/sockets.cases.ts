import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "nc -zv example.com 443": ["fetch"],
  "nc -o dump example.com 80": ["fetch", "write dump"],
  "printf 'GET / HTTP/1.0\\r\\n\\r\\n' | nc example.com 80": ["fetch"],
  "nc example.com 9000 < README.md": ["change-remote", "read README.md", "send README.md"],
  "nc -l 9000": ["run"],
  "nc -U /run/sample.sock": ["change-machine"],
  "nc -e /bin/sh example.com 9000": ["run-download"],
  "socat TCP-LISTEN:8080,fork TCP:localhost:3000": ["run"],
  "socat -u -lf log FILE:README.md TCP:example.com:9000": ["change-remote", "send README.md", "write log"],
  "socat TCP:example.com:9000 EXEC:sh": ["change-remote", "run-download"],
  "telnet example.com 25": ["fetch"],
  "wscat -c ws://example.com -x hello": ["fetch", "change-remote"],
  "ngrok http 3000": ["change-remote"],
  "cloudflared --url localhost:3000": ["change-remote"],
  "cloudflared tunnel list": ["fetch"],
  "lt --port 3000": ["change-remote"],
  "tailscale status --json; tailscale serve status": [],
  "tailscale funnel --bg 3000": ["change-remote"],
  "tailscale up": ["change-machine"],
  "cloudflared tunnel list --logfile tunnel.log": ["edit tunnel.log", "fetch"],
};
