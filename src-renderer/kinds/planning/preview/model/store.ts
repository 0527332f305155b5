import { create } from 'zustand';
import type { SceneLayout } from '../../../../../src-main/engine/scene/scene';
import { type Pose, useWorld } from '../../../../run/store';
import { type Measurement, visibilityOf } from './measurement';
import type { Viewpoint } from './viewpoint';

interface PreviewState {
  /** Absent while the observer is at its start. */
  moved?: Viewpoint;
  /** The scene with a drag applied, until alibi.json has caught up. */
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

export function currentViewpoint(): Viewpoint | undefined {
  return usePreview.getState().moved ?? currentScene()?.observer;
}

export function useScene(): SceneLayout | undefined {
  const scene = useWorld((state) => state.scene);
  return usePreview((state) => state.draft) ?? scene;
}

export function useViewpoint(scene: SceneLayout): Viewpoint {
  return usePreview((state) => state.moved) ?? scene.observer;
}

/** Calls back after any change to the world or the preview. Returns the function that stops it. */
export function onAnyChange(listener: () => void): () => void {
  const stops = [useWorld.subscribe(listener), usePreview.subscribe(listener)];
  return () => {
    for (const stop of stops) stop();
  };
}

/** 1 until the first measurement. */
export function useVisibility(): number {
  return usePreview(({ measurement }) => (measurement ? visibilityOf(measurement) : 1));
}

/** After an edit, a pose of the old scene may be left for a moment beside the new one. */
export function fits({ from, to }: Pose, { objects }: SceneLayout): boolean {
  return from.anchors.length === objects.length && to.anchors.length === objects.length;
}
