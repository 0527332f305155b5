import { useMemo } from 'react';
import type { FocusPeriod } from '../../../../../src-main/engine/regions/planning/site/site-focus';
import type { TurnView } from '../../../../../src-main/engine/regions/planning/site/views';
import type { Lane, WalkView } from '../../../../../src-main/engine/studio/sites/timeline-views';
import { usePast } from '../../../../panels/past/store';
import { lanesInView } from '../../../../panels/timeline/geometry';
import type { Room, Tracks } from '../../../../panels/timeline/kind';
import { useTimeAxis } from '../../../../panels/timeline/time-axis';
import { useAnswer } from '../../../../run/answer';
import { useWorld } from '../../../../run/store';
import { call } from '../../../../shell/bridge/call';
import { type Block, blocksOf } from './blocks';
import { type Geometry, windowAround } from './geometry';
import { useTimeline } from './store';

const MOST_TURNS = 500;
/**
 * Lanes are fetched in pages of this size, with a spare page on each side, so that a little scrolling fetches nothing.
 */
const PAGE = 8;

/** The lanes in and around the view, and what they hold. */
export interface ShownLanes {
  first: number;
  rows: Lane[];
  total: number;
  reveal: Tracks['reveal'];
  /** The chosen site, in a world of several. */
  chosen?: string;
  /** The blocks of each site. A world of a single site has them under `undefined`. */
  blocks: ReadonlyMap<string | undefined, readonly Block[]>;
  forgottenUntil: ReadonlyMap<string | undefined, number | undefined>;
  /** When the agents of these lanes were in focus, by their site. */
  focus: ReadonlyMap<string | undefined, readonly FocusPeriod[] | undefined>;
  /** Their walks on a crowd map, by their site. */
  walks: ReadonlyMap<string | undefined, readonly WalkView[] | undefined>;
}

export interface ShownTurns {
  /** The chosen site's turns in and around the view, followed by the proposed turn. */
  blocks: readonly Block[];
  lanes: ShownLanes;
  /** A time near the turns, from which their buttons are laid out. */
  origin: number;
  isSample: boolean;
}

export function useShownTurns(agents: readonly string[], geometry: Geometry, room: Room): ShownTurns {
  const from = useTimeAxis((state) => windowAround(state.from, state.width / state.scale).from);
  const to = useTimeAxis((state) => windowAround(state.from, state.width / state.scale).to);
  const scale = useTimeAxis((state) => state.scale);
  const recent = useTimeline((state) => state.recent);
  const folds = useTimeline((state) => state.folds);
  const listed = useTimeline((state) => state.lanes);
  const version = useWorld(
    ({ status }) =>
      `${status?.revision} ${status?.failure?.turnId} ${status?.allSites?.time} ${status?.allSites?.sites.map(({ level }) => level)}`,
  );
  const chosen = useWorld((state) => state.status?.allSites?.chosen);
  const end = useWorld((state) => state.status?.time ?? 0);
  const proposed = useWorld((state) => state.proposal?.turn);
  const find = useSoughtAgent(agents);
  const [top, bottom] = lanesInView({ ...geometry, laneCount: Infinity }, room);
  const first = Math.max(0, Math.floor(top / PAGE) - 1) * PAGE;
  const count = Math.max(0, (Math.ceil(bottom / PAGE) + 1) * PAGE - first);
  const query = { from, to, scale, limit: MOST_TURNS, lanes: { ...listed, first, count, find } };
  const answer = useAnswer(`${version} ${JSON.stringify(query)}`, async () => ({
    ...(await call('world.timeline', query)),
    sought: { group: chosen, name: find },
  }));
  const blocks = useMemo(() => {
    const known = answer?.turns ?? [];
    const knownEnd = known.at(-1)?.end ?? 0;
    const isNew = (turn: TurnView): boolean => turn.start >= knownEnd && turn.start < to;
    const accepted = recent.filter((turn) => isNew(turn) && turn.end <= end);
    const turns = [...known, ...accepted, ...(proposed && isNew(proposed) ? [proposed] : [])];
    return blocksOf(turns, folds, geometry.laneRows);
  }, [answer, recent, proposed, end, to, folds, geometry.laneRows]);
  const others = useMemo(
    () =>
      (answer?.lanes?.tracks ?? []).map(({ site, turns }): [string, Block[]] => [
        site,
        blocksOf(turns, { ...folds, toggled: new Set() }, geometry.laneRows),
      ]),
    [answer, folds, geometry.laneRows],
  );
  const expected = chosen ? [] : agents.slice(first, first + count).map((agent) => ({ agent }));
  const lanes = answer?.lanes ?? { first, rows: expected, total: agents.length, found: -1 };
  const tracks = [{ ...answer, site: chosen }, ...(answer?.lanes?.tracks ?? [])];
  return {
    blocks,
    lanes: {
      ...lanes,
      reveal: answer && { ...answer.sought, lane: lanes.found },
      chosen,
      blocks: new Map([...others, [chosen, blocks]]),
      forgottenUntil: new Map(tracks.map(({ site, forgottenUntil }) => [site, forgottenUntil])),
      walks: new Map(tracks.map(({ site, walks }) => [site, walks])),
      focus: new Map(tracks.map(({ site, focus }) => [site, focus])),
    },
    origin: from,
    isSample: answer?.isSample ?? false,
  };
}

/** Returns the agent whose lane should be in view: the selected object, or else the first agent in an answer. */
function useSoughtAgent(lanes: readonly string[]): string | undefined {
  const selected = useWorld((state) => state.selectedObject);
  const answers = usePast((state) => state.answered?.answers);
  const answering = useMemo(() => {
    const named = new Set(answers?.flatMap(({ objects }) => objects));
    return named.size > 0 ? lanes.find((name) => named.has(name)) : undefined;
  }, [lanes, answers]);
  return selected ?? answering;
}
