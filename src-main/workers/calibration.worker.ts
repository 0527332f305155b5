import { calibrateLevels } from '../engine/tools/calibration/calibrate-levels';
import { calibrate } from '../engine/tools/calibration/calibrate-units';
import { calibrationView } from '../engine/tools/calibration/delay-histogram';
import { openUnits } from '../engine/tools/calibration/open-units';
import { serve } from './runtime/serve';

serve('calibration', {
  view: ({ source }) => calibrationView(openUnits(source).settings),
  measure: ({ source, seconds }, job) => calibrate(openUnits(source), { seconds, job }),
  fitLevels: ({ source }, job) => calibrateLevels(source, { job }),
});
