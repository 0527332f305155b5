import type { SceneLayout } from '../../../../../src-main/engine/scene/scene';
import type { ModelPlacer } from '../meshes/model-placer';
import { MOST_PLAYING, type Playing } from '../meshes/shape-pool';
import { chooseClip } from './clip-choice';
import type { FigureAnimator } from './figure-animator';

/** A model that is smaller than this on screen, in pixels, stands still. */
const SMALLEST_PLAYING = 14;
/** Each object starts its clips this many seconds after the one before it, so that a crowd is not in step. */
const STAGGER_SECONDS = 0.37;

/** Chooses, by object, the clips of one picture. Only the models that are largest on screen play one. */
export function playingClips(
  { objects, models }: SceneLayout,
  animator: FigureAnimator,
  placer: Pick<ModelPlacer, 'scaleAt'>,
): Map<number, Playing> {
  const inView = indicesOfModels(objects).flatMap((at) => {
    const { model, size } = objects[at];
    const rig = model && models.get(model.file)?.rig;
    const { position, scale } = animator.figures[at];
    if (!model || !rig || scale === 0) return [];
    const metres = size * scale * Math.max(1, model.height);
    const pixels = metres * placer.scaleAt(position, metres);
    return pixels < SMALLEST_PLAYING ? [] : [{ at, rig, pixels, animations: model.animations }];
  });
  const playing = new Map<number, Playing>();
  if (inView.length === 0) return playing;
  const nearest = inView.sort((a, b) => b.pixels - a.pixels).slice(0, MOST_PLAYING);
  const flags = new Map(nearest.map(({ at }): [number, string[]] => [at, []]));
  for (const { object, name } of animator.frame?.flags ?? []) flags.get(object)?.push(name);
  const { actions, figures, clipSeconds } = animator;
  for (const { at, rig, animations } of nearest) {
    const activity = { action: actions.get(at), isWalking: figures[at].isWalking, flags: flags.get(at) ?? [] };
    const clip = chooseClip(rig, animations, activity);
    if (clip) playing.set(at, { clip, seconds: clipSeconds + at * STAGGER_SECONDS });
  }
  return playing;
}

function indicesOfModels(objects: SceneLayout['objects']): number[] {
  const indices: number[] = [];
  for (let at = 0; at < objects.length; at++) if (objects[at].model) indices.push(at);
  return indices;
}
