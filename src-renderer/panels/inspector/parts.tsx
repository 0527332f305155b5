/** The parts from which every kind of region builds the inspector's body. */

import type { ReactNode } from 'react';
import { levelCss } from '../../shell/theme/theme';
import { capitalised } from '../../shell/ui/wording';

/** A block with a short title to its left. */
export function Section({ title, children }: { title: ReactNode; children: ReactNode }): ReactNode {
  return (
    <section>
      <h3>{title}</h3>
      {children}
    </section>
  );
}

/** Names and values, in as many columns as fit. */
export function ValueList({ values }: { values: readonly (readonly [name: string, value: ReactNode])[] }): ReactNode {
  return (
    <dl className="inspector-values selectable">
      {values.map(([name, value]) => (
        <div key={name}>
          <dt>{capitalised(name)}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export interface InspectedEvent {
  /** When it happened, as text. */
  time: string;
  content: ReactNode;
  /** The level at which it happened, whose colour marks its row. */
  level?: { number: number; name: string };
  /** Moves the playhead there, if that is possible. */
  onSeek?(): void;
}

/** Lists events, which are given in the order in which they happened, with the latest first. */
export function EventList({
  label,
  events,
  emptyText,
}: {
  label: string;
  events: InspectedEvent[];
  emptyText: string;
}): ReactNode {
  return (
    <ol className="inspector-events" aria-label={label}>
      {events.length === 0 && <li className="muted">{emptyText}</li>}
      {[...events.entries()].toReversed().map(([index, { time, content, level, onSeek }]) => (
        <li key={index} style={level && { borderColor: levelCss(level.number) }} title={level?.name}>
          {onSeek ? (
            <button type="button" className="inspector-link inspector-time" title="Go to this time" onClick={onSeek}>
              {time}
            </button>
          ) : (
            <span className="inspector-time muted">{time}</span>
          )}
          <span className="selectable">{content}</span>
        </li>
      ))}
    </ol>
  );
}
