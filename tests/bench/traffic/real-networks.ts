import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { CLOCKS } from '../../../src-main/cli/process/processor-clock';
import { UNWATCHED } from '../../../src-main/engine/base/job';
import { Random } from '../../../src-main/engine/base/random';
import { viewpointOnPath } from '../../../src-main/engine/regions/map/observer-path';
import { tourOf, trafficOf } from '../../unit/support/traffic';
import type { Bench } from '../bench';

/** SUMO's default car. Its drivers also dawdle and differ in speed, which ours do not. */
export const SUMO_CAR = { length: 5, gap: 2.5, topSpeed: 55, acceleration: 2.6, braking: 4.5, headway: 1 };
/** Cars start for this many seconds, at this many an hour for each kilometre of lane, but no more than `MOST_TRIPS`. */
const SECONDS = 1800;
const DENSITY = Number(process.env.SUMO_DENSITY ?? 20);
const MOST_TRIPS = 1500;
const LAST_ARRIVAL = 3 * SECONDS;
const QUIET = ['--no-step-log', '--no-warnings', '--xml-validation', 'never', '--xml-validation.net', 'never'];

/** Trips between random edges among those that a car can both reach and leave. */
function tripsOn({ network, map }): string {
  const links = [...network.links.values()].filter(({ exits }) => exits.some((lane) => lane.isOnCircuit));
  const metres = links.reduce((sum, { entries }) => sum + entries.length * entries[0].storage, 0);
  const count = Math.min(Math.round((DENSITY * metres * SECONDS) / 3.6e6), MOST_TRIPS);
  const random = new Random(1);
  const edge = () => map.plan.edgeOfLink.get(map.plannedLink(links[random.below(links.length)].id)).id;
  const trips = Array.from(
    { length: count },
    (_, at) => `<trip id="${at}" depart="${((at * SECONDS) / count).toFixed(1)}" from="${edge()}" to="${edge()}"/>`,
  );
  return `<routes>\n${trips.join('\n')}\n</routes>`;
}

/** Has SUMO's router choose the routes, and SUMO drive them. A trip's time includes the wait to start, as ours does. */
export function bySumo(net: string) {
  const folder = mkdtempSync(join(tmpdir(), 'alibi-sumo-'));
  const run = (program: string, options: string) =>
    execFileSync(program, ['-n', 'a.net.xml', ...options.split(' '), ...QUIET], { cwd: folder, stdio: 'pipe' });
  try {
    const { town } = trafficOf({ network: 'a.net.xml', largestPiece: true }, { 'a.net.xml': net });
    writeFileSync(join(folder, 'a.net.xml'), net);
    writeFileSync(join(folder, 'a.trips.xml'), tripsOn(town));
    run('duarouter', '-r a.trips.xml -o a.rou.xml --ignore-errors');
    run('sumo', `-r a.rou.xml --tripinfo-output times.xml --end ${LAST_ARRIVAL}`);
    const arrivals = [
      ...readFileSync(join(folder, 'times.xml'), 'utf8').matchAll(/departDelay="(.*?)".* duration="(.*?)"/g),
    ];
    const total = arrivals.reduce((sum, [, delay, duration]) => sum + Number(delay) + Number(duration), 0);
    return {
      routes: readFileSync(join(folder, 'a.rou.xml'), 'utf8'),
      trips: arrivals.length,
      mean: total / arrivals.length,
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function byUs(scenario, mode: 'full' | 'adaptive') {
  const observer = { ...scenario.settings.observer, path: tourOf(scenario, 1, LAST_ARRIVAL) };
  const { frameRate } = scenario.settings;
  const views = Array.from({ length: LAST_ARRIVAL * frameRate }, (_, tick) =>
    viewpointOnPath(observer, tick / frameRate),
  );
  const start = CLOCKS.processorTime();
  const simulation = scenario.start({ seed: 1, mode, job: UNWATCHED });
  while (simulation.time < SECONDS || (simulation.time < LAST_ARRIVAL && simulation.flow.cars.size > 0)) {
    simulation.advance(views[Math.round(simulation.time * frameRate)]);
  }
  return { ...simulation.outcome(), milliseconds: CLOCKS.processorTime() - start };
}

/** Compares trip times with SUMO's, on each network in the folder that `SUMO_NETWORKS` names. */
export function realNetworks(bench: Bench) {
  const folder = process.env.SUMO_NETWORKS;
  const files =
    folder && existsSync(folder) ? readdirSync(folder).filter((file) => /\.net\.xml(\.gz)?$/.test(file)) : [];
  if (files.length === 0) return bench.skip('trips on real networks', 'SUMO_NETWORKS names no folder of networks');
  if (['sumo', 'duarouter'].some((program) => spawnSync(program, ['--version']).error)) {
    return bench.skip('trips on real networks', 'SUMO is not installed');
  }
  for (const file of files) {
    const bytes = readFileSync(join(folder, file));
    const net = (file.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString();
    let sumo: ReturnType<typeof bySumo>;
    try {
      sumo = bySumo(net);
    } catch (error) {
      if (!error.stderr) throw error;
      bench.skip(file, `SUMO fails on it: ${String(error.stderr).trim()}`);
      continue;
    }
    const settings = { network: 'a.net.xml', tripFile: 'a.rou.xml', largestPiece: true, car: SUMO_CAR };
    const scenario = trafficOf(settings, { 'a.net.xml': net, 'a.rou.xml': sumo.routes });
    // The first two runs warm up the code.
    const [, , full, proxy] = (['full', 'adaptive', 'full', 'adaptive'] as const).map((mode) => byUs(scenario, mode));
    const [ours, hidden] = [full, proxy].map(({ counters }) => counters['mean trip time']);
    bench.note(
      `${file}: ${sumo.trips} trips take ${sumo.mean.toFixed(1)} s in SUMO and ${ours.toFixed(1)} s here; ` +
        `${full.counters['gridlocks broken']} gridlocks; ${((100 * proxy.seen) / proxy.total).toFixed(1)}% seen`,
    );
    bench.figure(`${file}: trips finished`, full.counters['trips finished'], { atLeast: sumo.trips });
    bench.figure(`${file}: trip time against SUMO`, 100 * Math.abs(ours / sumo.mean - 1), { atMost: 20 }, '%');
    bench.figure(`${file}: the proxy against full detail`, 100 * Math.abs(hidden / ours - 1), { atMost: 3 }, '%');
    bench.figure(`${file}: speed-up`, full.milliseconds / proxy.milliseconds, undefined, 'times');
  }
}
