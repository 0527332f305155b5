import { type ReactNode, useEffect, useLayoutEffect, useMemo, useRef, useState } from 'react';
import type { WorldView } from '../../../src-main/engine/regions/planning/site/views';
import { ForgottenBand } from '../../kinds/planning/timeline/forgotten-band';
import { type Geometry, geometryOf, LEVEL_HEIGHT, RULER_HEIGHT } from '../../kinds/planning/timeline/geometry';
import { onWheel, scrubGestures } from '../../kinds/planning/timeline/gestures';
import { onTimelineKey } from '../../kinds/planning/timeline/keys';
import { LaneFilter } from '../../kinds/planning/timeline/lane-filter';
import { Lanes } from '../../kinds/planning/timeline/lanes';
import { Markers } from '../../kinds/planning/timeline/markers';
import { paint } from '../../kinds/planning/timeline/paint';
import type { Picture } from '../../kinds/planning/timeline/picture';
import { useShown } from '../../kinds/planning/timeline/shown-turns';
import { followPlayhead, useTimeline } from '../../kinds/planning/timeline/store';
import { TurnButtons } from '../../kinds/planning/timeline/turn-buttons';
import { useWorld } from '../../run/store';
import { levelCss, useTheme } from '../../shell/theme/theme';
import { useSize } from '../../shell/ui/size';
import { usePast } from '../past/store';
import { readPalette } from './palette';

const MOST_UNFILTERED_LANES = 12;

/** Time runs to the right through the ruler, the curve, the levels and the lanes. */
export function Tracks({ world }: { world: WorldView }): ReactNode {
  const body = useRef<HTMLDivElement>(null);
  const [width, height] = useSize(body);
  const [scrollTop, setScrollTop] = useState(0);
  const hasSites = useWorld((state) => state.status?.allSites !== undefined);
  const geometry = useMemo(
    () => geometryOf(width, height, world.levels.length, world.lanes, hasSites),
    [width, height, world, hasSites],
  );
  const { blocks, lanes, origin, isSample } = useShown(world, geometry, scrollTop);
  const isEmpty = useWorld(({ status, proposal }) => status?.turnCount === 0 && !proposal);
  const scale = useTimeline((state) => state.scale);
  const { gutter, levelsTop, lanesTop } = geometry;

  useEffect(() => {
    if (width <= gutter) return;
    useTimeline.setState({ width: width - gutter });
    followPlayhead();
  }, [width, gutter]);

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it is worked by its own keys
    <div ref={body} className="timeline" role="application" aria-label="Turns" tabIndex={0} onKeyDown={onTimelineKey}>
      <Painting {...{ geometry, world, blocks, lanes, scrollTop }} />
      <div className="timeline-scrub" style={{ height: levelsTop }} {...scrubGestures(geometry)} />
      <RowNames geometry={geometry} world={world} isSample={isSample} />
      <div
        className="timeline-levels"
        style={{ top: levelsTop, height: lanesTop - levelsTop, clipPath: `inset(0 0 0 ${gutter}px)` }}
        onWheel={(event) => onWheel(event, geometry, 'pan')}
      >
        <Scrolled origin={origin} gutter={gutter}>
          {!isSample && <TurnButtons blocks={blocks} origin={origin} scale={scale} />}
        </Scrolled>
      </div>
      <div className="timeline-markers" style={{ top: RULER_HEIGHT, clipPath: `inset(0 0 0 ${gutter}px)` }}>
        <Scrolled origin={origin} gutter={gutter}>
          {!isSample && <Markers blocks={blocks} origin={origin} scale={scale} />}
        </Scrolled>
      </div>
      <ForgottenBand geometry={geometry} />
      <Lanes {...{ geometry, lanes, scrollTop }} onScroll={setScrollTop} />
      <Playhead gutter={gutter} />
      {isEmpty && (
        <p className="timeline-hint" style={{ left: gutter, top: levelsTop }}>
          <span>Press Play (F5) to run the world, or step through it with F10.</span>
        </p>
      )}
    </div>
  );
}

function Painting(
  props: { geometry: Geometry } & Pick<Picture, 'world' | 'blocks' | 'lanes' | 'scrollTop'>,
): ReactNode {
  const { geometry, ...content } = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  const theme = useTheme((state) => state.theme);
  const { from, scale } = useTimeline();
  const selectedTurnId = useWorld((state) => state.selectedTurnId);
  const selectedObject = useWorld((state) => state.selectedObject);
  const proposedId = useWorld((state) => state.proposal?.turn.id);
  const time = useWorld((state) => state.proposal?.turn.end ?? state.status?.time ?? 0);
  const observability = useWorld((state) => state.status?.observation?.observability);
  const answers = usePast((state) => state.answered?.answers);
  const levelCount = content.world.levels.length;
  const palette = useMemo(() => readPalette(levelCount), [levelCount, theme]);

  useLayoutEffect(() => {
    const pen = canvas.current?.getContext('2d');
    if (!pen) return;
    const latest = observability === undefined ? undefined : { time, observability };
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    paint(pen, {
      ...geometry,
      ...content,
      palette,
      from,
      scale,
      latest,
      proposedId,
      selectedTurnId,
      selectedObject,
      answers,
    });
  });
  return <canvas ref={canvas} width={geometry.width * devicePixelRatio} height={geometry.height * devicePixelRatio} />;
}

function RowNames({
  geometry,
  world,
  isSample,
}: {
  geometry: Geometry;
  world: WorldView;
  isSample: boolean;
}): ReactNode {
  const running = useWorld((state) => state.status?.level);
  const hasSites = useWorld((state) => state.status?.allSites !== undefined);
  const isFiltered = useTimeline((state) => state.lanes.filter !== '');
  const hasFilter = hasSites || isFiltered || world.lanes.length > MOST_UNFILTERED_LANES;
  const sampled = isSample && <em title="Zoom in to see every turn and its alibi">Sampled</em>;
  return (
    <div className="timeline-names" style={{ width: geometry.gutter }}>
      <div style={{ height: RULER_HEIGHT }}>{hasFilter ? <LaneFilter hasSites={hasSites} /> : sampled}</div>
      <div style={{ height: geometry.levelsTop - RULER_HEIGHT }} title="Dashed lines mark where the levels begin">
        {(hasFilter && sampled) || 'Observability'}
      </div>
      {world.levels.map(({ number, observability }) => (
        <div
          key={number}
          style={{ height: LEVEL_HEIGHT, color: levelCss(number) }}
          data-running={number === running}
          title={`Runs from observability ${observability}. Solid turns ran; outlined ones are alibis.`}
        >
          Level {number}
          {number > 1 && <small>{observability}</small>}
        </div>
      ))}
    </div>
  );
}

/** Moves what is laid out from `origin` with the view, without rendering it again. */
function Scrolled({ origin, gutter, children }: { origin: number; gutter: number; children: ReactNode }): ReactNode {
  const x = useTimeline(({ from, scale }) => Math.round(gutter + (origin - from) * scale));
  return <div style={{ translate: `${x}px` }}>{children}</div>;
}

function Playhead({ gutter }: { gutter: number }): ReactNode {
  const { from, scale, width } = useTimeline();
  const x = (useWorld((state) => state.time) - from) * scale;
  return x >= 0 && x <= width && <div className="timeline-playhead" style={{ translate: `${gutter + x}px` }} />;
}
