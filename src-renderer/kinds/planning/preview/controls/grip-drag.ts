import type { ScenePoint } from '../../../../../src-main/engine/scene/scene';
import { followPointer } from '../../../../shell/ui/pointer';
import { type Grip, gripped } from '../model/occluder-grips';
import { changeOccluder } from '../model/scene-edits';
import { currentScene, usePreview } from '../model/store';

const SNAP_DEGREES = 15;

/** Drags a handle of the selected occluder. Letting go is one edit of alibi.json. */
export function dragGrip(grip: Grip, press: MouseEvent, locate: (event: MouseEvent) => ScenePoint | undefined): void {
  const [scene, index = -1, from] = [currentScene(), usePreview.getState().selectedOccluder, locate(press)];
  const before = scene?.occluders[index];
  if (!scene || !before || !from) return;
  let after = before;
  const cancel = (): void => usePreview.setState({ draft: undefined });
  followPointer(press, {
    move(event) {
      after = gripped(before, grip, from, locate(event) ?? from, event.shiftKey ? SNAP_DEGREES : 1);
      usePreview.setState({ draft: { ...scene, occluders: scene.occluders.with(index, after) } });
    },
    end() {
      const key = grip === 'turn' ? 'turn' : 'size';
      if (`${after[key]}` === `${before[key]}`) cancel();
      else changeOccluder(index, key, after[key]);
    },
    cancel,
  });
}
