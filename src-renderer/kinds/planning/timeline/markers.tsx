import { type CSSProperties, memo, type ReactNode } from 'react';
import type { OutsideChange, TurnView } from '../../../../src-main/engine/regions/planning/site/views';
import { worldTimeText } from '../../../run/clock';
import { iconOfChange, isByHand, outsideChangeText } from '../../../run/outside-change';
import { selectTurn } from '../../../run/playback';
import { useWorld } from '../../../run/store';
import type { Block } from './layout/blocks';

/** The width of a marker's icon, in pixels. Changes that lie closer together than this share a marker. */
const ICON = 18;
const NARROWEST_WORDED = 48;
const WIDEST = 280;

type Entry = TurnView & { change: OutsideChange };

/**
 * Groups the outside changes that lie within `seconds` of each other. A change is replayed in every alibi but listed
 * only once. Equal changes at one moment and level are each listed.
 */
function groupsOf(blocks: readonly Block[], seconds: number): Entry[][] {
  const entries = new Map<string, Entry>();
  const repeats = new Map<string, number>();
  const changes = new Map<number, Entry>();
  for (const { turn } of blocks) if (turn.change) changes.set(turn.id, { ...turn, change: turn.change });
  for (const turn of [...changes.values()].sort((one, other) => one.start - other.start || one.level - other.level)) {
    const what = `${turn.start} ${outsideChangeText(turn.change)}`;
    const repeat = (repeats.get(`${turn.level} ${what}`) ?? 0) + 1;
    repeats.set(`${turn.level} ${what}`, repeat);
    if (!entries.has(`${repeat} ${what}`)) entries.set(`${repeat} ${what}`, turn);
  }
  const groups: Entry[][] = [];
  for (const entry of entries.values()) {
    const last = groups.at(-1);
    if (last && entry.start - last[0].start < seconds) last.push(entry);
    else groups.push([entry]);
  }
  return groups;
}

/** Shows a marker for each outside change, rule and fade, with as much of its text as there is room for. */
export const Markers = memo(function Markers({
  blocks,
  origin,
  scale,
}: {
  blocks: readonly Block[];
  origin: number;
  scale: number;
}): ReactNode {
  const selectedId = useWorld((state) => state.selectedTurnId);
  const groups = groupsOf(blocks, ICON / scale);
  return groups.map((group, index) => {
    const selected = group.findIndex(({ id }) => id === selectedId);
    const shown = selected >= 0 ? group[selected] : (group.findLast(({ change }) => isByHand(change)) ?? group[0]);
    const room = Math.min(WIDEST, ((groups.at(index + 1)?.[0].start ?? Infinity) - group[0].start) * scale - 2);
    const lines = group.map(({ start, change }) => `${worldTimeText(start)}: ${outsideChangeText(change)}`);
    const Icon = iconOfChange(shown.change);
    const style = { '--left': `${(group[0].start - origin) * scale}px`, '--room': `${room}px` } as CSSProperties;
    return (
      <button
        key={group[0].id}
        type="button"
        tabIndex={-1}
        className="timeline-marker"
        style={style}
        title={lines.join('\n')}
        aria-label={lines.join('; ')}
        aria-pressed={selected >= 0}
        data-by-hand={isByHand(shown.change)}
        data-failed={group.some(({ status }) => status === 'failed')}
        onClick={() => selectTurn(selected >= 0 ? group[(selected + 1) % group.length].id : shown.id)}
      >
        <Icon size={11} />
        {room >= NARROWEST_WORDED && <span className="truncate">{outsideChangeText(shown.change)}</span>}
        {room >= NARROWEST_WORDED && group.length > 1 && <small>+{group.length - 1}</small>}
      </button>
    );
  });
});
