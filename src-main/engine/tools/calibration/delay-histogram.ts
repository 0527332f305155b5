import { pow } from '../../base/maths';
import { type Gaussian, moment, normalised, shareBelow } from '../../regions/units/settings/mixture';
import { HISTOGRAM_BINS, type UnitsSettings } from '../../regions/units/settings/schema';
import { isOutdated } from '../../regions/units/state/setup';

/** Delays run from a sidestep to a jam, so there are six bins to each power of ten, from 0.01 s to 100 s. */
const EDGES = Array.from({ length: HISTOGRAM_BINS - 1 }, (_, index) => pow(10, index / 6 - 2));

export function histogramOf(delays: readonly number[]): number[] {
  const counts = new Array<number>(HISTOGRAM_BINS).fill(0);
  for (const delay of delays) counts[EDGES.findLastIndex((edge) => edge <= delay) + 1]++;
  return counts;
}

export interface HistogramBin {
  from: number;
  /** Absent for the last. */
  to?: number;
  /** Shares of all delays: in the full run, and as each Gaussian would have it. */
  measured: number;
  fitted: number[];
}

export interface CalibrationView {
  mixture: readonly Gaussian[];
  delaysPerMeeting: number;
  delaysPerKilometre: number;
  meanDelay: number;
  /** How many the full run had; 0 where the calibration was written by hand. */
  delays: number;
  bins: HistogramBin[];
  /** The share of the histogram that the fit covers. */
  agreement?: number;
  isOutdated: boolean;
}

/** Describes a project's calibration. Returns `undefined` if it has none. */
export function calibrationView(settings: UnitsSettings): CalibrationView | undefined {
  if (!settings.calibration) return undefined;
  const { histogram = [], delaysPerMeeting, delaysPerKilometre } = settings.calibration;
  const mixture = normalised(settings.calibration.mixture);
  const delays = histogram.reduce((sum, count) => sum + count, 0);
  const bins = [0, ...EDGES].map((from, index): HistogramBin => {
    const to = EDGES.at(index);
    const fitted = mixture.map(
      (each) => each.weight * ((to ? shareBelow(each, to) : 1) - (from > 0 ? shareBelow(each, from) : 0)),
    );
    return { from, to, measured: delays > 0 ? histogram[index] / delays : 0, fitted };
  });
  const covered = bins.reduce((sum, bin) => sum + Math.min(bin.measured, fittedShare(bin)), 0);
  return {
    mixture,
    delaysPerMeeting,
    delaysPerKilometre,
    meanDelay: moment(mixture, 1),
    delays,
    bins,
    agreement: delays > 0 ? covered : undefined,
    isOutdated: isOutdated(settings),
  };
}

export function fittedShare({ fitted }: HistogramBin): number {
  return fitted.reduce((sum, share) => sum + share, 0);
}
