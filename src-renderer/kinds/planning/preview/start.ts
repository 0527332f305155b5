import { useSites } from '../../../panels/sites/store';
import { showView, useCamera } from '../../../run/camera';
import { isCityShown } from '../../../run/map/city';
import { useWorld } from '../../../run/store';
import { useWorkspace } from '../../../shell/project/store';
import { showError } from '../../../shell/ui/toast';
import { chooseTool } from './building/store';
import { isWritingScene } from './model/scene-edits';
import { usePreview } from './model/store';

export default function start(): void {
  useWorkspace.subscribe((state, previous) => {
    if (state.root !== previous.root) {
      usePreview.setState({
        moved: undefined,
        flight: undefined,
        draft: undefined,
        selectedOccluder: undefined,
      });
      chooseTool(undefined);
      showView('site');
    } else if (state.source !== previous.source && !isWritingScene()) usePreview.setState({ draft: undefined });
  });
  useWorld.subscribe(({ scene, country }, previous) => {
    if (scene !== previous.scene) usePreview.setState({ draft: undefined });
    if (country && !previous.country && !isCityShown() && !useCamera.getState().isFlat) showView('eyes');
  });
  useWorld.subscribe(({ selectedObject }, previous) => {
    if (selectedObject !== undefined && selectedObject !== previous.selectedObject)
      usePreview.setState({ selectedOccluder: undefined });
  });
  useWorld.subscribe(({ status, runKey }, previous) => {
    if (status?.tape === 'replaying' && runKey !== previous.runKey && !isCityShown())
      import('./controls/stored-path').then(({ followPath }) => followPath()).catch(showError);
  });
  useWorld.subscribe(({ status, scene }, previous) => {
    const { at, lookAt, count } = status?.reopened ?? {};
    if (!at || !scene || count === previous.status?.reopened?.count) return;
    const [x, z] = scene.site.centre;
    usePreview.setState({ moved: { at, lookAt: lookAt ?? [x, 0, z] }, flight: undefined });
  });
  useSites.subscribe(({ visit }, previous) => {
    if (visit && visit !== previous.visit && !isCityShown())
      import('./controls/site-flights').then(({ visitSite }) => visitSite(visit.site)).catch(showError);
  });
  usePreview.subscribe(({ flight }, previous) => {
    if (flight !== previous.flight) useSites.setState({ isFlyingToSite: flight === 'hop' });
  });
  // three.js is loaded only once there is a world to look at.
  const stop = useWorld.subscribe(({ scene }) => {
    if (!scene) return;
    stop();
    void import('./sensing/visibility-monitor').then(({ startSensing }) => startSensing());
  });
}
