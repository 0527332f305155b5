import { type ReactNode, useMemo } from 'react';
import type { ActionView } from '../../../../src-main/engine/regions/planning/site/views';
import type { WalkView } from '../../../../src-main/engine/studio/sites/timeline-views';
import { usePast } from '../../../panels/past/store';
import { chooseSite } from '../../../panels/sites/store';
import { RULER_HEIGHT } from '../../../panels/timeline/geometry';
import type { Room, Spot, Tracks } from '../../../panels/timeline/kind';
import { useTimeAxis } from '../../../panels/timeline/time-axis';
import { selectTurn } from '../../../run/playback';
import { useWorld } from '../../../run/store';
import { remarksOn } from '../../../run/wording';
import type { MenuPoint } from '../../../shell/ui/context-menu';
import { showError } from '../../../shell/ui/toast';
import { ForgottenBand } from './forgotten-band';
import { AgentName, LaneFilter, SiteHeading } from './lane-names';
import { type Block, blockAt } from './layout/blocks';
import { type Geometry, geometryOf, LEVEL_HEIGHT } from './layout/geometry';
import { type ShownLanes, type ShownTurns, useShownTurns } from './layout/shown-turns';
import { setUnfolded, useTimeline } from './layout/store';
import { Markers } from './markers';
import { showLaneMenu, showSiteMenu, showTurnMenu } from './menus';
import { paint } from './painting/paint';
import type { TurnChart } from './painting/picture';
import { paintNights } from './painting/shading';
import { TurnButtons } from './turn-buttons';

/** With more lanes than this, there is a field that filters them. */
const MOST_UNFILTERED_LANES = 12;
const NO_AGENTS: string[] = [];

/** The curve of observability, a row of turns for each level, and a lane of actions for each agent. */
export function useTracks(room: Room): Tracks {
  const world = useWorld((state) => state.world);
  const { levels = [], lanes: agents = NO_AGENTS, clock } = world ?? {};
  const hasSites = useWorld((state) => state.status?.allSites !== undefined);
  const geometry = useMemo(
    () => geometryOf(room.height, levels.length, agents, hasSites),
    [room.height, levels.length, agents, hasSites],
  );
  const shown = useShownTurns(agents, geometry, room);
  const { lanes } = shown;
  const highlights = useHighlights();
  const answering = useMemo(() => new Set(highlights.answers?.flatMap(({ objects }) => objects)), [highlights.answers]);
  const runningLevel = useWorld((state) => state.status?.level);
  const isEmpty = useWorld(({ status, proposal }) => status?.turnCount === 0 && !proposal);
  const isFiltered = useTimeline((state) => state.lanes.filter !== '');
  const hasFilter = hasSites || isFiltered || agents.length > MOST_UNFILTERED_LANES;
  const sampled = shown.isSample && <em title="Zoom in to see every turn and its alibi">Sampled</em>;
  const content = world && { ...geometry, ...highlights, ...shown, world, scrollTop: room.scrollTop };
  return {
    ...geometry,
    laneCount: lanes.total,
    scrubHeight: geometry.levelsTop,
    clock,
    corner: hasFilter ? <LaneFilter hasSites={hasSites} /> : sampled,
    summaryRows: [
      {
        name: (hasFilter && sampled) || 'Observability',
        height: geometry.levelsTop - RULER_HEIGHT,
        title: 'Dashed lines mark where the levels begin',
      },
      ...levels.map(({ number, observability }) => ({
        name: (
          <>
            Level {number}
            {number > 1 && <small>{observability}</small>}
          </>
        ),
        height: LEVEL_HEIGHT,
        title: `Level ${number} runs from observability ${observability}. Solid turns ran; outlined ones are alibis.`,
        level: number,
        isRunning: number === runningLevel,
      })),
    ],
    laneName(index) {
      const lane = lanes.rows[index - lanes.first];
      if (!lane) return null;
      if (lane.agent === undefined) return <SiteHeading lane={lane} isChosen={lane.site === lanes.chosen} />;
      const site = lane.site === lanes.chosen ? undefined : lane.site;
      return <AgentName name={lane.agent} site={site} isInAnswer={answering.has(lane.agent)} />;
    },
    noLanesText: isFiltered ? 'No lane matches the filter.' : undefined,
    reveal: lanes.reveal,
    hint: isEmpty ? 'Press Play (F5) to run the world, or step through it with F10.' : undefined,
    overlay: <Overlay shown={shown} geometry={geometry} />,
    paintBackground: (pen, chart) => paintNights(pen, chart, clock),
    paint: (pen, chart) => content && paint(pen, { ...content, ...chart }),
    describe(spot) {
      const { walk, action = walk } = pointedAt(lanes, spot);
      return action && [action.sentence, action.text, remarksOn(action)].filter(Boolean).join('\n');
    },
    onLaneClick: (spot) => select(pointedAt(lanes, spot)),
    onLaneMenu: (spot, isOnName, at) => showMenu(lanes, spot, isOnName, at).catch(showError),
    onLaneDoubleClick(spot) {
      const { turn, parent, otherSite } = pointedAt(lanes, spot);
      const holder = turn?.alibi ? turn : parent;
      if (holder && !otherSite) setUnfolded(holder.id);
    },
  };
}

