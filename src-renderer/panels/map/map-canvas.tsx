import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { Camera } from '../../run/camera';
import { type Surface, useMapUi } from '../../run/map/store';
import { useWorld } from '../../run/store';
import { useTheme } from '../../shell/theme/theme';
import { pixelOf } from '../../shell/ui/pointer';
import { cursorAt, teleportObserver } from './drawing/gestures';
import { MapPainter } from './map-painter';

/** The running world from above. It goes with the observer in the overview, and otherwise frames the world. */
export function MapCanvas({ surface, camera }: { surface: Surface; camera: Camera }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const labels = useRef<HTMLDivElement>(null);
  const [painter, setPainter] = useState<MapPainter>();

  useEffect(() => {
    if (!canvas.current || !labels.current) return;
    const made = new MapPainter(canvas.current, labels.current, surface);
    const stops = [useWorld, useMapUi, useTheme].map((store) => store.subscribe(() => made.panZoom.invalidate()));
    setPainter(made);
    return () => {
      for (const stop of stops) stop();
      made.panZoom.dispose();
    };
  }, [surface]);
  useEffect(() => painter?.frame(camera.view === 'overview' ? 'observer' : 'world'), [painter, camera]);

  return (
    <div className="preview-viewport">
      <canvas
        ref={canvas}
        onPointerMove={({ nativeEvent, currentTarget, buttons }) => {
          if (painter && buttons === 0)
            currentTarget.style.cursor = cursorAt(painter.projection, pixelOf(nativeEvent, currentTarget));
        }}
        onDoubleClick={({ nativeEvent, currentTarget }) =>
          painter && teleportObserver(nativeEvent, painter.projection, currentTarget)
        }
      />
      <div ref={labels} className="preview-labels spatial-passive" />
    </div>
  );
}
