import { calibrate } from '../engine/regions/units/calibration/calibration';
import { calibrationView } from '../engine/regions/units/calibration/histogram';
import { openUnits } from '../engine/regions/units/open';
import { calibrateLevels } from '../engine/tools/calibration/calibrate-levels';
import { serve } from './serve';

serve('calibration', {
  view: ({ source }) => calibrationView(openUnits(source).settings),
  measure: ({ source, seconds }, job) => calibrate(openUnits(source), { seconds, job }),
  fitLevels: ({ source }, job) => calibrateLevels(source, { job }),
});
