import { sourceOf } from './source';
import { SPATIAL_CALLS as calls, SpatialGame } from './spatial-game';
import type { SpatialOptions, SpatialWorld } from './spatial-types';
import type { ProjectFiles } from './types';

/** Opens a crowd, traffic or units project, and starts a run of it or goes on with a saved one. */
export function openSpatialWorld(files: ProjectFiles, options: SpatialOptions = {}): SpatialWorld {
  const game = new SpatialGame(sourceOf(files), options);
  return {
    get time() {
      return game.time;
    },
    layout: () => calls.layout(game, {}),
    scenery: (bounds) => calls.scenery(game, { bounds }),
    observe: (observer) => calls.observe(game, { observer }),
    advance: (seconds) => calls.advance(game, { seconds }),
    frame: (request = {}) => calls.frame(game, request),
    story: (body) => calls.story(game, { body }),
    order: (order) => calls.order(game, order),
    counters: () => calls.counters(game, {}),
    save: () => calls.save(game, {}),
  };
}
