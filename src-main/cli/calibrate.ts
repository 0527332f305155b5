import { join } from 'node:path';
import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import { PROJECT_FILE } from '../engine/project/source';
import { calibrate as measure } from '../engine/worlds/units/calibration';
import { type CalibrationView, calibrationView, fittedShare } from '../engine/worlds/units/histogram';
import { openUnits } from '../engine/worlds/units/open';
import type { Calibration } from '../engine/worlds/units/schema';
import { encodeText } from '../files/encoding';
import { locate } from '../files/project-folder';
import { readTextFile } from '../files/read';
import { saveFile } from '../files/save';
import { percent } from './comparison-text';
import { CommandFailure, printNote, printResult } from './output';
import type { TimedOptions } from './run';
import { tableText } from './table';
import { timedJob } from './timed-job';
import { openWorld } from './world-input';

export type CalibrateOptions = Partial<TimedOptions> & { dryRun?: boolean };

const BAR_COLUMNS = 50;

export async function calibrate(path: string, options: CalibrateOptions): Promise<void> {
  const { source } = openWorld(path);
  const scenario = openUnits(source);
  const calibration = measure(scenario, { ...options, job: timedJob(options.timeLimit) });
  if (!options.dryRun) {
    const file = join(locate(path).root, PROJECT_FILE);
    const stored = readTextFile(file);
    if (stored.text !== source.files[PROJECT_FILE]) {
      throw new CommandFailure(`${file} changed during the run, and was left as it is`);
    }
    await saveFile(file, encodeText(withCalibration(stored.text, calibration), stored));
    printNote(`Stored in ${file}.`);
  }
  const view = calibrationView({ ...scenario.settings, calibration });
  if (view) printResult(options, { calibration, ...view, isOutdated: undefined }, () => viewText(view));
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
