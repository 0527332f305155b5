/** Lets a running world go on under an edited project. */

import { Refusal } from '../../base/refusal';
import type { WorldDefinition } from '../../regions/definition';
import { regionNamed } from '../../regions/find-region';
import type { World } from '../world';
import type { SavedState } from './saved-run';
import { carriedOver, saveWorld } from './saving';

/**
 * The run goes on as its save would, opened on the edited project. Knowing the project from before the edit, it also
 * takes over what the edit changes of the things that a run would otherwise keep. Returns notes that name every
 * difference. Where it throws, the world is as it was.
 */
export function reloadWorld(world: World, edited: WorldDefinition): string[] {
  const { definition: earlier, regions } = world;
  if (edited.kind !== earlier.kind)
    throw new Refusal(`this is a run of a ${earlier.kind} world, not of a ${edited.kind} world`);
  const definition = (earlier.isPart && edited.only?.(regions[0].name)) || edited;
  const notes = definition.differencesFrom?.(earlier) ?? [];
  const runsAlike = definition.fingerprint === earlier.fingerprint;
  if (runsAlike) definition.inherit?.(earlier);
  // Saving and opening would give the same, at a cost that the window cannot pay for each edit of a comment.
  if (runsAlike && !regions.some(({ hasOwnProject }) => hasOwnProject)) world.adopt(definition);
  else {
    // The agents decide first, so that their failed goals are the same whether or not the turn was looked at.
    world.catchUp();
    for (const { levelSwitch } of regions) levelSwitch?.thinkAhead?.(() => false);
    const saved = saveWorld(world, { quick: true });
    if (!('regions' in saved))
      throw new Refusal(`a ${earlier.kind} world cannot go on after an edit that changes how it runs`);
    const state = withEditedSettings(saved, earlier, definition);
    const { origin, notesOn } = carriedOver(definition, state, { keepsHolds: true, earlier: regions });
    world.adopt(definition, origin);
    notes.push(...notesOn(world));
  }
  world.detail.unsettle();
  return notes;
}

/** A save holds the budget and each site's importance and pin, since a game may set them. An edit of one sets it too. */
function withEditedSettings(saved: SavedState, earlier: WorldDefinition, edited: WorldDefinition): SavedState {
  const budget = edited.levelRules?.budget;
  return {
    ...saved,
    budget: budget === earlier.levelRules?.budget ? saved.budget : budget,
    regions: saved.regions.map((region) => {
      const [was, is] = [earlier, edited].map(({ regions }) => regionNamed(regions, region.name));
      if (!region.detail || !was || !is) return region;
      const { importance, pinnedLevel } = region.detail;
      const detail = {
        ...region.detail,
        importance: was.importance === is.importance ? importance : (is.importance ?? 0),
        pinnedLevel: was.pinnedLevel === is.pinnedLevel ? pinnedLevel : is.pinnedLevel,
      };
      return { ...region, detail };
    }),
  };
}
