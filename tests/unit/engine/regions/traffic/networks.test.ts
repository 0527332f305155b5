import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { diagnosticText } from '../../../../../src-main/engine/pddl/diagnostic';
import { loadAs } from '../../../../../src-main/engine/regions/map-kinds/load';
import { trafficKind } from '../../../../../src-main/engine/regions/traffic/kind';
import { readProjectSource } from '../../../../../src-main/files/project-folder';
import { loadTraffic, trafficOf } from '../../../support/traffic';
import { carsOf, EVERYTHING, runFor, start } from './cities';
import { faultsOfRun, OBSERVERS } from './faults';
import { faultsOfFlow } from './flow-faults';

const textOf = (path: string) => readFileSync(`tests/fixtures/cases/${path}`, 'utf8');
const settingsOf = (folder: string) => JSON.parse(textOf(`${folder}/alibi.json`));
const BUS_LANE = textOf('bus-lane/a.net.xml');
const waitOf = (settings: object) => runFor(start(trafficOf(settings)), 1200).outcome().counters['mean wait'];

describe('short roads', () => {
  const street = settingsOf('short-roads');

  it('that make one street are driven as that street', () => {
    expect(waitOf(street) / waitOf(settingsOf('short-roads/uncut'))).toBeCloseTo(1, 1);
  });

  it('between real junctions do not merge into one long junction', () => {
    const sides = Array.from({ length: 19 }, (_, at) => at + 1).filter((at) => at % 5 > 0);
    const junctions = Object.fromEntries(sides.map((at) => [`s${at}`, [100 + 12 * at, 160]]));
    const roads = sides.map((at) => ({ from: `m${at}`, to: `s${at}` }));
    const comb = { ...street, junctions: { ...street.junctions, ...junctions }, roads: [...street.roads, ...roads] };
    const scenario = trafficOf(comb);
    expect(scenario.town.map.junctionCount).toBe(42);
    const { faults, simulation } = faultsOfFlow(scenario, () => EVERYTHING, 1, 200);
    expect([faults, simulation.outcome().counters['mean wait'] < 10]).toEqual([[], true]);
  });

  it('in a ring of bends make one road', () => {
    const corners = Array.from({ length: 40 }, (_, at) => [60 * Math.cos(at / 6.366), 60 * Math.sin(at / 6.366)]);
    const roads = corners.map((_, at) => ({ from: `${at}`, to: `${(at + 1) % 40}` }));
    const scenario = trafficOf({ cars: 8, junctions: { ...corners }, roads });
    expect([scenario.town.map.roadCount, waitOf(scenario.settings) < 2]).toEqual([1, true]);
  });
});

describe('an edge whose shape runs past its junction', () => {
  const files = { 'city.net.xml': textOf('edge-shape/city.net.xml') };

  it('ends where its lane does, and no cars overlap', () => {
    const scenario = trafficOf(settingsOf('edge-shape'), files);
    expect(scenario.town.network.lanes[0].end[0] - scenario.town.map.junctionPoint(1)[0]).toBe(5);
    expect(faultsOfFlow(scenario, () => EVERYTHING, 1, 120).faults).toEqual([]);
  });

  it('does so among stop signs too', () => {
    const scenario = trafficOf({ ...settingsOf('edge-shape'), control: 'stop' }, files);
    expect(faultsOfRun(scenario, OBSERVERS.teleporting(scenario, 1), 1, 120)).toEqual([]);
  });
});

describe('a turn that only the bus lane has', () => {
  it.each([undefined, 'stop'])('is on no route, with the control %s', (control) => {
    const { diagnostics } = loadTraffic({ ...settingsOf('bus-lane'), control }, { 'a.net.xml': BUS_LANE });
    expect(diagnostics.at(-1).message).toBe('no car can drive to junction e and back');
  });

  it('is taken by no wandering car', () => {
    const simulation = start(trafficOf({ cars: 20, network: 'a.net.xml' }, { 'a.net.xml': BUS_LANE }));
    for (let look = 0; look < 20; look++) expect(carsOf(runFor(simulation, 10)).filter(({ x }) => x > 250)).toEqual([]);
  });
});

