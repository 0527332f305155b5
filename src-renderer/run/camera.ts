import { create } from 'zustand';

/** What the preview's camera shows: the site or map, the observer from above, a selected body, or what the observer sees. */
export type CameraView = 'site' | 'overview' | 'body' | 'eyes';

export interface Camera {
  view: CameraView;
  /** The object of a site that the view `body` shows, and whether the camera moves along with it. */
  subject?: { name: string; follows: boolean };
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

export function showView(view: CameraView, subject?: Camera['subject']): void {
  useCamera.setState({ camera: { view, subject } });
}
