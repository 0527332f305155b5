import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { WebGLRenderer } from 'three';
import { createRenderer } from './scene/webgl';

/** After this many lost contexts the preview gives WebGL up. */
const MOST_LOSSES = 5;

export interface ViewElements {
  /** Takes the canvas and the pointer. Parts of the panel marked `data-inset` are kept free of labels. */
  viewport: HTMLElement;
  labels: HTMLElement;
  /** The inset behind which the observer's view is drawn. */
  eyes: HTMLElement;
}

interface WebGlViewProps {
  /** Called anew after a lost context. `signal` ends its listeners; then the function that it returns is called. */
  startDrawing(renderer: WebGLRenderer, elements: ViewElements, signal: AbortSignal): () => void;
  hasInset: boolean;
  onInsetClick(): void;
  onUnavailable(): void;
}

/** A 3D picture with its labels and the inset of the observer's view. */
export function WebGlView({ startDrawing, hasInset, onInsetClick, onUnavailable }: WebGlViewProps): ReactNode {
  const viewport = useRef<HTMLDivElement>(null);
  const labels = useRef<HTMLDivElement>(null);
  const eyes = useRef<HTMLButtonElement>(null);
  const [losses, setLosses] = useState(0);

  useEffect(() => {
    if (!viewport.current || !labels.current || !eyes.current) return;
    const renderer = losses < MOST_LOSSES ? createRenderer({ antialias: true, alpha: false }) : undefined;
    if (!renderer) return onUnavailable();
    const listening = new AbortController();
    const elements = { viewport: viewport.current, labels: labels.current, eyes: eyes.current };
    const stopDrawing = startDrawing(renderer, elements, listening.signal);
    renderer.domElement.addEventListener('webglcontextlost', () => setLosses(losses + 1), { signal: listening.signal });
    return () => {
      listening.abort();
      stopDrawing();
    };
  }, [losses, startDrawing, onUnavailable]);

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
        hidden={!hasInset}
        title="Look through the observer's eyes"
        onClick={onInsetClick}
      >
        <span>Observer's view</span>
      </button>
    </>
  );
}
