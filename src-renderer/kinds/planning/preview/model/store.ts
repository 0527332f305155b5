import { create } from 'zustand';
import type { SceneLayout } from '../../../../../src-main/engine/scene/scene';
import { type Pose, useWorld } from '../../../../run/store';
import { type Measurement, visibilityOf } from './measurement';
import type { SiteViewpoint } from './viewpoint';

interface PreviewState {
  /** Where the observer has been moved to. It is absent while the observer is at its start. */
  moved?: SiteViewpoint;
  /** The scene with a drag applied. It is shown until the edit has been read back from alibi.json. */
  draft?: SceneLayout;
  /** Set while the observer flies by itself to one site, or from site to site. */
  flight?: 'hop' | 'tour';
  selectedOccluder?: number;
  measurement?: Measurement;
  /** The sensor's canvas. */
  pictures?: HTMLCanvasElement;
}

export const usePreview = create<PreviewState>(() => ({}));

export function currentScene(): SceneLayout | undefined {
  return usePreview.getState().draft ?? useWorld.getState().scene;
}

export function currentViewpoint(): SiteViewpoint | undefined {
  return usePreview.getState().moved ?? currentScene()?.observer;
}

export function useScene(): SceneLayout | undefined {
  const scene = useWorld((state) => state.scene);
  return usePreview((state) => state.draft) ?? scene;
}

export function useViewpoint(scene: SceneLayout): SiteViewpoint {
  return usePreview((state) => state.moved) ?? scene.observer;
}

/** Calls back after any change to the world or the preview. Returns the function that stops it. */
export function onAnyChange(listener: () => void): () => void {
  const stops = [useWorld.subscribe(listener), usePreview.subscribe(listener)];
  return () => {
    for (const stop of stops) stop();
  };
}

/** Returns the measured visibility, which is 1 until the first measurement. */
export function useVisibility(): number {
  return usePreview(({ measurement }) => (measurement ? visibilityOf(measurement) : 1));
}

/**
 * Returns whether a pose belongs to a scene. Just after an edit, the store may hold the new scene with a pose of the
 * old one.
 */
export function fits({ from, to }: Pose, { objects }: SceneLayout): boolean {
  return from.anchors.length === objects.length && to.anchors.length === objects.length;
}
