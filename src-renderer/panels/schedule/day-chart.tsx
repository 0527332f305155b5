import type { ReactNode } from 'react';
import { DAY, timeText } from './hours';

const MARKED_HOURS = [0, 3, 6, 9, 12, 15, 18, 21];

export function Ruler({ title, legend }: { title: string; legend?: string }): ReactNode {
  return (
    <div className="schedule-row schedule-ruler">
      <header>
        <h3>{title}</h3>
        {legend && <small className="schedule-legend muted">{legend}</small>}
      </header>
      <div aria-hidden>
        {MARKED_HOURS.map((hour) => (
          <span key={hour}>{timeText(hour * 60)}</span>
        ))}
      </div>
    </div>
  );
}

/** Draws a value for each part of the day, as columns up to `top`. */
export function DayColumns({
  values,
  top,
  describe,
}: {
  values: (number | null)[];
  top: number;
  describe(value: number): string;
}): ReactNode {
  const minutes = DAY / values.length;
  return (
    <div className="schedule-columns" aria-hidden>
      {values.map((value, slot) => {
        const time = timeText(slot * minutes);
        return (
          <span key={time} title={`${time}: ${value === null ? 'not run' : describe(value)}`}>
            <span style={{ height: value ? `max(${(value / top) * 100}%, 1px)` : 0 }} />
          </span>
        );
      })}
    </div>
  );
}
