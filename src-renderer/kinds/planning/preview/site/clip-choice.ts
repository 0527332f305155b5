import { findClip } from '../../../../../src-main/engine/project/settings/clip-names';
import type { Clip, Rig } from '../../../../../src-main/engine/scene/model';

/** What an object is seen to do just now. */
export interface Activity {
  action?: string;
  isWalking: boolean;
  /** The names of its flags that hold. */
  flags: string[];
}

/** Chooses the clip for an activity. Each name is looked up in the look's `animations`, or else among the clips. */
export function chooseClip(
  { clips }: Rig,
  animations: Record<string, string> | undefined,
  { action, isWalking, flags }: Activity,
): Clip | undefined {
  const acting = action === undefined ? [] : [action];
  const wanted = [...acting, ...(isWalking ? ['walk', 'walking'] : action === undefined ? flags : ['work']), 'idle'];
  const names = clips.map(({ name }) => name);
  for (const name of wanted) {
    const at = findClip(names, animations && Object.hasOwn(animations, name) ? animations[name] : name);
    if (at >= 0) return clips[at];
  }
  return undefined;
}
