import { create } from 'zustand';

/** What the preview's camera shows: the site or map, the observer from above, a selected body, or what the observer sees. */
export type CameraView = 'site' | 'overview' | 'body' | 'eyes';

export interface Camera {
  view: CameraView;
}

interface CameraState {
  /** Each choice of a view makes a new object, so choosing the same view again frames its subject again. */
  camera: Camera;
  /** WebGL is not available, so the preview shows a flat map. */
  isFlat?: boolean;
}

export const useCamera = create<CameraState>(() => ({ camera: { view: 'site' } }));

export function currentView(): CameraView {
  return useCamera.getState().camera.view;
}

export function showView(view: CameraView): void {
  useCamera.setState({ camera: { view } });
}
