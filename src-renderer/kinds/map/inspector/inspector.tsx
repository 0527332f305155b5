import '../../../panels/inspector/inspector.css';
import '../../../panels/map/map.css';
import { ArrowLeft, LocateFixed, ScanSearch } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { Episode, Layout, Story } from '../../../../src-main/engine/regions/map/views';
import type { RunView } from '../../../../src-main/engine/studio/old-map-session/views';
import { seek } from '../../../run/map/playback';
import { selectBody, toggleFollowing, useSpatial } from '../../../run/map/store';
import { nameOf } from '../../../run/map/wording';
import { WorldFault } from '../../../run/no-world';
import { useWorld } from '../../../run/store';
import { clockText, durationText } from '../../../run/wording';
import { call } from '../../../shell/bridge/call';
import type { PanelProps } from '../../../shell/frame/panels';
import { levelCss } from '../../../shell/theme/theme';
import { NumberInput } from '../../../shell/ui/inputs';
import { Banner, Button, EmptyState, IconButton, LevelBadge, Spacer, Toolbar } from '../../../shell/ui/kit';
import { Scroller } from '../../../shell/ui/scroller';
import { asSentence, capitalised } from '../../../shell/ui/wording';

const COUNTERS_MS = 1000;
const MOST_EPISODES = 100;
const MOST_NOTICES = 50;
const MOST_OTHERS = 12;

export default function InspectorPanel({ visible }: PanelProps): ReactNode {
  const layout = useWorld((state) => state.map?.layout);
  const view = useWorld((state) => (visible ? state.mapView : undefined));
  const selected = useSpatial((state) => state.selected);
  const fault = useWorld((state) => state.fault);
  if (!layout || !view) return <WorldFault icon={ScanSearch} fault={fault} />;
  return selected === undefined ? <TheRun {...{ layout, view }} /> : <OneBody body={selected} {...{ layout, view }} />;
}

interface Shown {
  layout: Layout;
  view: RunView;
}

function TheRun({ layout, view }: Shown): ReactNode {
  const counters = useCounters();
  const [noun] = layout.noun;
  return (
    <>
      <Toolbar label="The run">
        <strong>The run</strong>
        <span className="muted truncate spatial-lead">Click a {noun} to see its alibi</span>
        <NumberInput
          label={`Find a ${noun} by its number`}
          className="spatial-find"
          placeholder={`${capitalised(noun)} no.`}
          min={0}
          value={undefined}
          onChange={(id) => selectBody(Math.round(id))}
        />
      </Toolbar>
      <Scroller label="Details" className="alibi">
        {[...new Map(view.notices.map((notice) => [notice.text, notice])).values()]
          .slice(0, MOST_NOTICES)
          .map(({ severity, text }) => (
            <Banner key={text} tone={severity === 'note' ? 'info' : 'warning'}>
              {asSentence(text)}
            </Banner>
          ))}
        <Facts facts={Object.entries(counters).map(([name, value]) => [name, counterText(name, value)])} />
      </Scroller>
    </>
  );
}

function counterText(name: string, value: number): string {
  if (!Number.isFinite(value)) return '–';
  return value.toLocaleString('en', { maximumFractionDigits: 2 }) + (name.startsWith('mean ') ? ' s' : '');
}

/** Asked for now and then, since counting may go through every body. */
function useCounters(): Record<string, number> {
  const [counters, setCounters] = useState({});
  useEffect(() => {
    const leaving = new AbortController();
    let counted = '';
    let isAsking = false;
    const ask = async (): Promise<void> => {
      const { runKey, mapView: view } = useWorld.getState();
      if (isAsking || counted === `${runKey} ${view?.time}`) return;
      [isAsking, counted] = [true, `${runKey} ${view?.time}`];
      const answer = await call('spatial.counters').catch(() => ({}));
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

function OneBody({ body, layout, view }: Shown & { body: number }): ReactNode {
  const isFollowed = useSpatial((state) => state.followed.includes(body));
  const story = view.stories.get(body);
  return (
    <>
      <Toolbar label="The selected body">
        <IconButton icon={ArrowLeft} label="Back to the run" onClick={() => selectBody(undefined)} />
        <strong className="truncate spatial-title">{nameOf(body, view, layout)}</strong>
        {story && <LevelBadge level={story.level}>{layout.levels[story.level - 1]}</LevelBadge>}
        <Spacer />
        <Button icon={LocateFixed} aria-pressed={isFollowed} onClick={() => toggleFollowing(body)}>
          Follow
        </Button>
      </Toolbar>
      {story ? (
        <StoryView {...{ story, layout, view }} />
      ) : (
        <EmptyState title="Not in the world just now">
          It has left, or is yet to come. Move the playhead to find it.
        </EmptyState>
      )}
    </>
  );
}

function StoryView({ story, layout, view }: Shown & { story: Story }): ReactNode {
  return (
    <Scroller label="Details" className="alibi spatial-story">
      <Facts facts={story.facts} />
      <ol className="spatial-episodes" aria-label="Its past, latest first">
        {story.episodes.length === 0 && <li className="muted">Nothing has happened to it yet.</li>}
        {story.episodes
          .slice(-MOST_EPISODES)
          .reverse()
          .map((episode) => (
            <EpisodeRow key={`${episode.start} ${episode.end} ${episode.text}`} {...{ episode, layout, view }} />
          ))}
      </ol>
    </Scroller>
  );
}

function EpisodeRow({ episode, layout, view }: Shown & { episode: Episode }): ReactNode {
  const { start, end, level, text, others } = episode;
  const seconds = Math.round((Math.min(end, view.time) - start) * 10) / 10;
  return (
    <li style={{ borderColor: levelCss(level) }} title={layout.levels[level - 1]}>
      <button type="button" className="spatial-link spatial-when" title="Go to this time" onClick={() => seek(start)}>
        {clockText(start, 1)}
      </button>
      <span className="selectable">
        {capitalised(text)}
        {seconds > 0 && <span className="muted"> · {durationText(seconds)}</span>}
        {level < layout.levels.length && <LevelBadge level={level}>alibi</LevelBadge>}
        {[...new Set(others)].slice(0, MOST_OTHERS).map((other) => (
          <button key={other} type="button" className="spatial-link spatial-other" onClick={() => selectBody(other)}>
            {nameOf(other, view, layout)}
          </button>
        ))}
      </span>
    </li>
  );
}

function Facts({ facts }: { facts: Story['facts'] }): ReactNode {
  return (
    <dl className="spatial-facts selectable">
      {facts.map(([label, value]) => (
        <div key={label}>
          <dt>{capitalised(label)}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
