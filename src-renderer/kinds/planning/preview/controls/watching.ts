import { showView, useCamera } from '../../../../run/camera';
import { useWorld } from '../../../../run/store';
import { showPanel } from '../../../../shell/frame/layout';

/** Brings the designer's camera close to an object. If it `follows`, it then keeps the object in its middle. */
export function watchObject(name: string, follows: boolean): void {
  useWorld.getState().selectObject(name);
  showPanel('preview');
  showView('body', { name, follows });
}

export function isFollowing(name: string, { camera } = useCamera.getState()): boolean {
  return camera.subject?.name === name && camera.subject.follows;
}
