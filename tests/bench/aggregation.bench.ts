import { CLOCKS } from '../../src-main/cli/process/processor-clock';
import { UNWATCHED } from '../../src-main/engine/base/job';
import { crowdKind } from '../../src-main/engine/regions/crowd/kind';
import { WALL } from '../../src-main/engine/regions/crowd/maps/grid';
import type { CrowdScenario } from '../../src-main/engine/regions/crowd/scenario';
import { MapDefinition } from '../../src-main/engine/regions/map/map-definition';
import { viewpointOnPath } from '../../src-main/engine/regions/map/observer-path';
import { ViewCone } from '../../src-main/engine/regions/map/view-cone';
import { loadAs } from '../../src-main/engine/regions/map-kinds/load';
import { compareModes } from '../../src-main/engine/tools/compare/compare-modes';
import { OWN_MEASURE } from '../../src-main/engine/tools/compare/measures';
import { POPULATION, withNumbers } from '../../src-main/engine/tools/compare/numeric-settings';
import { readProjectSource } from '../../src-main/files/project-folder';
import { type Bench, ROOT } from './bench';

const STATION = { seconds: 180, seeds: 10 };
const CITY = { seconds: 40, seeds: 1 };
const POPULATIONS = [1000, 500, 300, 100];
/** Set to `subway-2` for the second station. */
const EXAMPLE = process.env.BENCH_STATION ?? 'subway';

function example(name: string, population: number): CrowdScenario {
  const { source } = readProjectSource(`${ROOT}/resources/examples/${name}`);
  const { settings } = loadAs(crowdKind, source).scenario as CrowdScenario;
  const changed = withNumbers(source, settings, [{ name: POPULATION, value: population }]);
  return loadAs(crowdKind, changed).scenario as CrowdScenario;
}

/** The mean share of the cells without walls that lie in the observer's view. */
function floorInView({ model: { grid, settings } }: CrowdScenario, seconds: number): number {
  const floor = [...grid.cells.keys()].filter((cell) => grid.cells[cell] !== WALL);
  const metres = (cells: number): number => (Math.floor(cells) + 0.5) * settings.cellSize;
  let seen = 0;
  for (let time = 0; time < seconds; time++) {
    const viewpoint = viewpointOnPath(settings.observer, time);
    const cone = viewpoint && new ViewCone(viewpoint);
    seen += floor.filter((cell) => cone?.touches(metres(cell % grid.columns), metres(cell / grid.columns))).length;
  }
  return seen / seconds / floor.length;
}

function percent(share: number | null): string {
  return `${(100 * (share ?? Number.NaN)).toFixed(1)}%`;
}

export function run(bench: Bench): void {
  bench.figure(
    'station: floor in view',
    100 * floorInView(example(EXAMPLE, 100), STATION.seconds),
    { atLeast: 10 },
    '%',
  );
  for (const population of POPULATIONS) {
    const result = compareModes(new MapDefinition(example(EXAMPLE, population)), {
      ...STATION,
      ...CLOCKS,
      job: UNWATCHED,
    });
    const { saved, seen, overhead, measures } = result;
    const [{ error, signedError, noise }] = measures.filter(({ name }) => name === OWN_MEASURE);
    bench.figure(`station of ${population}: CPU saved`, 100 * saved, { atLeast: 70 }, '%');
    const allowed = Math.floor(10_000 * Math.max(0.08, 1.5 * noise)) / 100;
    bench.figure(`station of ${population}: absolute dissimilarity`, 100 * error, { atMost: allowed }, '%');
    bench.note(
      `signed ${percent(signedError)}, noise ${percent(noise)}, people in view ${percent(seen)}, own cost ${percent(overhead)}`,
    );
  }
  const city = compareModes(new MapDefinition(example('city', 10_000)), { ...CITY, ...CLOCKS, job: UNWATCHED });
  bench.figure('city of 10,000: CPU saved', 100 * city.saved, { atLeast: 85 }, '%');
  bench.note(`people in view ${percent(city.seen)}, own cost ${percent(city.overhead)}`);
}
