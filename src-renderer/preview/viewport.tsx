import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useSites } from '../sites/store';
import { useTheme } from '../theme/theme';
import { useWorld } from '../world/store';
import { levelRings } from './observer/level-rings';
import { visibilityOf } from './sensing/measurement';
import { daylightOf } from './stage/daylight';
import { fits, type Picture } from './stage/picture';
import { attachPointer } from './stage/pointer';
import { Stage } from './stage/stage';
import { currentScene, onAnyChange, showView, usePreview } from './store';
import { createRenderer } from './webgl';

/** After this many lost contexts the preview gives WebGL up. */
const MOST_LOSSES = 5;

function currentPicture(): Picture | undefined {
  const { world, pose, status, time, selectedObject, country } = useWorld.getState();
  const { moved, camera, selectedOccluder, measurement } = usePreview.getState();
  const scene = currentScene();
  if (!world || !scene || !pose || !fits(pose, scene)) return undefined;
  const rings = status?.realm ? [] : levelRings(world, measurement ? visibilityOf(measurement) : 1);
  return {
    scene,
    pose,
    viewpoint: moved ?? scene.observer,
    rings,
    level: status?.level ?? 1,
    daylight: daylightOf(time, world.clock),
    camera,
    selectedObject,
    selectedOccluder,
    realm: country && status?.realm && { country, status: status.realm, glimpses: useSites.getState().glimpses, time },
  };
}

/** The 3D picture with its labels and the inset of the observer's view. */
export function Viewport({ onUnavailable }: { onUnavailable(): void }): ReactNode {
  const viewport = useRef<HTMLDivElement>(null);
  const labels = useRef<HTMLDivElement>(null);
  const eyes = useRef<HTMLButtonElement>(null);
  const [losses, setLosses] = useState(0);
  const isInside = usePreview((state) => state.camera.view === 'eyes');
  const hasSites = useWorld((state) => state.status?.realm !== undefined);

  useEffect(() => {
    if (!viewport.current || !labels.current || !eyes.current) return;
    const renderer = losses < MOST_LOSSES ? createRenderer({ antialias: true, alpha: false }) : undefined;
    if (!renderer) return onUnavailable();
    const stage = new Stage(
      renderer,
      { viewport: viewport.current, labels: labels.current, eyes: eyes.current },
      currentPicture,
    );
    const listening = new AbortController();
    attachPointer(stage, viewport.current, listening.signal);
    renderer.domElement.addEventListener('webglcontextlost', () => setLosses(losses + 1), { signal: listening.signal });
    const stops = [onAnyChange, useTheme.subscribe, useSites.subscribe].map((subscribe) =>
      subscribe(() => stage.invalidate()),
    );
    stage.invalidate();
    return () => {
      for (const stop of stops) stop();
      listening.abort();
      stage.dispose();
    };
  }, [losses, onUnavailable]);

  return (
    <>
      <div ref={viewport} className="preview-viewport">
        <div ref={labels} className="preview-labels" />
      </div>
      <button
        ref={eyes}
        type="button"
        className="preview-eyes"
        data-inset
        hidden={isInside || hasSites}
        title="Look through the observer's eyes"
        onClick={() => showView('eyes')}
      >
        <span>Observer's view</span>
      </button>
    </>
  );
}
