import type { TurnDetail } from '../../../../src-main/engine/regions/planning/site/views';
import { useAnswer } from '../../../run/answer';
import { useWorld } from '../../../run/store';
import { call } from '../../../shell/bridge/call';
import { latestStory } from './story';

const TURNS_A_PAGE = 100;
const MOST_PAGES = 5;
/** Only the actions of this many agents are searched for an alibi worth showing. */
const MOST_AGENTS = 24;

/** Finds a recent turn whose alibi is worth showing. It looks back from the end of the history, a page at a time. */
async function findStory(): Promise<number | undefined> {
  const { world, status } = useWorld.getState();
  if (!world || !status) return undefined;
  if (status.failure) return status.failure.turnId;
  const seconds = TURNS_A_PAGE * Math.min(...world.levels.map((level) => level.turnSeconds));
  const agents = world.lanes.slice(0, MOST_AGENTS);
  for (let page = 0, to = status.time; page < MOST_PAGES && to > 0; page++, to -= seconds) {
    const { turns } = await call('world.timeline', { from: to - seconds, to, limit: TURNS_A_PAGE * 2, agents });
    const story = latestStory(turns);
    if (story) return story.id;
  }
  return undefined;
}

async function withHolders(turnId: number, agent?: string): Promise<TurnDetail[]> {
  const detail = await call('world.detail', { turnId, agent });
  return [...(detail.parentId === undefined ? [] : await withHolders(detail.parentId, agent)), detail];
}

/**
 * Returns the turn to inspect as the last item of a list, after the turns whose alibis hold it. That is the selected
 * turn, or else the latest whose alibi is worth showing.
 */
export function useInspectedTurn(visible: boolean): TurnDetail[] | undefined {
  const selectedId = useWorld((state) => state.selectedTurnId);
  const agent = useWorld(({ world, selectedObject }) =>
    (world?.lanes.length ?? 0) > MOST_AGENTS ? selectedObject : undefined,
  );
  // A turn that merely runs adds one to both counts, and changes no alibi.
  const alibis = useWorld(({ status }) => status && `${status.revision - status.turnCount} ${status.failure?.turnId}`);
  return useAnswer(visible ? `${selectedId} ${alibis} ${agent}` : undefined, async () => {
    const turnId = selectedId ?? (await findStory());
    return turnId === undefined ? [] : withHolders(turnId, agent);
  });
}
