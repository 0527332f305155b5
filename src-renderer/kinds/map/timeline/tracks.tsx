import {
  type MouseEvent,
  type PointerEvent,
  type ReactNode,
  useEffect,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
  type WheelEvent,
} from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { Layout } from '../../../../src-main/engine/regions/map/views';
import type { RunView } from '../../../../src-main/engine/studio/old-map-session/views';
import { readPalette } from '../../../panels/timeline/palette';
import { timelineKeys } from '../../../panels/timeline/time-axis';
import { seek, step, togglePlay } from '../../../run/map/playback';
import { selectBody, useSpatial, watchedBodies } from '../../../run/map/store';
import { nameOf } from '../../../run/map/wording';
import { useWorld } from '../../../run/store';
import { levelCss, tokenColour, useTheme } from '../../../shell/theme/theme';
import { ON_THE_PROCESSOR } from '../../../shell/ui/canvas';
import { useSize } from '../../../shell/ui/size';
import { RULER_HEIGHT } from '../../planning/timeline/geometry';
import { LANE_HEIGHT, paintChart } from './paint';
import { followPlayhead, panBy, TIME_AXIS, useTimeWindow, wholeRun, zoomBy } from './store';

const GUTTER = 138;
const ROW_HEIGHT = { least: 18, most: 56 };

const [stepForward, stepBack] = [() => step(1), () => step(-1)];
const onKeyDown = timelineKeys(
  TIME_AXIS,
  { togglePlay, stepForward, stepBack, seek },
  { ArrowRight: stepForward, ArrowLeft: stepBack, Escape: () => selectBody(undefined) },
);

/** Time runs to the right through the ruler, the bodies at each level, and a lane for each watched body. */
export function Tracks({ layout, view }: { layout: Layout; view: RunView }): ReactNode {
  const body = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [width, height] = useSize(body);
  const [scrollTop, setScrollTop] = useState(0);
  const lanes = useSpatial(useShallow(watchedBodies));
  const selected = useSpatial((state) => state.selected);
  const playhead = useWorld((state) => state.target) ?? view.time;
  const theme = useTheme((state) => state.theme);
  const palette = useMemo(
    () => ({ ...readPalette(layout.levels.length), future: tokenColour('--bg-sunken') }),
    [layout, theme],
  );
  /** While the designer scrubs, the axis stands still. */
  const [held, setHeld] = useState<ReturnType<typeof wholeRun>>();
  const { from, seconds } = useTimeWindow((state) => state.window) ?? held ?? wholeRun(view.end);
  const scale = Math.max(1, width - GUTTER) / seconds;
  const room = height - RULER_HEIGHT - Math.max(1, lanes.length) * LANE_HEIGHT - 4;
  const rowHeight = Math.max(ROW_HEIGHT.least, Math.min(ROW_HEIGHT.most, Math.floor(room / layout.levels.length)));
  const lanesTop = RULER_HEIGHT + rowHeight * layout.levels.length + 1;

  useEffect(followPlayhead, [view.time]);
  useLayoutEffect(() => {
    const pen = canvas.current?.getContext('2d', ON_THE_PROCESSOR);
    if (!pen) return;
    pen.reset();
    pen.scale(devicePixelRatio, devicePixelRatio);
    paintChart(pen, {
      gutter: GUTTER,
      from,
      scale,
      width,
      height,
      rowHeight,
      lanesTop,
      scrollTop,
      palette,
      view,
      lanes,
    });
  });

  const shareOf = ({ clientX, currentTarget }: MouseEvent): number =>
    (clientX - currentTarget.getBoundingClientRect().left - GUTTER) / (width - GUTTER);
  const timeOf = (event: MouseEvent): number => from + Math.max(0, Math.min(1, shareOf(event))) * seconds;
  const startScrub = (event: PointerEvent): void => {
    if (event.button !== 0 || shareOf(event) < 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    setHeld({ from, seconds });
    seek(timeOf(event));
  };
  const scrub = (event: PointerEvent<HTMLElement>): void => {
    const time = timeOf(event);
    event.currentTarget.title = view.orders.findLast((order) => Math.abs(order.time - time) * scale < 5)?.text ?? '';
    if (event.currentTarget.hasPointerCapture(event.pointerId)) seek(time);
  };
  const onWheel = (event: WheelEvent): void => {
    if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) panBy((event.deltaX + event.deltaY) / width);
    else zoomBy(Math.exp(-event.deltaY / 400), Math.max(0, shareOf(event)));
  };
  const describe = (event: MouseEvent<HTMLElement>, id: number): void => {
    const time = timeOf(event);
    event.currentTarget.title =
      view.stories.get(id)?.episodes.find(({ start, end }) => start <= time && time < end)?.text ?? '';
  };
  const x = (playhead - from) * scale;

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it is worked by its own keys
    <div ref={body} className="timeline" role="application" aria-label="The run" tabIndex={0} onKeyDown={onKeyDown}>
      <canvas ref={canvas} width={width * devicePixelRatio} height={height * devicePixelRatio} />
      <div
        className="timeline-scrub"
        style={{ height: lanesTop }}
        onPointerDown={startScrub}
        onPointerMove={scrub}
        onLostPointerCapture={() => setHeld(undefined)}
        onWheel={onWheel}
      />
      <div className="timeline-names" style={{ width: GUTTER }}>
        <div style={{ height: RULER_HEIGHT }} />
        {layout.levels.map((name, index) => (
          <div
            key={name}
            style={{ height: rowHeight, color: levelCss(index + 1) }}
            title={`The ${layout.noun[1]} at level ${index + 1}`}
          >
            <span className="truncate">{name}</span>
            <small>{view.census[index]?.toLocaleString('en')}</small>
          </div>
        ))}
      </div>
      <div
        className="timeline-lanes"
        style={{ top: lanesTop }}
        onScroll={({ currentTarget }) => setScrollTop(currentTarget.scrollTop)}
      >
        {lanes.map((id) => (
          <div
            key={id}
            className="spatial-lane"
            style={{ height: LANE_HEIGHT }}
            onPointerMove={(event) => describe(event, id)}
          >
            <button
              type="button"
              className="timeline-agent truncate"
              style={{ width: GUTTER }}
              aria-pressed={id === selected}
              data-absent={!view.stories.has(id)}
              onClick={() => selectBody(id)}
            >
              {nameOf(id, view, layout)}
            </button>
          </div>
        ))}
      </div>
      {x >= 0 && x <= width - GUTTER && <div className="timeline-playhead" style={{ translate: `${GUTTER + x}px` }} />}
      {view.end === 0 ? (
        <p className="timeline-hint" style={{ left: GUTTER, top: RULER_HEIGHT }}>
          <span>Press Play (F5) to run the world, or click a time to run up to it.</span>
        </p>
      ) : (
        lanes.length === 0 && (
          <p className="spatial-no-lanes" style={{ left: GUTTER, top: lanesTop }}>
            Click a {layout.noun[0]} in the Preview or the Map to give it a lane.
          </p>
        )
      )}
    </div>
  );
}
