import type { ProjectSource } from '../../src-main/engine/project/source';
import type { CalibrationView } from '../../src-main/engine/worlds/units/histogram';
import type { Calibration } from '../../src-main/engine/worlds/units/schema';

/** The delays of a units world's proxy. Both reject where the project has an error. */
export interface CalibrationArea {
  /** What the project has stored. */
  view(args: { source: ProjectSource }): CalibrationView | undefined;
  measure(args: { source: ProjectSource; seconds: number }): Calibration;
}

declare module './contract' {
  interface Areas {
    calibration: CalibrationArea;
  }
}
