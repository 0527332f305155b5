import type { ReactNode } from 'react';
import type { WebGLRenderer } from 'three';
import { type ViewElements, WebGlView } from '../../../panels/preview/webgl-view';
import { useSites } from '../../../panels/sites/store';
import { showView, useCamera } from '../../../run/camera';
import { useWorld } from '../../../run/store';
import { useTheme } from '../../../shell/theme/theme';
import { levelRings } from './model/level-rings';
import { visibilityOf } from './model/measurement';
import { currentScene, fits, onAnyChange, usePreview } from './model/store';
import type { Picture } from './picture';
import { attachPointer } from './pointer';
import { daylightOf } from './site/daylight';
import { Stage } from './site-drawing';

function currentPicture(): Picture | undefined {
  const { world, pose, status, time, selectedObject, country } = useWorld.getState();
  const { moved, selectedOccluder, measurement } = usePreview.getState();
  const scene = currentScene();
  if (!world || !scene || !pose || !fits(pose, scene)) return undefined;
  const rings = status?.allSites ? [] : levelRings(world, measurement ? visibilityOf(measurement) : 1);
  return {
    scene,
    pose,
    viewpoint: moved ?? scene.observer,
    rings,
    level: status?.level ?? 1,
    daylight: daylightOf(time, world.clock),
    ...useCamera.getState(),
    selectedObject,
    selectedOccluder,
    allSites: country &&
      status?.allSites && { country, status: status.allSites, glimpses: useSites.getState().glimpses, time },
  };
}

function startDrawing(renderer: WebGLRenderer, elements: ViewElements, signal: AbortSignal): () => void {
  const stage = new Stage(renderer, elements, currentPicture);
  attachPointer(stage, elements.viewport, signal);
  const stops = [onAnyChange, useCamera.subscribe, useTheme.subscribe, useSites.subscribe].map((subscribe) =>
    subscribe(() => stage.invalidate()),
  );
  stage.invalidate();
  return () => {
    for (const stop of stops) stop();
    stage.dispose();
  };
}

/** The 3D picture of a planning world. */
export function Viewport({ onUnavailable }: { onUnavailable(): void }): ReactNode {
  const isInside = useCamera((state) => state.camera.view === 'eyes');
  const hasSites = useWorld((state) => state.status?.allSites !== undefined);
  const hasInset = !isInside && !hasSites;
  return <WebGlView {...{ startDrawing, hasInset, onUnavailable }} onInsetClick={() => showView('eyes')} />;
}
