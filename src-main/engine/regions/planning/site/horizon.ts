import { roundedTime } from '../../../project/clock';
import type { Project } from '../../../project/project';
import type { Horizon } from '../../../project/settings/horizon-schema';

/** A long horizon moves in steps of this share of its length, so that forgetting costs the same for each turn. */
const STRIDES = 16;

/** The world time up to which a run at `time` forgets. */
export function forgottenUntil({ levels }: Project, { turns }: Horizon, time: number): number {
  const [{ turnSeconds }] = levels;
  const stride = Math.ceil(turns / STRIDES);
  return roundedTime(Math.floor((roundedTime(time / turnSeconds) - turns) / stride) * stride * turnSeconds);
}

/** The world time up to which a run at `time` explains turns together. */
export function mergedUntil({ levels }: Project, { turns, detailed = turns }: Horizon, time: number): number {
  return detailed === turns ? Number.NEGATIVE_INFINITY : roundedTime(time - detailed * levels[0].turnSeconds);
}
