import { UNWATCHED } from '../../../src-main/engine/base/job';
import { meanOf } from '../../../src-main/engine/base/statistics';
import { viewpointOnPath } from '../../../src-main/engine/regions/map/observer-path';
import type { Mode } from '../../../src-main/engine/regions/region';
import type { TrafficScenario } from '../../../src-main/engine/regions/traffic/kind';
import { trafficOf } from '../../unit/support/traffic';
import type { Bench } from '../bench';
import { saveChart } from '../chart';
import { withTour } from './cities';

const SEEDS = 400;
const WAYPOINTS = ['A2', 'B2', 'C2', 'D2', 'E2', 'E3', 'E4', 'D4', 'C4', 'B4', 'A4'];
/** Dense enough that a third of the time goes on waiting for other cars. */
const CITY = {
  cars: 110,
  maze: { columns: 6, rows: 5, block: 80, loops: 0.8 },
  routes: [{ name: 'home', through: WAYPOINTS }],
  frameRate: 10,
  observer: { range: 100 },
};

/** Seconds from the first waypoint to each later one. */
function timesOf(scenario: TrafficScenario, seed: number, mode: Mode): number[] {
  const simulation = scenario.start({ seed, mode, job: UNWATCHED });
  for (;;) {
    for (let tick = 0; tick < 50; tick++)
      simulation.advance(viewpointOnPath(scenario.settings.observer, simulation.time));
    const [first, ...later] = simulation.outcome().samples['waypoints of home'];
    if (later.length >= WAYPOINTS.length - 1) return later.slice(0, WAYPOINTS.length - 1).map((time) => time - first);
  }
}

function deviationOf(values: number[]): number {
  const mean = meanOf(values);
  return Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / (values.length - 1));
}

/** Figure 5 of the paper. A seed gives both models the same start, so the interval is of paired differences. */
export function travelTimes(bench: Bench) {
  const scenario = trafficOf(CITY);
  const runs = Array.from({ length: SEEDS }, (_, seed) => {
    withTour(scenario, seed, 900);
    return (['full', 'adaptive'] as const).map((mode) => timesOf(scenario, seed, mode));
  });
  const rows = WAYPOINTS.slice(1).map((_, waypoint) => {
    const [full, proxy] = [0, 1].map((side) => runs.map((pair) => pair[side][waypoint]));
    const differences = proxy.map((time, seed) => (100 * (time - full[seed])) / meanOf(full));
    return { full, proxy, shift: meanOf(differences), margin: (1.96 * deviationOf(differences)) / Math.sqrt(SEEDS) };
  });
  const shown = (times: number[]) => `${meanOf(times).toFixed(1)} s (deviation ${deviationOf(times).toFixed(1)})`;
  for (const [at, { full, proxy, shift, margin }] of rows.entries()) {
    bench.note(
      `waypoint ${at + 1}: full ${shown(full)}, proxy ${shown(proxy)}: ${shift.toFixed(2)} ± ${margin.toFixed(2)}%`,
    );
  }
  const furthest = Math.max(...rows.map(({ shift, margin }) => Math.abs(shift) + margin));
  bench.figure(`travel times over ${SEEDS} seeds: the far end of the worst 95% interval`, furthest, { atMost: 1 }, '%');
  const ratios = rows.map(({ full, proxy }) => (deviationOf(proxy) / deviationOf(full)) ** 2);
  const worst = Math.max(...ratios.flatMap((ratio) => [ratio, 1 / ratio]));
  bench.figure('travel times: the larger variance over the smaller, at the worst waypoint', worst, { atMost: 1.2 });
  saveChart('traffic-travel-times', {
    title: 'Time along a fixed route, ± one standard deviation',
    x: { label: 'waypoint', ticks: [0, ...rows.map((_, at) => at + 1), rows.length + 1] },
    y: { label: 'seconds' },
    series: (['full', 'proxy'] as const).map((name, side) => ({
      name,
      style: 'dots',
      points: rows.map((row, at) => [at + 0.9 + 0.2 * side, meanOf(row[name]), deviationOf(row[name])]),
    })),
  });
}
