import { type KeyboardEvent, type PointerEvent, type ReactNode, useRef, useState } from 'react';
import { followPointer } from '../../shell/ui/pointer';
import { useSize } from '../../shell/ui/size';
import { change } from '../forms/store';
import { DAY, editsForHours, type Grip, type Hours, hoursText, piecesOf, STEP, shifted } from './hours';

export const BAR_KEYS = '← → move, with Shift the end and with Ctrl the start. Alt+↑ ↓ reorder, and Delete removes.';

/** The pixels that the text of a bar's hours needs, with the grips beside it. */
const LABEL_WIDTH = 84;

interface RoutineBarProps {
  /** The routine's index in `goals`. */
  index: number;
  name: string;
  hours: Hours;
  isSelected: boolean;
  onSelect(): void;
  onReorder(step: 1 | -1): void;
  onRemove(): void;
}

export function barId(index: number): string {
  return `schedule-bar-${index}`;
}

/** The hours of one routine, to be dragged along its track or moved by the keys. */
export function RoutineBar({
  index,
  name,
  hours: written,
  isSelected,
  onSelect,
  onReorder,
  onRemove,
}: RoutineBarProps): ReactNode {
  const track = useRef<HTMLDivElement>(null);
  const [trackWidth] = useSize(track);
  /** The hours on show while they are dragged, or on their way to the file. */
  const [moved, setMoved] = useState<Hours>();
  const hours = moved ?? written;
  const write = async (next: Hours): Promise<void> => {
    setMoved(next);
    if (next.start !== hours.start || next.length !== hours.length) await change(...editsForHours(index, next));
    setMoved((now) => (now === next ? undefined : now));
  };
  const drag = (press: PointerEvent<HTMLElement>): void => {
    if (press.button !== 0) return;
    onSelect();
    const grip = ((press.target as HTMLElement).dataset.grip ?? 'whole') as Grip;
    const width = track.current?.clientWidth ?? 1;
    let latest = hours;
    followPointer(press.nativeEvent, {
      move({ clientX }) {
        latest = shifted(hours, grip, ((clientX - press.clientX) / width) * DAY);
        setMoved(latest);
      },
      end: () => void write(latest),
      cancel: () => setMoved(undefined),
    });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
    const grip = shiftKey ? 'end' : ctrlKey || metaKey ? 'start' : 'whole';
    if (key === 'ArrowLeft' || key === 'ArrowRight')
      void write(shifted(hours, grip, key === 'ArrowLeft' ? -STEP : STEP));
    else if (altKey && (key === 'ArrowUp' || key === 'ArrowDown')) onReorder(key === 'ArrowUp' ? -1 : 1);
    else if (key === 'Delete' || key === 'Backspace') onRemove();
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  const pieces = piecesOf(hours);
  const longest = pieces.toSorted((first, second) => second.length - first.length)[0];
  const text = hoursText(hours);
  // A short bar has its hours beside it, on the side that has more room.
  const hasRoom = (longest.length / DAY) * trackWidth >= LABEL_WIDTH;
  const labelSide = hasRoom ? undefined : longest.start + longest.length / 2 > DAY / 2 ? 'before' : 'after';
  return (
    <div ref={track} className="schedule-bars">
      {pieces.map((piece, at) => (
        <button
          key={at === 0 ? 'first' : 'after midnight'}
          type="button"
          className="schedule-bar"
          style={{ left: `${(piece.start / DAY) * 100}%`, width: `${(piece.length / DAY) * 100}%` }}
          title={`${text}\n${BAR_KEYS}`}
          data-selected={isSelected}
          data-autofocus={isSelected || undefined}
          {...(at === 0
            ? { id: barId(index), 'aria-label': `${name}, ${text}` }
            : { tabIndex: -1, 'aria-label': `${name}, after midnight` })}
          onPointerDown={drag}
          onFocus={onSelect}
          onKeyDown={onKeyDown}
        >
          {at === 0 && <span data-grip="start" />}
          {piece === longest && <small data-side={labelSide}>{text}</small>}
          {at === pieces.length - 1 && <span data-grip="end" />}
        </button>
      ))}
    </div>
  );
}