/** What the painting picks out: the selection, the proposed turn, the latest reading and the answers to a question. */
function useHighlights(): Pick<TurnChart, 'selectedTurnId' | 'selectedObject' | 'proposedId' | 'latest' | 'answers'> {
  const time = useWorld((state) => state.proposal?.turn.end ?? state.status?.time ?? 0);
  const observability = useWorld((state) => state.status?.observation?.observability);
  return {
    selectedTurnId: useWorld((state) => state.selectedTurnId),
    selectedObject: useWorld((state) => state.selectedObject),
    proposedId: useWorld((state) => state.proposal?.turn.id),
    latest: observability === undefined ? undefined : { time, observability },
    answers: usePast((state) => state.answered?.answers),
  };
}

/** `otherSite` is set where the lane belongs to a site that is not the chosen one. */
type Pointed = Partial<Block> & { action?: ActionView; walk?: WalkView; otherSite?: string };

function pointedAt(lanes: ShownLanes, { time, lane }: Spot): Pointed {
  if (lane === undefined) return {};
  const { site = lanes.chosen, agent: owner } = lanes.rows[Math.floor(lane) - lanes.first] ?? {};
  const block = blockAt(lanes.blocks.get(site) ?? [], time, lane % 1);
  const action = block?.turn.actions.find(({ agent }) => agent === owner);
  const walk = action
    ? undefined
    : lanes.walks.get(site)?.find(({ agent, start, end }) => agent === owner && start <= time && time < end);
  return { ...block, action, walk, otherSite: site === lanes.chosen ? undefined : site };
}

/** An action in a lane has the menu of its turn. The rest of the lane has that of its agent or its site. */
async function showMenu(lanes: ShownLanes, spot: Spot, isOnName: boolean, at: MenuPoint): Promise<void> {
  const lane = lanes.rows[Math.floor(spot.lane ?? -1) - lanes.first];
  const { turn, action, otherSite } = pointedAt(lanes, spot);
  if (!lane) return;
  if (lane.agent === undefined) showSiteMenu(at, lane.site, lane.isOpen);
  else if (isOnName || !turn || !action || (!otherSite && turn.id === useWorld.getState().proposal?.turn.id))
    await showLaneMenu(at, lane.agent, otherSite);
  else {
    if (otherSite) await chooseSite(otherSite);
    await showTurnMenu(at, turn, action);
  }
}

async function select({ turn, walk, action = walk, otherSite }: Pointed): Promise<void> {
  const { proposal, selectObject } = useWorld.getState();
  if (turn && !walk && !otherSite && turn.id === proposal?.turn.id) return;
  if (otherSite) await chooseSite(otherSite);
  selectObject(action?.call.terms.includes(action.agent) ? action.agent : undefined);
  await selectTurn(walk ? walk.turnId : turn?.id);
}

/**
 * The turns' buttons and the markers are laid out from `origin`, and moved with the axis without being rendered again.
 * Their styles keep their words between the edges of the view.
 */
function Overlay({
  shown: { blocks, origin, isSample },
  geometry,
}: {
  shown: ShownTurns;
  geometry: Geometry;
}): ReactNode {
  const { gutter, levelsTop, lanesTop } = geometry;
  const { from, scale, width } = useTimeAxis();
  const left = Math.round((from - origin) * scale);
  const moved = { translate: `${gutter - left}px`, '--view-left': `${left}px`, '--view-right': `${left + width}px` };
  const clipPath = `inset(0 0 0 ${gutter}px)`;
  return (
    <>
      <div className="timeline-levels" style={{ top: levelsTop, height: lanesTop - levelsTop, clipPath }}>
        <div style={moved}>{!isSample && <TurnButtons blocks={blocks} origin={origin} scale={scale} />}</div>
      </div>
      <div className="timeline-markers" style={{ top: RULER_HEIGHT, clipPath }}>
        <div style={moved}>{!isSample && <Markers blocks={blocks} origin={origin} scale={scale} />}</div>
      </div>
      <ForgottenBand geometry={geometry} />
    </>
  );
}
