import { calibrateLevels } from '../engine/worlds/planning/calibration/calibrate-levels';
import { calibrate } from '../engine/worlds/units/calibration';
import { calibrationView } from '../engine/worlds/units/histogram';
import { openUnits } from '../engine/worlds/units/open';
import { serve } from './serve';

serve('calibration', {
  view: ({ source }) => calibrationView(openUnits(source).settings),
  measure: ({ source, seconds }, job) => calibrate(openUnits(source), { seconds, job }),
  fitLevels: ({ source }, job) => calibrateLevels(source, { job }),
});
