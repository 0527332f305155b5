import type { Command } from '../../shell/commands/registry';
import { PLANNING } from '../../shell/project/kinds';
import { calibrate, stopCalibrating, useCalibration } from './store';

const menu = 'Analyse';
const isRunning = (): boolean => useCalibration.getState().running !== undefined;
const start = { menu, id: 'calibration.run', enabled: () => !isRunning(), run: calibrate } as const;

export default [
  { ...start, title: 'Calibrate the Proxy', kinds: ['units'] },
  { ...start, title: 'Calibrate the Levels', kinds: PLANNING },
  {
    menu,
    id: 'calibration.stop',
    title: 'Stop Calibrating',
    kinds: ['units', ...PLANNING],
    enabled: isRunning,
    run: stopCalibrating,
  },
] satisfies Command[];
