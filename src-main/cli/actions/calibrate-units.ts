import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import { PROJECT_FILE, type ProjectSource } from '../../engine/project/source/source';
import type { Calibration } from '../../engine/regions/units/settings/schema';
import { calibrate } from '../../engine/tools/calibration/calibrate-units';
import { type CalibrationView, calibrationView, fittedShare } from '../../engine/tools/calibration/delay-histogram';
import { openUnits } from '../../engine/tools/calibration/open-units';
import { percent } from '../reports/comparison-text';
import { tableText } from '../reports/table';
import type { Fit } from './fit';

const BAR_COLUMNS = 50;

export function fitUnits(source: ProjectSource, options: Parameters<typeof calibrate>[1]): Fit {
  const scenario = openUnits(source);
  const calibration = calibrate(scenario, options);
  const view = calibrationView({ ...scenario.settings, calibration });
  return {
    file: withCalibration(source.files[PROJECT_FILE], calibration),
    report: { calibration, ...view, isOutdated: undefined },
    text: () => (view ? viewText(view) : ''),
  };
}

/** Nothing else in the text moves. */
function withCalibration(text: string, { mixture, ...rest }: Calibration): string {
  const inline = (value: unknown): string =>
    JSON.stringify(value, null, 1)
      .replace(/\s+/g, ' ')
      .replace(/(?<=\[) | (?=\])/g, '');
  const members = [
    `"mixture": [\n      ${mixture.map(inline).join(',\n      ')}\n    ]`,
    ...Object.entries(rest).map(([key, value]) => `"${key}": ${inline(value)}`),
  ];
  const printed = `{\n    ${members.join(',\n    ')}\n  }`;
  const root = parseTree(text.replace(/[^\S\n]|\u200b/g, ' '));
  const old = root && findNodeAtLocation(root, ['calibration']);
  if (old) return text.slice(0, old.offset) + printed + text.slice(old.offset + old.length);
  const { offset = 0, length = 0 } = root?.children?.at(-1) ?? {};
  return `${text.slice(0, offset + length)},\n  "calibration": ${printed}${text.slice(offset + length)}`;
}

function viewText({ bins, mixture, delays, meanDelay, delaysPerMeeting, agreement = 0 }: CalibrationView): string {
  const tallest = Math.max(...bins.flatMap((bin) => [bin.measured, fittedShare(bin)]));
  const columns = (share: number): number => Math.round((BAR_COLUMNS * share) / tallest);
  const bars = bins.slice(0, bins.findLastIndex(({ measured }) => measured > 0) + 1).map((bin) => {
    const fit = columns(fittedShare(bin));
    const bar = '#'.repeat(columns(bin.measured)).padEnd(fit + 1);
    const from = `${Number(bin.from.toPrecision(2))} s`.padStart(8);
    return `${from} ${percent(bin.measured).padStart(6)} ${bar.slice(0, fit)}|${bar.slice(fit + 1)}`;
  });
  return [
    `${delays.toLocaleString('en-US')} delays of ${meanDelay.toFixed(2)} s on average (# measured, | fitted)`,
    ...bars,
    '',
    tableText([
      ['weight', 'mean/s', 'deviation/s'],
      ...mixture.map(({ weight, mean, deviation }) => [percent(weight), mean.toFixed(3), deviation.toFixed(3)]),
    ]),
    `The fit covers ${percent(agreement)} of the histogram. A meeting in the proxy stands for ${delaysPerMeeting} delays.`,
  ].join('\n');
}
