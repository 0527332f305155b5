import { showError } from '../ui/toast';
import { useWorkspace } from '../workspace/store';
import { useWorld } from '../world/store';
import { isWritingScene } from './scene-edits';
import { usePreview } from './store';

export default function start(): void {
  useWorkspace.subscribe((state, previous) => {
    if (state.root !== previous.root) {
      usePreview.setState({
        moved: undefined,
        draft: undefined,
        selectedOccluder: undefined,
        camera: { view: 'site' },
      });
    } else if (state.source !== previous.source && !isWritingScene()) usePreview.setState({ draft: undefined });
  });
  useWorld.subscribe(({ scene }, previous) => {
    if (scene !== previous.scene) usePreview.setState({ draft: undefined });
  });
  useWorld.subscribe(({ status, runKey }, previous) => {
    if (status?.tape === 'replaying' && runKey !== previous.runKey)
      import('./observer/path').then(({ followPath }) => followPath()).catch(showError);
  });
  // three.js is loaded only once there is a world to look at.
  const stop = useWorld.subscribe(({ scene }) => {
    if (!scene) return;
    stop();
    void import('./sensing/senses').then(({ startSensing }) => startSensing());
  });
}
