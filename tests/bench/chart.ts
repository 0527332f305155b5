import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { escapeXml } from '../../src-main/engine/tools/graph/export/graphml-elements';
import { ROOT } from './bench';

export interface Axis {
  label: string;
  log?: boolean;
  /** By default round values that take in the data, from 0 unless the axis is logarithmic. */
  ticks?: number[];
}

export interface Series {
  name: string;
  /** x, y, and the half height of an error bar. */
  points: [x: number, y: number, spread?: number][];
  /** By default a line with dots. */
  style?: 'line' | 'dashes' | 'dots';
}

export interface Chart {
  title: string;
  x: Axis;
  y: Axis;
  series: Series[];
}

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [640, 400, 72, 612, 68, 348];
const COLOURS = ['#2563eb', '#d9570f', '#15803d', '#7c3aed', '#64748b'];

function ticksOf({ log, ticks }: Axis, values: number[]): number[] {
  if (ticks) return ticks;
  const scaled = log ? values.map(Math.log10) : [0, ...values];
  const [least, most] = [Math.min(...scaled), Math.max(...scaled)];
  const power = 10 ** Math.floor(Math.log10((most - least) / 6 || 1));
  const step = log ? 1 : ([1, 2, 5].find((each) => each * power * 6 >= most - least) ?? 10) * power;
  const first = Math.floor(least / step);
  const length = Math.max(Math.ceil(most / step) - first, 1) + 1;
  return Array.from({ length }, (_, at) => (log ? 10 ** (first + at) : (first + at) * step));
}

function scaleOf(axis: Axis, values: number[], from: number, to: number) {
  const ticks = ticksOf(axis, values);
  const warp = axis.log ? Math.log : (value: number) => value;
  const [least, most] = [warp(ticks[0]), warp(ticks[ticks.length - 1])];
  return { ticks, at: (value: number) => +(from + ((warp(value) - least) / (most - least)) * (to - from)).toFixed(1) };
}

function text(x: number, y: number, content: string | number, attributes = 'text-anchor="middle"'): string {
  const shown = typeof content === 'number' ? content.toLocaleString('en', { maximumSignificantDigits: 6 }) : content;
  return `<text x="${x}" y="${y}" ${attributes}>${escapeXml(shown)}</text>`;
}

export function chartSvg({ title, x: xAxis, y: yAxis, series }: Chart): string {
  const all = series.flatMap(({ points }) => points);
  const [xs, ys] = [all.map(([x]) => x), all.flatMap(([, y, spread = 0]) => [y - spread, y + spread])];
  const [across, up] = [scaleOf(xAxis, xs, LEFT, RIGHT), scaleOf(yAxis, ys, BOTTOM, TOP)];
  const parts = [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" width="${WIDTH}" height="${HEIGHT}" font-family="sans-serif" font-size="12" fill="#1e293b">`,
    `<title>${escapeXml(title)}</title><rect width="${WIDTH}" height="${HEIGHT}" fill="#fff"/>`,
    text(LEFT, 26, title, 'font-size="15" font-weight="bold"'),
    text((LEFT + RIGHT) / 2, HEIGHT - 12, xAxis.label),
    text(-(TOP + BOTTOM) / 2, 20, yAxis.label, 'text-anchor="middle" transform="rotate(-90)"'),
    ...across.ticks.map((tick) => `<path d="M${across.at(tick)} ${TOP}V${BOTTOM}" stroke="#e2e8f0"/>`),
    ...up.ticks.map((tick) => `<path d="M${LEFT} ${up.at(tick)}H${RIGHT}" stroke="#e2e8f0"/>`),
    ...across.ticks.map((tick) => text(across.at(tick), BOTTOM + 18, tick)),
    ...up.ticks.map((tick) => text(LEFT - 8, up.at(tick) + 4, tick, 'text-anchor="end"')),
  ];
  let legend = LEFT;
  for (const [index, { name, points, style }] of series.entries()) {
    const colour = COLOURS[index % COLOURS.length];
    const stroke = `fill="none" stroke="${colour}" stroke-width="2"${style === 'dashes' ? ' stroke-dasharray="6 4"' : ''}`;
    const line = points.map(([x, y]) => `${across.at(x)} ${up.at(y)}`).join('L');
    parts.push(`<path d="M${legend} 48h18${style === 'dots' ? '' : `M${line}`}" ${stroke}/>`);
    parts.push(text(legend + 24, 52, name, ''));
    legend += 44 + 6.5 * name.length;
    for (const [x, y, spread] of points) {
      const [low, high] = [up.at(y - (spread ?? 0)), up.at(y + (spread ?? 0))];
      if (spread)
        parts.push(`<path d="M${across.at(x) - 4} ${low}h8h-4V${high}h-4h8" fill="none" stroke="${colour}"/>`);
      if (style === undefined || style === 'dots') {
        parts.push(`<circle cx="${across.at(x)}" cy="${up.at(y)}" r="3" fill="${colour}"/>`);
      }
    }
  }
  return `${parts.join('\n')}\n</svg>\n`;
}

/** Writes docs/images/NAME.svg where the environment has `BENCH_CHARTS=1`. */
export function saveChart(name: string, chart: Chart): void {
  if (process.env.BENCH_CHARTS === '1') writeFileSync(join(ROOT, 'docs', 'images', `${name}.svg`), chartSvg(chart));
}
