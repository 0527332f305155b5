import { create } from 'zustand';

/** What the preview's camera shows: the site or map, the observer from above, a selected body, or what the observer sees. */
export type CameraView = 'site' | 'overview' | 'body' | 'eyes';

export interface Camera {
  view: CameraView;
}

/** Each choice of a view makes a new `camera` object, so choosing the same view again frames its subject again. */
export const useCamera = create<{ camera: Camera }>(() => ({ camera: { view: 'site' } }));

export function currentView(): CameraView {
  return useCamera.getState().camera.view;
}

export function showView(view: CameraView): void {
  useCamera.setState({ camera: { view } });
}
