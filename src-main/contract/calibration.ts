import type { ProjectSource } from '../engine/project/source/source';
import type { Calibration } from '../engine/regions/units/settings/schema';
import type { LevelCalibration } from '../engine/tools/calibration/calibrate-levels';
import type { CalibrationView } from '../engine/tools/calibration/delay-histogram';

/** The delays of a units world's proxy, and the weights of a planning world's levels. All reject where the project has an error. */
export interface CalibrationArea {
  /** What the project has stored. */
  view(args: { source: ProjectSource }): CalibrationView | undefined;
  measure(args: { source: ProjectSource; seconds: number }): Calibration;
  fitLevels(args: { source: ProjectSource }): LevelCalibration;
}

declare module './contract' {
  interface Areas {
    calibration: CalibrationArea;
  }
}
