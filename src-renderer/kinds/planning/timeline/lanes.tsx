import { ChevronDown, ChevronRight, Gamepad2 } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef } from 'react';
import type { Lane } from '../../../../src-main/engine/studio/realm-views';
import { usePast } from '../../../panels/past/store';
import { chooseSite } from '../../../panels/sites/store';
import { useWorld } from '../../../run/store';
import { counted } from '../../../run/wording';
import { LevelBadge } from '../../../shell/ui/kit';
import { Scroller } from '../../../shell/ui/scroller';
import type { Geometry } from './geometry';
import { useLaneGestures } from './gestures';
import { rowsInView } from './picture';
import type { ShownLanes } from './shown-turns';
import { setSiteOpen } from './store';

interface Props {
  geometry: Geometry;
  lanes: ShownLanes;
  scrollTop: number;
  onScroll(scrollTop: number): void;
}

/** The scrolling list of the agents' names, under those of their sites, over their painted actions. */
export function Lanes({ geometry, lanes, scrollTop, onScroll }: Props): ReactNode {
  const { laneHeight, lanesTop, gutter } = geometry;
  const { sought, chosen, total } = lanes;
  const list = useRef<HTMLDivElement>(null);
  const revealed = useRef('');
  const answers = usePast((state) => state.answered?.answers);
  const answering = useMemo(() => new Set(answers?.flatMap(({ objects }) => objects)), [answers]);

  useEffect(() => {
    if (!list.current || sought.key === '' || sought.key === revealed.current) return;
    const isOtherSite = chosen !== undefined && !revealed.current.startsWith(`${chosen} `);
    revealed.current = sought.key;
    if (sought.row < 0 || (!isOtherSite && sought.key.endsWith(' undefined'))) return;
    const { scrollTop: top, clientHeight } = list.current;
    const laneTop = sought.row * laneHeight;
    list.current.scrollTop = isOtherSite
      ? laneTop
      : Math.min(laneTop, Math.max(top, laneTop + laneHeight - clientHeight));
  }, [sought.key, sought.row, chosen, laneHeight]);

  return (
    <Scroller
      label="Lanes"
      ref={list}
      className="timeline-lanes"
      style={{ top: lanesTop }}
      data-rows={total}
      onScroll={(event) => onScroll(event.currentTarget.scrollTop)}
      {...useLaneGestures(geometry, lanes)}
    >
      <div style={{ height: total * laneHeight }}>
        {rowsInView({ ...geometry, lanes, scrollTop }).map(({ lane, row }) => (
          <div
            key={`${lane.site}/${lane.agent}`}
            className="timeline-lane"
            style={{ top: row * laneHeight, height: laneHeight }}
          >
            {lane.agent === undefined ? (
              <Heading lane={lane} isChosen={lane.site === chosen} width={gutter} />
            ) : (
              <Agent
                name={lane.agent}
                site={lane.site === chosen ? undefined : lane.site}
                answering={answering}
                width={gutter}
              />
            )}
          </div>
        ))}
      </div>
      {total === 0 && <p className="timeline-hint">No lane matches the filter.</p>}
    </Scroller>
  );
}

function Heading({
  lane,
  isChosen,
  width,
}: {
  lane: Lane & { agent?: undefined };
  isChosen: boolean;
  width: number;
}): ReactNode {
  const { site, isOpen, agents, level } = lane;
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  return (
    <div className="timeline-site" style={{ width }} data-chosen={isChosen}>
      <button
        type="button"
        tabIndex={-1}
        aria-label={`Lanes of ${site}`}
        aria-expanded={isOpen}
        onClick={() => setSiteOpen(site, !isOpen)}
      >
        <Chevron size={13} />
      </button>
      <button
        type="button"
        tabIndex={-1}
        className="truncate"
        title={`Show ${site}, with ${counted(agents, 'lane')}`}
        onClick={() => chooseSite(site)}
      >
        {site}
      </button>
      <LevelBadge level={level} />
    </div>
  );
}

interface AgentProps {
  name: string;
  /** Set where it is not the chosen one. */
  site?: string;
  answering: ReadonlySet<string>;
  width: number;
}

function Agent({ name, site, answering, width }: AgentProps): ReactNode {
  const isSelected = useWorld((state) => !site && state.selectedObject === name);
  const isControlled = useWorld((state) => state.world?.controlled.includes(name));
  const isAbsent = useWorld(({ status }) => {
    const traveller = status?.allSites?.travellers.find((each) => each.name === name);
    return site ? traveller && (traveller.site !== site || traveller.way !== undefined) : status?.absent.includes(name);
  });
  const select = async (): Promise<void> => {
    if (site) await chooseSite(site);
    useWorld.getState().selectObject(isSelected ? undefined : name);
  };
  return (
    <button
      type="button"
      tabIndex={-1}
      className="timeline-agent truncate"
      style={{ width }}
      title={[name, isControlled && 'acts only when told to', isAbsent && 'is not in the world']
        .filter(Boolean)
        .join(' ')}
      aria-label={name}
      data-absent={isAbsent}
      data-answers={!site && answering.has(name)}
      aria-pressed={isSelected}
      onClick={select}
    >
      {name}
      {isControlled && <Gamepad2 size={12} />}
    </button>
  );
}
