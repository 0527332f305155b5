import type { ProjectSource } from '../../project/source/source';
import type { SpatialSettings } from './schema';

/**
 * The keys that have gained a default since the first release, with that default as JSON. They count only with another
 * value, so that a run which was saved before them still fits its project. Any new key with a default belongs here.
 */
const LATER_DEFAULTS = new Map([
  ['places', '[]'],
  ['lowWalls', '[]'],
  ['doors', '[]'],
  ['alarms', '[]'],
  ['scattered', 'false'],
]);

/** Changes with any setting that can affect a run, and with any file that such a setting names. */
export function fingerprintOf(settings: SpatialSettings, { files, binaries = {} }: ProjectSource): string {
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  const mix = (code: number): void => {
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high ^ code, 0x85ebca6b) ^ (high >>> 15);
  };
  const mixText = (text: string): void => {
    for (let index = 0; index < text.length; index++) mix(text.charCodeAt(index));
  };
  const withNamedFile = (key: string, value: unknown): unknown => {
    if (LATER_DEFAULTS.has(key) && LATER_DEFAULTS.get(key) === JSON.stringify(value)) return undefined;
    if (typeof value !== 'string') return value;
    if (Object.hasOwn(files, value)) mixText(files[value]);
    if (Object.hasOwn(binaries, value)) binaries[value].forEach(mix);
    return value;
  };
  mixText(JSON.stringify({ ...settings, $schema: undefined, name: undefined, description: undefined }, withNamedFile));
  return [high, low].map((half) => (half >>> 0).toString(16).padStart(8, '0')).join('');
}
