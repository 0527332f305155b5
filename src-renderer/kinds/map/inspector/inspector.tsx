import type { Inspected, InspectorKind } from '../../../panels/inspector/kind';
import { EventList, type InspectedEvent, ValueList } from '../../../panels/inspector/parts';
import './inspector.css';
import { LocateFixed } from 'lucide-react';
import { Fragment, type ReactNode, useEffect, useState } from 'react';
import type { Episode, Layout, Story } from '../../../../src-main/engine/regions/map/views';
import type { MapView } from '../../../../src-main/engine/studio/maps/views';
import { selectBody, toggleFollowing, useMapUi } from '../../../run/map/store';
import { nameOf } from '../../../run/map/wording';
import { seek } from '../../../run/playback';
import { useWorld } from '../../../run/store';
import { clockText, durationText } from '../../../run/wording';
import { call } from '../../../shell/bridge/call';
import { NumberInput } from '../../../shell/ui/inputs';
import { Banner, Button, EmptyState, LevelBadge } from '../../../shell/ui/kit';
import { asSentence, capitalised } from '../../../shell/ui/wording';

const COUNTERS_MS = 1000;
const MOST_EPISODES = 100;
const MOST_NOTICES = 50;
const MOST_OTHERS = 12;

interface Shown {
  layout: Layout;
  view: MapView;
}

export default {
  useInspected(visible) {
    const layout = useWorld((state) => state.map?.layout);
    const view = useWorld((state) => (visible ? state.mapView : undefined));
    const body = useMapUi((state) => state.selected);
    const isFollowed = useMapUi((state) => body !== undefined && state.followed.includes(body));
    if (!layout || !view) return { body: null };
    return body === undefined ? inspectRun({ layout, view }) : inspectBody(body, isFollowed, { layout, view });
  },
} satisfies InspectorKind;

function inspectRun({ layout, view }: Shown): Inspected {
  const [noun] = layout.noun;
  const notices = [...new Map(view.notices.map((notice) => [notice.text, notice])).values()].slice(0, MOST_NOTICES);
  return {
    heading: {
      label: 'The run',
      title: <strong>The run</strong>,
      summary: `Click a ${noun} to see its alibi`,
      controls: (
        <NumberInput
          label={`Find a ${noun} by its number`}
          className="body-find"
          placeholder={`${capitalised(noun)} no.`}
          min={0}
          value={undefined}
          onChange={(id) => selectBody(Math.round(id))}
        />
      ),
    },
    body: (
      <>
        {notices.map(({ severity, text }) => (
          <Banner key={text} tone={severity === 'note' ? 'info' : 'warning'}>
            {asSentence(text)}
          </Banner>
        ))}
        <Counters />
      </>
    ),
  };
}

export function Counters(): ReactNode {
  const entries = Object.entries(useCounters());
  // The counters of a map within a planning world begin with the map's name and a colon.
  const mapOf = ([name]: [string, number]): string => name.slice(0, Math.max(name.lastIndexOf(': '), 0));
  return [...new Set(entries.map(mapOf))].map((map) => {
    const own = entries.filter((entry) => mapOf(entry) === map);
    const list = (
      <ValueList
        values={own.map(([name, value]) => [name.slice(map ? map.length + 2 : 0), counterText(name, value)])}
      />
    );
    return (
      <Fragment key={map}>
        {map && <h3 className="body-counters">{capitalised(map)}</h3>}
        {list}
      </Fragment>
    );
  });
}

function counterText(name: string, value: number): string {
  if (!Number.isFinite(value)) return '–';
  return value.toLocaleString('en', { maximumFractionDigits: 2 }) + (/(^|: )mean /.test(name) ? ' s' : '');
}

/** The counters are fetched once a second at most, because counting may go through every body. */
function useCounters(): Record<string, number> {
  const [counters, setCounters] = useState({});
  useEffect(() => {
    const leaving = new AbortController();
    let counted = '';
    let isAsking = false;
    const ask = async (): Promise<void> => {
      const { runKey, mapView, cityView } = useWorld.getState();
      const view = mapView ?? cityView;
      if (isAsking || counted === `${runKey} ${view?.time}`) return;
      [isAsking, counted] = [true, `${runKey} ${view?.time}`];
      const answer = await call('world.counters').catch(() => ({}));
      if (!leaving.signal.aborted) setCounters(answer);
      isAsking = false;
    };
    const timer = setInterval(ask, COUNTERS_MS);
    void ask();
    return () => {
      leaving.abort();
      clearInterval(timer);
    };
  }, []);
  return counters;
}

function inspectBody(body: number, isFollowed: boolean, { layout, view }: Shown): Inspected {
  const story = view.stories.get(body);
  return {
    key: body,
    heading: {
      label: 'The selected body',
      title: (
        <>
          <strong className="truncate body-title">{nameOf(body, view, layout)}</strong>
          {story && <LevelBadge level={story.level}>{layout.levels[story.level - 1]}</LevelBadge>}
        </>
      ),
      controls: (
        <Button icon={LocateFixed} aria-pressed={isFollowed} onClick={() => toggleFollowing(body)}>
          Follow
        </Button>
      ),
      onClear: () => selectBody(undefined),
    },
    body: story ? (
      <BodyStory
        {...{ story, layout }}
        time={view.time}
        nameOf={(id) => nameOf(id, view, layout)}
        onSelect={selectBody}
        onSeek={seek}
      />
    ) : (
      <EmptyState title="Not in the world just now">
        It has left, or is yet to come. Move the playhead to find it.
      </EmptyState>
    ),
  };
}

interface StoryProps {
  story: Story;
  layout: Layout;
  /** The world time up to which the story goes. */
  time: number;
  nameOf(body: number): string;
  onSelect(body: number): void;
  onSeek?(time: number): void;
}

export function BodyStory(props: StoryProps): ReactNode {
  const { facts, episodes } = props.story;
  return (
    <div className="body-story">
      <ValueList values={facts} />
      <EventList
        label="Its past, latest first"
        events={episodes.slice(-MOST_EPISODES).map((episode) => eventOf(episode, props))}
        emptyText="Nothing has happened to it yet."
      />
    </div>
  );
}

function eventOf(
  { start, end, level, text, others }: Episode,
  { layout, time, nameOf, onSelect, onSeek }: StoryProps,
): InspectedEvent {
  const seconds = Math.round((Math.min(end, time) - start) * 10) / 10;
  return {
    time: clockText(start, 1),
    level: { number: level, name: layout.levels[level - 1] },
    onSeek: onSeek && (() => onSeek(start)),
    content: (
      <>
        {capitalised(text)}
        {seconds > 0 && <span className="muted"> · {durationText(seconds)}</span>}
        {level < layout.levels.length && <LevelBadge level={level}>alibi</LevelBadge>}
        {[...new Set(others)].slice(0, MOST_OTHERS).map((other) => (
          <button key={other} type="button" className="inspector-link body-other" onClick={() => onSelect(other)}>
            {nameOf(other)}
          </button>
        ))}
      </>
    ),
  };
}
