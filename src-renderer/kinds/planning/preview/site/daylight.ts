import { Color } from 'three';
import { type Clock, DAWN, DUSK, daylightAt, hoursAt } from '../../../../run/clock';
import type { SitePalette } from './palette';

export interface Daylight {
  /** The strength is 0 at night and 1 by day. */
  strength: number;
  /** The position of the sun or the moon, from -1 where it rises to 1 where it sets. */
  course: number;
}

/** The light of a world without a clock. */
const MORNING: Daylight = { strength: 1, course: -0.5 };

const NIGHT_TINT = new Color(0x9ea9d2);
const NO_TINT = new Color(0xffffff);

export function daylightOf(time: number, clock: Clock | undefined): Daylight {
  if (!clock) return MORNING;
  const sinceDawn = (hoursAt(time, clock) + 24 - DAWN) % 24;
  const day = DUSK - DAWN;
  // The moon goes back the way the sun came, so that shadows never leap.
  const share = sinceDawn < day ? sinceDawn / day : (24 - sinceDawn) / (24 - day);
  return { strength: daylightAt(time, clock), course: share * 2 - 1 };
}

/** Darkens the colours of the sky and the ground at night, because the lights do not affect them. */
export function inLight(palette: SitePalette, { strength }: Daylight): SitePalette {
  const tint = NIGHT_TINT.clone().lerp(NO_TINT, strength);
  const shaded = (colour: string): string => `#${new Color(colour).multiply(tint).getHexString()}`;
  const { sky, ground, grid, site } = palette;
  return { ...palette, sky: shaded(sky), ground: shaded(ground), grid: shaded(grid), site: shaded(site) };
}
