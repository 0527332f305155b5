import type { ReactNode } from 'react';
import type { ForgottenTime } from '../../../../src-main/engine/regions/planning/site/views';
import { EventList, Section } from '../../../panels/inspector/parts';
import { useAnswer } from '../../../run/answer';
import { worldTimeText } from '../../../run/clock';
import { outsideChangeText } from '../../../run/outside-change';
import { useWorld } from '../../../run/store';
import { counted, durationText } from '../../../run/wording';
import { call } from '../../../shell/bridge/call';
import { Banner } from '../../../shell/ui/kit';

const MOST_LISTED = 200;

function anchoring(anchors: number, hasSearchedLevels: boolean): string {
  if (anchors > 0)
    return `A finer level was anchored to the end of that time ${anchors === 1 ? 'once' : `${anchors} times`}: given a state that fits, with no story of how.`;
  return hasSearchedLevels ? 'When the level next rises, what had no alibi by then is anchored.' : '';
}

/** Shows what the world still knows of the time beyond the horizon. */
export function ForgottenPast({ forgotten: { until, turns, anchors } }: { forgotten: ForgottenTime }): ReactNode {
  const seconds = useWorld(({ world }) => (world?.horizon?.turns ?? 0) * (world?.levels[0].turnSeconds ?? 0));
  const hasSearchedLevels = useWorld(
    ({ world }) => world !== undefined && world.levels.length > 1 && !world.levels[0].isErrandLevel,
  );
  const { events = [], total = 0 } =
    useAnswer(`${until}`, () => call('world.pastEvents', { limit: MOST_LISTED })) ?? {};
  return (
    <>
      <Banner tone="info">
        {seconds > 0
          ? `The world remembers its last ${durationText(seconds)}`
          : 'The world remembers as much as fits the memory for its history'}
        , and has forgotten {counted(turns, 'turn')}. The counters include them. {anchoring(anchors, hasSearchedLevels)}{' '}
        <code>"horizon"</code> in alibi.json sets how long it remembers.
      </Banner>
      <Section
        title={`Still on record${total > events.length ? `: the latest ${events.length} of ${total.toLocaleString('en')}` : ''}`}
      >
        <EventList
          label="Events on record"
          events={events.map(({ time, calls, change }) => ({
            time: worldTimeText(time),
            content: change ? outsideChangeText(change) : calls?.join(' '),
          }))}
          emptyText="No kept event or outside change fell in that time."
        />
      </Section>
    </>
  );
}