describe('a SUMO route file', () => {
  const load = (tags: string) =>
    loadTraffic({ network: 'a.net.xml', tripFile: 'a.rou.xml' }, { 'a.net.xml': BUS_LANE, 'a.rou.xml': tags });

  it('gives vehicles, trips and flows, and warns of what it leaves out', () => {
    const { scenario, diagnostics } = load(`<routes>
      <vType id="bus" vClass="bus"/>
      <route id="round" edges="ab bc cd da ab"/>
      <vehicle id="late" depart="0:01:00" route="round"/>
      <vehicle id="own" depart="3"><route edges="bc cd"/></vehicle>
      <trip id="trip" depart="1.5" from="cd" to="bc" via="da"/>
      <flow id="flow" begin="10" end="30" vehsPerHour="360" from="da" to="ab"/>
      <vehicle id="bus" type="bus" depart="0"><route edges="ab be"/></vehicle>
      <trip id="car" depart="0" from="ab" to="be"/>
    </routes>`);
    expect(diagnostics.map(diagnosticText)).toEqual([
      'a.rou.xml:8:7: warning: this is not a car, so it is left out',
      'a.rou.xml:9:7: warning: no car can drive this trip on the lanes that are open to cars, so it is left out',
    ]);
    expect(scenario.town.trips.map(({ name, depart }) => `${name} ${depart}`).join()).toBe(
      'trip 1.5,own 3,flow 10,flow 20,late 60',
    );
    const simulation = runFor(start(scenario), 130);
    expect(simulation.story(4).facts).toContainEqual(['Trip', 'late']);
    expect(runFor(simulation, 40).outcome().counters).toMatchObject({ 'trips finished': 5, 'junctions crossed': 10 });
  });

  it.each([
    ['<trip id="a" depart="0" from="ab" to="zz"/>', 'the network has no edge "zz"'],
    ['<trip id="a" depart="soon" from="ab" to="bc"/>', '"soon" is not a number'],
    ['<trip id="a" depart="0" fromTaz="1"/>', '"a" needs a route, or the edges "from" and "to"'],
    ['<vehicle id="a" depart="0" route="r"/>', 'there is no route "r" before this'],
    ['<flow id="a" from="ab" to="bc" period="0.001"/>', 'the file passes the limit of 1,000,000 trips'],
  ])('is refused at the place of a fault: %#', (tag, cause) => {
    expect(load(`<routes>\n${tag}</routes>`).diagnostics.map(diagnosticText)).toEqual([
      `a.rou.xml:2:1: error: ${cause}`,
    ]);
  });
});

describe('a SUMO network', () => {
  it('opens packed from a folder, and says so if it is cut short', () => {
    const folder = mkdtempSync(join(tmpdir(), 'alibi-gz-'));
    const load = (bytes: Uint8Array) => {
      writeFileSync(join(folder, 'a.net.xml.gz'), bytes);
      return loadAs(trafficKind, readProjectSource(folder).source);
    };
    try {
      writeFileSync(
        join(folder, 'alibi.json'),
        '{ "format": 1, "kind": "traffic", "cars": 5, "network": "a.net.xml.gz" }',
      );
      const plain = trafficOf({ cars: 5, network: 'a.net.xml' }, { 'a.net.xml': BUS_LANE });
      expect(start(load(gzipSync(BUS_LANE)).scenario).frame()).toEqual(start(plain).frame());
      expect(load(gzipSync(BUS_LANE).subarray(0, 600)).diagnostics[0].message).toContain('cannot be unpacked');
    } finally {
      rmSync(folder, { recursive: true });
    }
  });

  it('keeps its right of way and its lights', () => {
    const turnsOf = (net: string) => {
      const { network } = trafficOf({ network: 'a.net.xml' }, { 'a.net.xml': net }).town;
      const into = network.lanes.find(({ arrivals }) => arrivals.length === 2).arrivals;
      return { programs: network.programs, minor: into[0], major: into[1] };
    };
    const { minor, major } = turnsOf(BUS_LANE);
    expect([minor.approach, minor.givesWayTo[0] === major, major.givesWayTo.length]).toEqual(['look', true, 0]);
    const lit = BUS_LANE.replace('via=":c_1_0"', '$& tl="c" linkIndex="1"').replace(
      '<junction id="a"',
      '<tlLogic id="c" type="actuated"><phase duration="30" minDur="5" state="Gu"/><phase duration="9" state="rg"/></tlLogic>$&',
    );
    expect(turnsOf(lit).programs[0].phases).toEqual([
      { state: 'Gr', least: 5, most: 30 },
      { state: 'rg', least: 9, most: 9 },
    ]);
    expect(turnsOf(lit).minor).toMatchObject({ light: 0, signal: 1 });
  });

  it('with lanes, lights and crossings, as netgenerate writes it, is driven without a fault', ({ skip }) => {
    if (spawnSync('netgenerate', ['--version']).error) skip('SUMO is not installed');
    const options =
      '--grid --grid.number 3 --grid.attach-length 60 -L 2 --turn-lanes 1 --sidewalks.guess --crossings.guess --tls.guess --tls.default-type actuated -o stdout';
    const net = execFileSync('netgenerate', options.split(' '), { encoding: 'utf8', stdio: 'pipe' });
    const settings = { cars: 50, network: 'a.net.xml', frameRate: 10, throughTraffic: { carsPerHour: 1500 } };
    const scenario = trafficOf(settings, { 'a.net.xml': net.replace(/Success\.\s*$/, '') });
    const { faults, simulation } = faultsOfFlow(scenario, OBSERVERS.teleporting(scenario, 1), 1, 150);
    expect([faults, scenario.town.signals.length > 0]).toEqual([[], true]);
    expect(simulation.outcome().counters['trips finished']).toBeGreaterThan(15);
  });
});
