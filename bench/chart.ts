import { figure, type Panel } from "./measure.ts";

const [LEFT, LONGEST, ROW] = [160, 420, 24];

/** Horizontal bars, each panel on a linear scale of its own. */
export function chartOf(panels: readonly Panel[]): string {
  const parts: string[] = [];
  let top = 8;
  for (const { title, bars } of panels) {
    const most = Math.max(...bars.map(({ value }) => value));
    parts.push(`<text x="12" y="${top + 16}" font-weight="bold">${title}</text>`);
    for (const { label, value } of bars) {
      top += ROW;
      const width = Math.max(1, Math.round((LONGEST * value) / most));
      const fill = label.startsWith("omx-policy") ? "#1f6feb" : "#9aa4af";
      parts.push(
        `<text x="${LEFT - 8}" y="${top + 15}" text-anchor="end">${label}</text>`,
        `<rect x="${LEFT}" y="${top + 2}" width="${width}" height="${ROW - 6}" fill="${fill}"/>`,
        `<text x="${LEFT + width + 6}" y="${top + 15}">${figure(value)}</text>`,
      );
    }
    top += 1.5 * ROW;
  }
  return `<svg xmlns="http://www.w3.org/2000/svg" width="640" height="${top}" font-family="sans-serif" font-size="13" fill="#1f2328">
<title>Times of omx-policy beside cc-safety-net. Shorter is better.</title>
<rect width="100%" height="100%" fill="#fff"/>
${parts.join("\n")}
</svg>
`;
}
