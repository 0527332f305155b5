import { ChartNoAxesGantt } from 'lucide-react';
import { type ReactNode, useLayoutEffect, useMemo, useReducer, useRef, useState } from 'react';
import { NoWorld } from '../../run/no-world';
import { useWorld } from '../../run/store';
import type { PanelProps } from '../../shell/frame/panels';
import { levelCss, useTheme } from '../../shell/theme/theme';
import { useSize } from '../../shell/ui/size';
import { readPalette } from './chart';
import { RULER_HEIGHT } from './geometry';
import { onKeyDown, onWheel, scrubGestures } from './input';
import type { Room, TimelineKind, Tracks } from './kind';
import { LaneList } from './lane-list';
import { paintRuler } from './ruler';
import { trackRun, useTimeAxis } from './time-axis';
import { TimelineToolbar } from './toolbar';
import './timeline.css';

export default function TimelinePanel({ visible, kind }: PanelProps & { kind: TimelineKind }): ReactNode {
  if (!useWorld((state) => state.run !== undefined)) return <NoWorld icon={ChartNoAxesGantt} />;
  if (!visible) return null;
  return (
    <div className="timeline-panel">
      <TimelineToolbar kind={kind} />
      <TrackArea kind={kind} />
      {kind.Footer && <kind.Footer />}
    </div>
  );
}

/** Time runs to the right through the ruler, the summary rows and the lanes. */
function TrackArea({ kind }: { kind: TimelineKind }): ReactNode {
  const area = useRef<HTMLDivElement>(null);
  const [width, height] = useSize(area);
  const [scrollTop, setScrollTop] = useState(0);
  const room = { width, height, scrollTop };
  const tracks = kind.useTracks(room);
  const { gutter } = tracks;

  useLayoutEffect(() => (width > gutter ? trackRun(kind.zoom, width - gutter) : undefined), [kind, width, gutter]);

  return (
    <div
      ref={area}
      className="timeline"
      role="application"
      aria-label={kind.label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it is worked by its own keys
      tabIndex={0}
      onKeyDown={(event) => onKeyDown(event, kind)}
      onWheel={(event) => onWheel(event, tracks)}
    >
      <Canvas tracks={tracks} room={room} settings={kind.canvasSettings} />
      <div className="timeline-scrub" style={{ height: tracks.scrubHeight }} {...scrubGestures(tracks)} />
      <RowNames tracks={tracks} />
      {tracks.overlay}
      <LaneList tracks={tracks} room={room} onScroll={setScrollTop} />
      <Playhead gutter={gutter} />
      {tracks.hint && (
        <p className="timeline-hint" style={{ left: gutter, bottom: height - tracks.lanesTop }}>
          <span>{tracks.hint}</span>
        </p>
      )}
    </div>
  );
}

interface CanvasProps {
  tracks: Tracks;
  room: Room;
  settings?: CanvasRenderingContext2DSettings;
}

/** Repaints by itself when the axis moves, so that scrolling in time does not render the lanes again. */
function Canvas({ tracks, room: { width, height }, settings }: CanvasProps): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { from, scale } = useTimeAxis();
  const theme = useTheme((state) => state.theme);
  const palette = useMemo(readPalette, [theme]);
  const [, repaint] = useReducer((count: number) => count + 1, 0);

  // A canvas loses its picture with its context, as when the graphics run short of memory during a resize.
  useLayoutEffect(() => {
    const element = canvas.current;
    element?.addEventListener('contextrestored', repaint);
    return () => element?.removeEventListener('contextrestored', repaint);
  }, []);
  useLayoutEffect(() => {
    const pen = canvas.current?.getContext('2d', settings);
    if (!pen) return;
    const chart = { width, height, gutter: tracks.gutter, from, scale, palette };
    pen.reset();
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.rect(chart.gutter, 0, width, height);
    pen.clip();
    pen.font = '11px "Inter Variable", system-ui, sans-serif';
    pen.textBaseline = 'middle';
    tracks.paintBackground(pen, chart);
    paintRuler(pen, chart, tracks.clock);
    tracks.paint(pen, chart);
  });
  return (
    <canvas
      ref={canvas}
      width={width * devicePixelRatio}
      height={height * devicePixelRatio}
      style={{ width, height }}
    />
  );
}

function RowNames({ tracks: { gutter, corner, summaryRows } }: { tracks: Tracks }): ReactNode {
  return (
    <div className="timeline-names" style={{ width: gutter }}>
      <div style={{ height: RULER_HEIGHT }}>{corner}</div>
      {summaryRows.map(({ name, height, title, level, isRunning }) => (
        <div
          key={title}
          style={{ height, color: level ? levelCss(level) : undefined }}
          title={title}
          data-running={isRunning}
        >
          {name}
        </div>
      ))}
    </div>
  );
}

/** While a seek is under way, the playhead already stands at its target. */
function Playhead({ gutter }: { gutter: number }): ReactNode {
  const { from, scale, width } = useTimeAxis();
  const x = (useWorld(({ target, time }) => target ?? time) - from) * scale;
  return x >= 0 && x <= width && <div className="timeline-playhead" style={{ translate: `${gutter + x}px` }} />;
}
