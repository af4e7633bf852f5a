export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #f5f6f8; --card: #fff; --text: #1b2028; --soft: #5d6675; --line: #e2e5ea; --focus: #2563c9;
  --allow: #3f9c8b; --ask: #e3a12b; --deny: #c53b3b;
}
@media (prefers-color-scheme: dark) {
  :root { --page: #12151a; --card: #1b1f27; --text: #e6e9ee; --soft: #9aa3b2; --line: #2e3440; --focus: #7aa9f7; --deny: #e5605c; }
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
body { margin: 0 auto; padding: 32px 20px 48px; max-width: 1180px; background: var(--page); color: var(--text); font: 15px/1.45 system-ui, sans-serif; }
main { display: grid; gap: 16px; grid-template-columns: minmax(0, 1fr); }
h1 { margin: 0; font-size: 26px; letter-spacing: -0.01em; }
h2 { margin: 0; font-size: 15px; }
p { margin: 0; color: var(--soft); }
body > header { margin-bottom: 20px; overflow-wrap: anywhere; }
code, pre { font: 13px/1.5 ui-monospace, SFMono-Regular, Menlo, Consolas, monospace; }
.allow { --verdict: var(--allow); } .ask { --verdict: var(--ask); } .deny { --verdict: var(--deny); }
.row { display: grid; gap: 16px; grid-template-columns: repeat(auto-fit, minmax(min(100%, 340px), 1fr)); }
.totals { grid-template-columns: repeat(auto-fit, minmax(150px, 1fr)); }
.totals strong { display: block; font-size: 28px; font-variant-numeric: tabular-nums; }
.card { padding: 16px 18px; border: 1px solid var(--line); border-radius: 10px; background: var(--card); }
.card > header { display: flex; flex-wrap: wrap; gap: 2px 16px; align-items: baseline; justify-content: space-between; margin-bottom: 12px; }
.card > header p, .totals p { font-size: 13px; }
.key { white-space: nowrap; }
.key + .key { margin-left: 12px; }
.key::before { content: ""; display: inline-block; width: 9px; height: 9px; margin-right: 6px; border-radius: 2px; background: var(--verdict); }
.chart { padding: 8px 0 22px 54px; }
svg { display: block; width: 100%; overflow: visible; }
.chart svg { height: 170px; }
rect { fill: var(--verdict, transparent); }
g:hover .slot { fill: var(--line); }
line { stroke: var(--line); }
text { fill: var(--soft); font-size: 11px; }
.bar { height: 4px; margin-top: 2px; }
table { width: 100%; border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums; }
th, td { padding: 4px 0 4px 12px; font-weight: 400; text-align: right; }
th:first-child { width: 100%; padding-left: 0; text-align: left; overflow-wrap: anywhere; }
thead th, .zero { color: var(--soft); }
.controls { display: flex; flex-wrap: wrap; gap: 8px; margin-bottom: 12px; }
input, select, button { padding: 7px 12px; border: 1px solid var(--line); border-radius: 7px; background: var(--page); color: inherit; font: inherit; }
input { flex: 1 1 220px; min-width: 0; }
button { margin-top: 12px; cursor: pointer; }
:focus-visible { outline: 2px solid var(--focus); outline-offset: 1px; }
details { border-top: 1px solid var(--line); font-size: 13px; }
summary { display: grid; grid-template-columns: 142px 58px minmax(0, 1fr) 150px 70px; gap: 12px; align-items: baseline; padding: 7px 0; cursor: pointer; }
summary:hover { background: var(--page); }
summary > * { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
summary time, summary .soft, dt { color: var(--soft); font-variant-numeric: tabular-nums; }
pre { margin: 0 0 8px; padding: 10px 12px; border-radius: 7px; background: var(--page); white-space: pre-wrap; overflow-wrap: anywhere; }
dl { display: grid; grid-template-columns: 78px minmax(0, 1fr); gap: 2px 12px; margin: 0 12px 12px; }
dd { margin: 0; overflow-wrap: anywhere; }
@media (max-width: 760px) {
  .minor { display: none; }
  summary { grid-template-columns: 142px 58px minmax(0, 1fr); row-gap: 0; }
  summary code { grid-area: 2 / 1 / 3 / -1; }
  summary > :last-child { display: none; }
}
`;

/** Filters the list. It only shows and hides what is on the page, so no command passes through it as markup. */
export const SCRIPT = `
const PAGE = 50;
const [search, verdict, count, more] = ["search", "verdict", "count", "more"].map((id) => document.getElementById(id));
const rows = [...document.querySelectorAll("details")].map((row) => ({
  row,
  text: [...row.querySelectorAll("summary > *, pre, dd")].map((part) => part.textContent).join(" ").toLowerCase(),
}));
let limit = PAGE;
function show() {
  const words = search.value.toLowerCase().split(/\\s+/);
  let found = 0;
  for (const { row, text } of rows) {
    const matches = verdict.value.includes(row.className) && words.every((word) => text.includes(word));
    if (matches) found++;
    row.hidden = !matches || found > limit;
  }
  count.textContent = found.toLocaleString("en-US") + " of " + rows.length.toLocaleString("en-US") + " match";
  more.hidden = found <= limit;
}
for (const control of [search, verdict]) control.addEventListener("input", () => { limit = PAGE; show(); });
more.addEventListener("click", () => { limit += 4 * PAGE; show(); });
show();
`;
