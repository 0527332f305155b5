import { useWorld } from '../../run/store';
import { showError } from '../../shell/ui/toast';
import { useWorkspace } from '../../shell/workspace/store';
import { isWritingScene } from './scene-edits';
import { showView, usePreview } from './store';

export default function start(): void {
  useWorkspace.subscribe((state, previous) => {
    if (state.root !== previous.root) {
      usePreview.setState({
        moved: undefined,
        flight: undefined,
        draft: undefined,
        selectedOccluder: undefined,
        camera: { view: 'site' },
      });
    } else if (state.source !== previous.source && !isWritingScene()) usePreview.setState({ draft: undefined });
  });
  useWorld.subscribe(({ scene, country }, previous) => {
    if (scene !== previous.scene) usePreview.setState({ draft: undefined });
    if (country && !previous.country && !usePreview.getState().isFlat) showView('eyes');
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
