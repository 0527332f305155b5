import { Box, Eye, Focus, LocateFixed, type LucideIcon, Radar } from 'lucide-react';
import { type ReactNode, useCallback, useEffect, useRef, useState } from 'react';
import { createRenderer } from '../../preview/webgl';
import { useTheme } from '../../theme/theme';
import { Banner, IconButton } from '../../ui/kit';
import { WorldFault } from '../../world/no-world';
import { RunningMap } from '../map/running-map';
import { type CameraView, showView, useSpatial, viewpointOf, watchedBodies } from '../store';
import { WorldFrame } from '../world-frame';
import { attachPointer } from './pointer';
import { Theatre } from './theatre';

/** After this many lost contexts the preview gives WebGL up. */
const MOST_LOSSES = 5;

const VIEWS: [CameraView, LucideIcon, string][] = [
  ['site', Focus, 'Frame the world'],
  ['overview', Radar, 'Go with the observer'],
  ['body', LocateFixed, 'Go with the selected body'],
  ['eyes', Eye, "Look through the observer's eyes"],
];

export default function PreviewPanel(): ReactNode {
  const isReady = useSpatial((state) => state.view !== undefined);
  const fault = useSpatial((state) => state.fault);
  const [isFlat, setFlat] = useState(false);
  const flatten = useCallback(() => setFlat(true), []);
  if (!isReady) return <WorldFault icon={Box} fault={fault} />;
  if (!isFlat) {
    return (
      <WorldFrame surface="preview" tools={<ViewButtons />}>
        <Viewport onUnavailable={flatten} />
      </WorldFrame>
    );
  }
  return (
    <>
      <Banner tone="warning">WebGL is not available, so this is a map.</Banner>
      <RunningMap surface="preview" />
    </>
  );
}

function ViewButtons(): ReactNode {
  const current = useSpatial((state) => state.camera.view);
  const hasBody = useSpatial((state) => watchedBodies(state).length > 0);
  const hasObserver = useSpatial((state) => viewpointOf(state) !== undefined);
  const isPossible = { site: true, overview: hasObserver, body: hasBody, eyes: hasObserver };
  return VIEWS.map(([view, icon, label]) => (
    <IconButton
      key={view}
      {...{ icon, label }}
      pressed={view === current}
      disabled={!isPossible[view]}
      onClick={() => showView(view)}
    />
  ));
}

function Viewport({ onUnavailable }: { onUnavailable(): void }): ReactNode {
  const viewport = useRef<HTMLDivElement>(null);
  const labels = useRef<HTMLDivElement>(null);
  const eyes = useRef<HTMLButtonElement>(null);
  const [losses, setLosses] = useState(0);
  const hasInset = useSpatial((state) => state.camera.view !== 'eyes' && viewpointOf(state) !== undefined);

  useEffect(() => {
    if (!viewport.current || !labels.current || !eyes.current) return;
    const renderer = losses < MOST_LOSSES ? createRenderer({ antialias: true, alpha: false }) : undefined;
    if (!renderer) return onUnavailable();
    const theatre = new Theatre(renderer, { viewport: viewport.current, labels: labels.current, eyes: eyes.current });
    const listening = new AbortController();
    attachPointer(theatre, viewport.current, listening.signal);
    renderer.domElement.addEventListener('webglcontextlost', () => setLosses(losses + 1), { signal: listening.signal });
    const stops = [useSpatial, useTheme].map((store) => store.subscribe(() => theatre.invalidate()));
    theatre.invalidate();
    return () => {
      for (const stop of stops) stop();
      listening.abort();
      theatre.dispose();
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
        hidden={!hasInset}
        title="Look through the observer's eyes"
        onClick={() => showView('eyes')}
      >
        <span>Observer's view</span>
      </button>
    </>
  );
}
