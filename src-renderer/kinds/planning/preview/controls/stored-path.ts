import type { SceneLayout } from '../../../../../src-main/engine/scene/scene';
import type { PathPoint } from '../../../../../src-main/engine/studio/sites/views';
import { useWorld, type WorldState } from '../../../../run/store';
import { call } from '../../../../shell/bridge/call';
import { atDistance, between, facingSite, type SiteViewpoint } from '../model/viewpoint';
import { placeObserver } from './flight';
import { hop } from './site-flights';

function viewpointOf({ at, lookAt, distance }: PathPoint, { observer, site }: SceneLayout): SiteViewpoint {
  if (!at) return atDistance(observer, site, distance);
  return lookAt ? { at, lookAt } : facingSite(at, site);
}

/**
 * Moves the observer along the stored path for as long as that is replayed. At a single site it glides during the turn
 * before each point. In a world of several sites it glides all the way from the point before.
 */
export async function followPath(): Promise<void> {
  const { runKey } = useWorld.getState();
  const { path } = await call('world.repertoire');
  let placed = '';
  const move = ({ time, scene, country, status, world, runKey: shownKey }: WorldState): void => {
    if (!scene || !world || !status || shownKey !== runKey || path.length === 0) {
      stop();
      return;
    }
    const index = Math.max(
      0,
      path.findLastIndex((point) => point.time <= time),
    );
    const [from, to = from] = path.slice(index, index + 2);
    const seconds = Math.min(to.time - from.time, country ? Infinity : world.levels[status.level - 1].turnSeconds);
    const share = seconds > 0 ? Math.max(0, 1 - (to.time - time) / seconds) : 0;
    const [start, end] = [from, to].map((point) => viewpointOf(point, scene));
    const isHop = country && `${start.lookAt}` !== `${end.lookAt}`;
    if (placed !== `${index} ${share}`) placeObserver(isHop ? hop(start, end).at(share) : between(start, end, share));
    placed = `${index} ${share}`;
    // The last answer of a replay may cover many turns, so the observer is placed once more for it.
    if (status.tape !== 'replaying') stop();
  };
  const stop = useWorld.subscribe(move);
  move(useWorld.getState());
}
