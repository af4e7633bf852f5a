import { VERDICTS } from "../../audit/index.ts";
import type { Verdict } from "../../policy/index.ts";
import { grouped } from "../log/index.ts";
import { type Html, html } from "./html.ts";
import type { Ranked } from "./ranking.ts";
import { type Counts, type Period, totalOf } from "./timeline.ts";

const MAX_LABELS = 5;
/** A few periods keep the width of bars, not of walls. */
const MIN_COLUMNS = 12;

const share = (part: number, whole: number): string => `${((100 * part) / whole).toFixed(3)}%`;

const describe = (counts: Counts): string =>
  VERDICTS.map((verdict) => `${grouped(counts[verdict])} ${verdict}`).join(", ");

/** With its year, an hour would run into the next label. */
const tickText = ({ start }: Period): string => (start.includes(":") ? start.slice(5) : start);

/** A round, even number at or above `value`, so that its half is a whole tick too. */
function axisTop(value: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, value)));
  const tops = [1, 1.2, 1.6, 2, 3, 4, 6, 8, 10].map((step) => step * power);
  return tops.find((top) => top >= value && top % 2 === 0) ?? value;
}

/** Stacked columns of some verdicts. Lengths are percentages, so the chart fills any width without stretching text. */
export function columnChart(title: string, periods: readonly Period[], verdicts: readonly Verdict[]): Html {
  const heightOf = (period: Period) => verdicts.reduce((sum, verdict) => sum + period[verdict], 0);
  const top = axisTop(Math.max(...periods.map(heightOf)));
  const slots = Math.max(MIN_COLUMNS, periods.length);
  const labelEvery = Math.ceil(slots / MAX_LABELS);
  const columns = periods.map((period, index) => {
    let stacked = 0;
    const bars = verdicts.map((verdict) => {
      stacked += period[verdict];
      return html`<rect class="${verdict}" x="${share(index + 0.12, slots)}" width="${share(0.76, slots)}"
        y="${share(top - stacked, top)}" height="${share(period[verdict], top)}"/>`;
    });
    const label =
      index % labelEvery === 0 && slots - index >= labelEvery / 2
        ? html`<text class="${index % (2 * labelEvery) === 0 ? "" : "minor"}" x="${share(index + 0.12, slots)}" y="100%" dy="17">${tickText(period)}</text>`
        : "";
    return html`<g><title>${period.start}: ${describe(period)}</title>
      <rect class="slot" x="${share(index, slots)}" width="${share(1, slots)}" height="100%"/>${bars}</g>${label}`;
  });
  const ticks = [0, top / 2, top].map((tick) => {
    const y = share(top - tick, top);
    return html`<line x2="100%" y1="${y}" y2="${y}"/><text x="-8" y="${y}" dy="4" text-anchor="end">${grouped(tick)}</text>`;
  });
  const legend = verdicts.map((verdict) => html`<span class="key ${verdict}">${verdict}</span>`);
  return html`<section class="card"><header><h2>${title}</h2><p>${legend}</p></header>
    <div class="chart"><svg role="img" aria-label="${title}">${ticks}${columns}</svg></div></section>`;
}

export function rankingTable(title: string, heading: string, rows: readonly Ranked[]): Html {
  const most = Math.max(...rows.map(totalOf));
  const body = rows.map((row) => {
    let stacked = 0;
    const bars = (["deny", "ask", "allow"] as const).map((verdict) => {
      stacked += row[verdict];
      return html`<rect class="${verdict}" x="${share(stacked - row[verdict], most)}" width="${share(row[verdict], most)}" height="100%"/>`;
    });
    const cells = VERDICTS.map(
      (verdict) => html`<td class="${row[verdict] ? "" : "zero"}">${grouped(row[verdict])}</td>`,
    );
    return html`<tr><th scope="row"><code>${row.name}</code><svg class="bar" aria-hidden="true">${bars}</svg></th>${cells}</tr>`;
  });
  return html`<section class="card"><header><h2>${title}</h2><p>most stops first</p></header><table>
    <thead><tr><th>${heading}</th>${VERDICTS.map((verdict) => html`<th>${verdict}</th>`)}</tr></thead>
    <tbody>${body}</tbody></table></section>`;
}
