import { edited } from '../../engine/project/loading/project-edit';
import { PROJECT_FILE, type ProjectSource } from '../../engine/project/source/source';
import {
  type ActionFit,
  type CalibrationOptions,
  calibrateLevels,
  type LevelCalibration,
} from '../../engine/tools/calibration/calibrate-levels';
import { tableText } from '../reports/table';
import type { Fit } from './fit';

export function fitLevels(source: ProjectSource, options: CalibrationOptions): Fit {
  const calibration = calibrateLevels(source, options);
  const { settings, ...report } = calibration;
  const file =
    settings.length > 0 ? edited(source, { files: [], settings }).files[PROJECT_FILE] : source.files[PROJECT_FILE];
  return { file, report, text: () => reportText(calibration) };
}

function reportText({ seconds, runs, levels }: LevelCalibration): string {
  const figure = (value: number): string => String(Number(value.toPrecision(3)));
  const weightText = ({ weights, duration }: ActionFit): string =>
    weights.map(({ weight }) => weight).join(' / ') + (duration ? `, lasts ${duration} s` : '');
  const sections = levels.map(({ level, actions }) => {
    const off = actions.filter(({ isOff }) => isOff).map(({ action }) => action);
    const rows = actions.map((each) => [
      each.action,
      ...[each.finest, each.before, each.after].map(figure),
      weightText(each),
    ]);
    return [
      tableText([[`level ${level}`, 'finest', 'before', 'after', 'weight'], ...rows]),
      ...(off.length > 0
        ? [`Still off: ${off.join(', ')}. Look at their conditions and goals, or give level ${level} shorter turns.`]
        : []),
    ].join('\n');
  });
  return [
    `How often each action runs in ${seconds.toLocaleString('en-US')} s, as the mean of ${runs} ${runs === 1 ? 'run' : 'runs'}`,
    ...sections,
  ].join('\n\n');
}
