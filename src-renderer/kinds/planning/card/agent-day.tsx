import type { ReactNode } from 'react';
import { showPage } from '../../../panels/past/store';
import { useAnswer } from '../../../run/answer';
import { dayAt, hoursAt, timeOfDayText, worldTimeText } from '../../../run/clock';
import { selectTurn } from '../../../run/playback';
import { useWorld } from '../../../run/store';
import { call } from '../../../shell/bridge/call';
import { spansOf } from './day-spans';

const MOST_DOINGS = 3000;
const MOST_ROWS = 8;
const LOOKS = 8;
/** Reading a day costs more than a turn does, so a playing world is asked only this often. */
const PLAYING_REST_MS = 1500;
/** A pause of less than this share of a day is too narrow to see. */
const UNSEEN_SHARE = 1 / 300;

/** What an agent has done on the day of the playhead, as a strip of the hours and a list. Without a clock, it is the latest. */
export function AgentDay({ name }: { name: string }): ReactNode {
  const { clock, levels = [] } = useWorld((state) => state.world) ?? {};
  const day = useWorld(({ time }) => (clock ? dayAt(time, clock) : 0));
  const version = useWorld(({ playing, status }) => (playing ? undefined : `${status?.revision}`));
  const now = useWorld((state) => state.end);
  const stretch = clock ? { from: `day ${day} 00:00`, to: `day ${day + 1} 00:00` } : { from: '0', to: 'now' };
  const answer = useAnswer(`${name} ${day} ${version ?? Math.floor(Date.now() / PLAYING_REST_MS)}`, () =>
    call('world.doings', { agent: name, ...stretch, limit: MOST_DOINGS }),
  );
  const doings = (answer?.doings ?? [])
    .filter(({ agent }) => agent === name)
    .map((doing) => ({
      ...doing,
      name: doing.call.name,
      seconds: doing.seconds ?? levels[doing.level - 1]?.turnSeconds ?? 0,
    }));
  const spans = spansOf(doings, now, clock ? clock.daySeconds * UNSEEN_SHARE : Infinity);
  const names = [...new Set(doings.map((doing) => doing.name))];
  const colourOf = (action: string): string => `var(--look-${(names.indexOf(action) % LOOKS) + 1})`;
  const timeText = (time: number): string => (clock ? timeOfDayText(time, clock) : worldTimeText(time));
  const shareOf = (time: number): number => (clock ? Math.min(1, hoursAt(time, clock) / 24 - day + 1) : 0);
  return (
    <section className="card-day" aria-label="Its day">
      <header>
        <h3>{clock ? `Day ${day}` : 'Lately'}</h3>
        <button type="button" className="card-link" onClick={() => showPage('follow')}>
          Its whole story
        </button>
      </header>
      {clock && (
        <div aria-hidden="true">
          <div className="card-hours">
            {spans.map(({ start, end, last }, at) => (
              <span
                key={at}
                title={`${timeText(start)} ${last.sentence ?? last.text}`}
                style={{
                  left: `${shareOf(start) * 100}%`,
                  width: `${(shareOf(end) - shareOf(start)) * 100}%`,
                  background: colourOf(last.name),
                }}
              />
            ))}
          </div>
          <div className="card-hour-names">
            {[0, 6, 12, 18, 24].map((hour) => (
              <span key={hour}>{hour}</span>
            ))}
          </div>
        </div>
      )}
      {answer && spans.length === 0 && <p className="muted">It has done nothing yet.</p>}
      <ol>
        {spans
          .slice(-MOST_ROWS)
          .reverse()
          .map(({ start, count, last }) => (
            <li key={`${start} ${last.text}`} style={{ borderColor: colourOf(last.name) }}>
              <button
                type="button"
                className="card-link"
                title="Select this turn"
                onClick={() => selectTurn(last.turnId)}
              >
                {timeText(start)}
              </button>
              <span className="selectable" title={last.text}>
                {last.sentence ?? <code>{last.text}</code>}
                {count > 1 && <span className="muted"> · the last of {count}</span>}
              </span>
            </li>
          ))}
      </ol>
    </section>
  );
}
