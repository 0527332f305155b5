import type { Command } from '../commands/registry';
import { onlyFor } from '../workspace/kinds';
import { calibrate, stopCalibrating, useCalibration } from './store';

const menu = 'Analyse';
const isRunning = (): boolean => useCalibration.getState().running !== undefined;

export default onlyFor<Command>(
  ['units'],
  [
    { menu, id: 'calibration.run', title: 'Calibrate the Proxy', enabled: () => !isRunning(), run: calibrate },
    { menu, id: 'calibration.stop', title: 'Stop Calibrating', enabled: isRunning, run: stopCalibrating },
  ],
);
