import { useShallow } from 'zustand/react/shallow';
import { RULER_HEIGHT } from '../../../panels/timeline/geometry';
import type { Room, TimelineKind, Tracks } from '../../../panels/timeline/kind';
import { LaneName } from '../../../panels/timeline/lane-list';
import { useTimeAxis } from '../../../panels/timeline/time-axis';
import { selectBody, useMapUi, watchedBodies } from '../../../run/map/store';
import { nameOf, populationText } from '../../../run/map/wording';
import { stepBack, stepForward } from '../../../run/playback';
import { restart } from '../../../run/run';
import { useWorld } from '../../../run/store';
import { clockText } from '../../../run/wording';
import { PAINT_ON_CPU } from '../../../shell/ui/canvas';
import { Select } from '../../../shell/ui/inputs';
import { LANE_HEIGHT, paint, paintFuture } from './paint';

const GUTTER = 138;
const ROW_HEIGHT = { least: 18, most: 56 };
/** The timeline shows this many seconds at first, and twice as many whenever the run is about to outgrow it. */
const FIRST_SECONDS = 30;
/** The pointer finds an order's dot within this many pixels. */
const ORDER_REACH = 5;
const MODES = [
  { value: 'adaptive', label: 'By observer' },
  { value: 'full', label: 'Full detail' },
] as const;

export default {
  label: 'The run',
  zoom: { wholeSeconds, scaleLimits: (width) => [width / wholeSeconds() / 16, width] },
  keys: { ArrowRight: stepForward, ArrowLeft: stepBack, Escape: () => selectBody(undefined) },
  useTracks,
  useClock() {
    const map = useWorld((state) => state.map);
    const view = useWorld((state) => state.mapView);
    if (!map || !view) return { time: '', detail: '' };
    const decimals = Number.isInteger(map.tickSeconds * 10) ? 1 : 2;
    return { time: clockText(view.time, decimals), detail: populationText(view, map.layout) };
  },
  LevelControls() {
    const mode = useWorld((state) => state.map?.mode ?? 'adaptive');
    return (
      <Select
        label="What decides the level"
        value={mode}
        options={MODES}
        onChange={(next) => restart(undefined, next)}
      />
    );
  },
  canvasSettings: PAINT_ON_CPU,
} satisfies TimelineKind;

function wholeSeconds(): number {
  const doublings = Math.ceil(Math.log2(useWorld.getState().end / 0.95 / FIRST_SECONDS));
  return FIRST_SECONDS * 2 ** Math.max(0, doublings);
}

/** A row for each level with the number of its bodies, and a lane for each watched body. */
function useTracks({ height, scrollTop }: Room): Tracks {
  const layout = useWorld((state) => state.map?.layout);
  const view = useWorld((state) => state.mapView);
  const end = useWorld((state) => state.end);
  const lanes = useMapUi(useShallow(watchedBodies));
  const selected = useMapUi((state) => state.selected);
  const { levels = [], noun = [] } = layout ?? {};
  const spare = height - RULER_HEIGHT - Math.max(1, lanes.length) * LANE_HEIGHT - 4;
  const rowHeight = Math.max(
    ROW_HEIGHT.least,
    Math.min(ROW_HEIGHT.most, Math.floor(spare / Math.max(1, levels.length))),
  );
  const lanesTop = RULER_HEIGHT + rowHeight * levels.length + 1;
  return {
    gutter: GUTTER,
    lanesTop,
    laneHeight: LANE_HEIGHT,
    laneCount: lanes.length,
    scrubHeight: lanesTop,
    summaryRows: levels.map((name, index) => ({
      name: (
        <>
          <span className="truncate">{name}</span>
          <small>{view?.census[index]?.toLocaleString('en')}</small>
        </>
      ),
      height: rowHeight,
      title: `The ${noun[1]} at level ${index + 1}`,
      level: index + 1,
    })),
    laneName(lane) {
      const body = lanes[lane];
      return (
        <LaneName isSelected={body === selected} isAbsent={!view?.stories.has(body)} onClick={() => selectBody(body)}>
          {view && layout && nameOf(body, view, layout)}
        </LaneName>
      );
    },
    noLanesText: end > 0 ? `Click a ${noun[0]} in the Preview or the Map to give it a lane.` : undefined,
    reveal: { lane: lanes.indexOf(selected ?? -1), name: selected?.toString() },
    hint: end === 0 ? 'Press Play (F5) to run the world, or click a time to run up to it.' : undefined,
    paintBackground: (pen, chart) => paintFuture(pen, chart, end),
    paint: (pen, chart) => view && paint(pen, { ...chart, rowHeight, lanesTop, scrollTop, view, lanes }),
    describe({ time, lane }) {
      const reach = ORDER_REACH / useTimeAxis.getState().scale;
      if (lane === undefined) return view?.orders.findLast((order) => Math.abs(order.time - time) < reach)?.text;
      const episodes = view?.stories.get(lanes[Math.floor(lane)])?.episodes;
      return episodes?.find((episode) => episode.start <= time && time < episode.end)?.text;
    },
  };
}
