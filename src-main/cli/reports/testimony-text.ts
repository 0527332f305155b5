import type { Sighting, Witness } from '../../api/witness-types';
import { type ClockSettings, timeText } from '../../engine/project/clock';

const GAPS = { forgotten: 'the time is forgotten', untold: 'nothing is known' };

/** One line for each entry: its time, its site among several, its kind and what was seen. */
export function testimonyText(sightings: readonly Sighting[], clock: ClockSettings, hasSites: boolean): string {
  const when = (time: number): string => timeText(time, clock);
  const lineOf = (each: Sighting): string[] => {
    if (!('site' in each)) return [when(each.time), `${GAPS[each.kind]} until ${when(each.until)}`];
    const head = [...(hasSites ? [each.site] : []), each.kind.padEnd(4)];
    if (each.kind === 'met')
      return [when(each.time), ...head, `${each.agent}${inPlace(each)}, until ${when(each.until)}`];
    const since = each.seenAt > each.time ? `, since ${when(each.time)}` : '';
    return [when(each.seenAt), ...head, `${each.sentence ?? each.text}${since}`];
  };
  return sightings.map((each) => lineOf(each).join('  ')).join('\n') || 'nothing';
}

export function witnessesText(witnesses: readonly Witness[], clock: ClockSettings): string {
  return (
    witnesses.map((each) => `${timeText(each.seenAt, clock)}  ${each.agent}${inPlace(each)}`).join('\n') || 'nobody'
  );
}

function inPlace({ place }: { place?: string }): string {
  return place ? ` (${place})` : '';
}
