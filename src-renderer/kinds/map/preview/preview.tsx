import { Box, Eye, Focus, LocateFixed, type LucideIcon, Radar } from 'lucide-react';
import { type ReactNode, useCallback, useState } from 'react';
import type { WebGLRenderer } from 'three';
import { WorldFrame } from '../../../panels/map/map-tools';
import { RunningMap } from '../../../panels/map/running-map';
import { type ViewElements, WebGlView } from '../../../panels/preview/webgl-view';
import { type CameraView, showView, useCamera } from '../../../run/camera';
import { useSpatial, viewpointOf, watchedBodies } from '../../../run/map/store';
import { WorldFault } from '../../../run/no-world';
import { useWorld } from '../../../run/store';
import { useTheme } from '../../../shell/theme/theme';
import { Banner, IconButton } from '../../../shell/ui/kit';
import { Theatre } from './map-drawing';
import { attachPointer } from './pointer';

const VIEWS: [CameraView, LucideIcon, string][] = [
  ['site', Focus, 'Frame the world'],
  ['overview', Radar, 'Go with the observer'],
  ['body', LocateFixed, 'Go with the selected body'],
  ['eyes', Eye, "Look through the observer's eyes"],
];

export default function PreviewPanel(): ReactNode {
  const isReady = useWorld((state) => state.mapView !== undefined);
  const fault = useWorld((state) => state.fault);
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
  const current = useCamera((state) => state.camera.view);
  const hasBody = useSpatial((state) => watchedBodies(state).length > 0);
  const hasObserver = useWorld((state) => viewpointOf(state) !== undefined);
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

function startDrawing(renderer: WebGLRenderer, elements: ViewElements, signal: AbortSignal): () => void {
  const theatre = new Theatre(renderer, elements);
  attachPointer(theatre, elements.viewport, signal);
  const stops = [useWorld, useSpatial, useTheme, useCamera].map((store) => store.subscribe(() => theatre.invalidate()));
  theatre.invalidate();
  return () => {
    for (const stop of stops) stop();
    theatre.dispose();
  };
}

function Viewport({ onUnavailable }: { onUnavailable(): void }): ReactNode {
  const isInside = useCamera((state) => state.camera.view === 'eyes');
  const hasInset = useWorld((state) => viewpointOf(state) !== undefined) && !isInside;
  return <WebGlView {...{ startDrawing, hasInset, onUnavailable }} onInsetClick={() => showView('eyes')} />;
}
