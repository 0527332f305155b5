import { daylightAt } from '../../../run/clock';
import { useWorld } from '../../../run/store';
import { useTheme } from '../../../shell/theme/theme';

/** The light of the city. All colours are in hex, and `light` tints whatever stands in it. */
export interface Mood {
  zenith: string;
  horizon: string;
  light: string;
  window: string;
  land: string;
  road: string;
  water: string;
}

const DAY: Mood = {
  zenith: '#7db4e6',
  horizon: '#e6eef3',
  light: '#ffffff',
  window: '#5d7891',
  land: '#b9c7a0',
  road: '#8b8f96',
  water: '#6aa9cc',
};
/** The day of the dark theme, which must not dazzle beside its panels. */
const OVERCAST: Mood = {
  zenith: '#35598a',
  horizon: '#9aa8ba',
  light: '#d2cec9',
  window: '#3b4f66',
  land: '#566549',
  road: '#54585f',
  water: '#356a8e',
};
const NIGHT: Mood = {
  zenith: '#0b1124',
  horizon: '#262f4a',
  light: '#616a8c',
  window: '#ffe9a6',
  land: '#1f2a26',
  road: '#25282f',
  water: '#16304a',
};

/** It is the same object until night falls or the theme changes. */
export function currentMood(): Mood {
  const { world, time } = useWorld.getState();
  if (world?.clock && daylightAt(time, world.clock) < 0.5) return NIGHT;
  return useTheme.getState().theme === 'dark' ? OVERCAST : DAY;
}
