import { Focus, Radar } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { type Surface, useSpatial } from '../../run/map/store';
import { useWorld } from '../../run/store';
import { useTheme } from '../../shell/theme/theme';
import { IconButton } from '../../shell/ui/kit';
import { pixelOf } from '../../shell/ui/pointer';
import { cursorAt, teleportObserver } from './drawing/gestures';
import { MapPainter } from './map-painter';
import { WorldFrame } from './map-tools';

/** `children` are more buttons for its toolbar. */
export function RunningMap({ surface, children }: { surface: Surface; children?: ReactNode }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const labels = useRef<HTMLDivElement>(null);
  const [painter, setPainter] = useState<MapPainter>();

  useEffect(() => {
    if (!canvas.current || !labels.current) return;
    const made = new MapPainter(canvas.current, labels.current, surface);
    const stops = [useWorld, useSpatial, useTheme].map((store) => store.subscribe(() => made.sheet.invalidate()));
    setPainter(made);
    return () => {
      for (const stop of stops) stop();
      made.sheet.dispose();
    };
  }, [surface]);

  const tools = (
    <>
      <IconButton icon={Focus} label="Frame the world" onClick={() => painter?.frame('world')} />
      <IconButton icon={Radar} label="Go with the observer" onClick={() => painter?.frame('observer')} />
      {children}
    </>
  );
  return (
    <WorldFrame surface={surface} tools={tools}>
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
    </WorldFrame>
  );
}
