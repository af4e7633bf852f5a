import { createHash } from "node:crypto";
import { VERDICTS } from "../../audit/index.ts";
import { counted, grouped, localTime, outcomeText, percent, savedText, shortened } from "../log/index.ts";
import { SCRIPT, STYLE } from "./assets.ts";
import { columnChart, rankingTable } from "./charts.ts";
import { Html, html } from "./html.ts";
import { type Listed, machineOf, type Report } from "./summary.ts";
import { spanText } from "./timeline.ts";

const TOTAL_LABELS = { allow: "Allowed", ask: "Asked", deny: "Denied" } as const;

const hashOf = (source: string): string => `'sha256-${createHash("sha256").update(source).digest("base64")}'`;

function entryRow(entry: Listed): Html {
  const { time, id, host, session, cwd, profile, command, verdict, rule, reason } = entry;
  const fields = Object.entries({
    ...{ reason, arguments: entry.arguments, outcome: outcomeText(entry), saved: savedText(entry) },
    ...{ folder: cwd, machine: machineOf(entry), profile, session, id },
  }).map(([name, value]) => (value === undefined ? "" : html`<dt>${name}</dt><dd>${value}</dd>`));
  return html`<details class="${verdict}"><summary><time>${localTime(time)}</time><span class="key">${verdict}</span>
<code>${shortened(command)}</code><span class="soft">${rule}</span><span class="soft">${host}</span></summary>
<pre>${command}</pre><dl>${fields}</dl></details>`;
}

function entryList({ entries, total }: Report): Html {
  const note =
    entries.length < total
      ? html`The newest of each verdict: ${grouped(entries.length)} of ${grouped(total)}. <code>omx-policy log</code> has them all. `
      : "";
  return html`<section class="card"><header><h2>Decisions</h2><p>${note}<span id="count" role="status"></span></p></header>
    <div class="controls">
      <input id="search" type="search" aria-label="Search" placeholder="Search commands, reasons, rules, hosts and folders">
      <select id="verdict" aria-label="Verdict"><option value="allow ask deny">All verdicts</option>
        <option value="ask deny">ask and deny</option>${VERDICTS.map((verdict) => html`<option>${verdict}</option>`)}</select>
    </div>
    ${entries.map(entryRow)}<button id="more" type="button" hidden>Show more</button></section>
    <script>${new Html(SCRIPT)}</script>`;
}

function observeNotice({ observed: { allow, ask, deny }, total }: Report): Html | string {
  if (allow + ask + deny === 0) return "";
  return html`<div class="row"><section class="card ask" role="alert"><h2 class="key">Observe mode: ${counted(ask + deny, "call")} would have been stopped</h2>
    <p>${grouped(allow + ask + deny)} of ${counted(total, "decision")} were not enforced. The figures below include
    ${counted(ask, "ask")} and ${counted(deny, "deny", "denies")} that stopped nothing.</p></section></div>`;
}

function outcomes({ asks: { ran, didNotRun, unknown } }: Report): Html | string {
  if (ran + didNotRun === 0) return "";
  return html`<p>${grouped(ran)} ran, ${grouped(didNotRun)} did not${unknown > 0 ? `, ${grouped(unknown)} unknown` : ""}</p>`;
}

function content(report: Report): Html {
  const { total, verdicts, unit, periods } = report;
  if (total === 0)
    return html`<section class="card"><h2>No matching decisions</h2>
      <p>Gates write the log as an agent works. <code>omx-policy doctor</code> shows whether one is installed.</p></section>`;
  const totals = VERDICTS.map(
    (verdict) => html`<div class="card"><p class="key ${verdict}">${TOTAL_LABELS[verdict]}</p>
      <strong>${grouped(verdicts[verdict])}</strong><p>${percent(verdicts[verdict], total)}</p>${verdict === "ask" ? outcomes(report) : ""}</div>`,
  );
  return html`<div class="row totals">
      <div class="card"><p>Decisions</p><strong>${grouped(total)}</strong><p>in ${spanText(report)}</p></div>${totals}
    </div>
    <div class="row">${columnChart(`Verdicts by ${unit}`, periods, VERDICTS)}${columnChart(`Stops by ${unit}`, periods, ["ask", "deny"])}</div>
    <div class="row">${rankingTable("Top rules", "rule", report.rules)}${rankingTable("Top programs", "program", report.programs)}
      ${rankingTable("Hosts", "host", report.hosts)}</div>
    <div class="row">${rankingTable("Projects", "project", report.projects)}${rankingTable("Top machines", "machine", report.machines)}</div>
    ${entryList(report)}`;
}

/** One file that loads nothing. Its policy lets only its own style and script run. */
export function renderPage(report: Report, filters: string): string {
  const { from, to, timeZone, saves, unreadCount } = report;
  const facts = [
    from && to && `${localTime(from).slice(0, 16)} to ${localTime(to).slice(0, 16)} (${timeZone})`,
    filters && `only ${filters}`,
    saves.calls > 0 && `${counted(saves.files, "file")} saved for undo before ${counted(saves.calls, "call")}`,
    unreadCount > 0 && `${counted(unreadCount, "line")} of the log could not be read`,
  ];
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${hashOf(STYLE)}; script-src ${hashOf(SCRIPT)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>omx-policy report</title>
<style>${new Html(STYLE)}</style>
</head>
<body>
<header><h1>omx-policy report</h1><p>${facts.filter(Boolean).join(" · ")}</p></header>
<main>${observeNotice(report)}${content(report)}</main>
</body>
</html>
`.markup;
}
