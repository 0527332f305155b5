import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { Random } from '../../../../../src-main/engine/base/random';
import { diagnosticText } from '../../../../../src-main/engine/pddl/diagnostic';
import { viewpointOnPath } from '../../../../../src-main/engine/regions/map/observer-path';
import { MAX_SHAPE_POINTS } from '../../../../../src-main/engine/regions/traffic/city/sumo-net';
import { loadTraffic, trafficOf } from '../../../support/traffic';
import { carsOf, EVERYTHING, MAZE, runFor, start, TOWN } from './cities';

const NET = `<?xml version="1.0" encoding="UTF-8"?>
<!-- <configuration><output value="x"/></configuration> -->
<net version="1.9">
  <edge id=":b_0" function="internal"><lane id=":b_0_0" index="0" speed="5" length="9" shape="1,1 2,2"/></edge>
  <edge id="ab" from="a" to="b" name="Fish &amp; Chips">
    <lane id="ab_0" index="0" allow="pedestrian" speed="2.78"/>
    <lane id="ab_1" index="1" disallow="pedestrian tram" speed="8.33"><param key="k" value="v"/></lane>
    <lane id="ab_2" index="2" speed="8.33"/>
  </edge>
  <edge id="ba" from="b" to="a"><lane id="ba_0" index="0" speed="13.89"/></edge>
  <edge id="bc" from="b" to="c" spreadType="center" shape="100.00,0.00,3.5 130.00,50.00,3.5 100.00,100.00,0"><lane speed="13.89"/></edge>
  <edge id="ca" from="c" to="a"><lane id="ca_0" index="0" speed="13.89"/></edge>
  <edge id="rail" from="c" to="d"><lane id="rail_0" index="0" allow="rail" speed="40"/></edge>
  <junction id="a" type="priority" x="0.00" y="0.00"/>
  <junction id="b" type="traffic_light" x="100.00" y="0.00"><request index="0" response="0" foes="0"/></junction>
  <junction id="c" type="priority" x="100.00" y="100.00"/>
  <junction id="d" type="dead_end" x="0.00" y="100.00"/>
  <junction id=":b_1_0" type="internal" x="99" y="1"/>
  <connection from="ab" to="bc" fromLane="1" toLane="0" via=":b_0_0"/>
  <connection from=":b_0" to="bc" fromLane="0" toLane="0"/>
  <connection from="bc" to="ca" fromLane="0" toLane="0"/>
  <connection from="ca" to="ab" fromLane="0" toLane="1"/>
</net>
`;
const SUMO = { cars: 12, network: 'city.net.xml' };

function messages(settings: object, net?: string): string[] {
  return loadTraffic(settings, net === undefined ? {} : { 'city.net.xml': net }).diagnostics.map(diagnosticText);
}

/** The one diagnostic, with the line that it points at. */
function fault(settings: object) {
  const { diagnostics, text, scenario } = loadTraffic(settings);
  expect([diagnostics.length, scenario]).toEqual([1, undefined]);
  return {
    message: diagnostics[0].message,
    from: text
      .split('\n')
      .slice(diagnostics[0].line - 1)
      .join('')
      .replace(/\s/g, ''),
  };
}

describe('a city', () => {
  it.each([
    ['tests/fixtures/format-1/traffic', 30],
    ['resources/examples/traffic', 400],
    ['resources/examples/traffic-12800', 12_800],
  ])('%s opens without a warning, and its observer sees some of its cars', (folder, cars) => {
    const { scenario, diagnostics } = loadTraffic(JSON.parse(readFileSync(`${folder}/alibi.json`, 'utf8')));
    expect(diagnostics).toEqual([]);
    const [hidden, shown] = runFor(start(scenario), 5, viewpointOnPath(scenario.settings.observer, 0)).census();
    expect([hidden + shown, hidden > 0, shown > 0]).toEqual([cars, true, true]);
  });

  it('is a maze whose junctions are all joined, the same for one seed', () => {
    const roadsOf = (loops: number, seed: number) =>
      trafficOf({ cars: 0, maze: { columns: 7, rows: 5, loops, seed } }).town.map.plan.roads;
    expect([roadsOf(0, 1).length, roadsOf(1, 1).length]).toEqual([34, 58]);
    expect(roadsOf(0.5, 1)).toEqual(roadsOf(0.5, 1));
    expect(roadsOf(0, 1)).not.toEqual(roadsOf(0, 2));
  });

  it('in pieces is refused at a road of the smaller one, unless the largest is asked for', () => {
    const junctions = { ...TOWN.junctions, x: [0, 300], y: [90, 300] };
    const split = { ...TOWN, junctions, roads: [...TOWN.roads, { from: 'x', to: 'y' }] };
    expect(fault(split).message).toMatch(/^the network is in 2 pieces: road x–y is not joined .* High Street/);
    expect(fault(split).from).toMatch(/^{"from":"x"/);
    expect(messages({ ...split, largestPiece: true })).toEqual([]);
  });

  it('with more cars than fit says how many do', () => {
    const { message, from } = fault({ ...MAZE, cars: 5000 });
    expect(from).toMatch(/^"cars":5000/);
    const fit = Number(/^5,000 cars are more than fit: these roads take (\d+)/.exec(message)[1]);
    expect(carsOf(start(trafficOf({ ...MAZE, cars: fit }))).length).toBe(fit);
    expect(messages({ ...MAZE, cars: fit + 1 }).length).toBe(1);
  });

  it.each([
    [{ cars: 1 }, 'the city needs "maze", "roads" or "network"'],
    [{ ...TOWN, maze: MAZE.maze }, 'the city is already given by "maze"'],
    [{ ...TOWN, roads: [] }, 'the city has no road for cars'],
    [{ ...TOWN, roads: [{ from: 'c', to: 'e' }] }, 'no road is long enough'],
    [{ ...TOWN, roads: [{ from: 'a', to: 'a' }] }, 'ends where it starts'],
    [{ ...TOWN, roads: [{ from: 'a', to: 'bb' }] }, 'there is no junction "bb"; did you mean "b"?'],
    [{ ...TOWN, roads: [{ from: 'a', to: 'b', oneWay: true }] }, 'a car on road a–b can never come back'],
    [{ ...MAZE, routes: [{ name: 'r', through: ['A1', 'Z99'] }] }, 'there is no junction "Z99"'],
    [{ ...MAZE, maze: { columns: 701, rows: 2 } }, '<=700'],
    [SUMO, 'there is no file "city.net.xml"'],
  ])('is refused with the cause: %#', (settings, cause) => {
    expect(fault(settings).message).toContain(cause);
  });

  it('keeps cars off a one-way road that leads nowhere, with a warning', () => {
    const trap = { ...TOWN, cars: 40, roads: [...TOWN.roads.slice(0, -1), { from: 'b', to: 'g', oneWay: true }] };
    expect(messages(trap)).toEqual([
      expect.stringContaining('warning: cars cannot both reach and leave a lane of road b–g'),
    ]);
    expect(carsOf(runFor(start(trafficOf(trap)), 300)).filter(({ x, y }) => x > 140 && y < 0)).toEqual([]);
    expect(messages({ ...trap, routes: [{ name: 'r', through: ['a', 'g'] }] })[1]).toContain(
      'no car can drive to junction g',
    );
  });

  it.each([
    ['right', 1],
    ['left', -1],
  ])('drives on the %s', (driveOn, side) => {
    const cars = carsOf(start(trafficOf({ cars: 6, maze: { columns: 2, rows: 1 }, driveOn })));
    for (const { y, heading } of cars) expect((y - 40) * Math.cos(heading)).toBeCloseTo(1.6 * side, 3);
  });
});

describe('a SUMO network', () => {
  it('gives the lanes, limits, shapes, names and connections for cars, with north up', () => {
    const { plan } = trafficOf(SUMO, { 'city.net.xml': NET }).town.map;
    expect(plan.roads.map(({ name, forward, backward, speeds }) => [name, forward, backward, speeds])).toEqual([
      ['Fish & Chips', 2, 1, [8.33, 13.89]],
      ['edge bc', 1, 0, [13.89, 13.89]],
      ['edge ca', 1, 0, [13.89, 13.89]],
    ]);
    expect(plan.roads[1].line).toEqual([
      [140, 140],
      [170, 90],
      [140, 40],
    ]);
    expect(plan.roads[0].line[0]).toEqual([40, 141.6]);
    expect([plan.allowsTurn(0, 2), plan.allowsTurn(2, 1)]).toEqual([true, false]);
  });

  it('reads the same with a byte order mark, blank lines, CRLF and single quotes', () => {
    const saved = `\ufeff\r\n${NET.replaceAll('\n', ' \r\n').replaceAll('"', "'")}\r\n`;
    const [clean, other] = [NET, saved].map((net) => start(trafficOf(SUMO, { 'city.net.xml': net })).frame());
    expect(other).toEqual(clean);
  });

  it.each([
    ['to="c" spread', 'to="z" spread', '11:3: error: edge "bc" meets the junction "z", which the file lacks'],
    ['x="100.00" y="100.00"', 'x="100,5" y="1"', '16:3: error: "100,5" is not a number'],
    ['<edge id="ba" from="b"', '<edge id="ba"', '10:3: error: this <edge> has no "from"'],
    ['<net ', '<edges ', '3:1: error: a SUMO network starts with <net>, not <edges>; netconvert makes one'],
    ['</net>', '', '22:57: error: this is not well-formed XML: unclosed tag: net'],
    [
      'shape="100',
      `shape="${'1,1 '.repeat(MAX_SHAPE_POINTS)}100`,
      '11:3: error: this shape passes the limit of 10000 points',
    ],
  ])('is refused at the place of a fault: %#', (sound, faulty, message) => {
    expect(messages(SUMO, NET.replace(sound, faulty))).toEqual([`city.net.xml:${message}`]);
  });

  it('in pieces is refused at an edge', () => {
    const island = '<junction id="e" x="0" y="200"/>\n<edge id="de" from="d" to="e"><lane speed="9"/></edge></net>';
    expect(messages(SUMO, NET.replace('</net>', island))).toEqual([
      expect.stringContaining('city.net.xml:24:1: error: the network is in 2 pieces: edge de'),
    ]);
  });

  it('is either refused or runs, however it is damaged', () => {
    const random = new Random(1);
    const scraps = ['', '0', '-1e6', '1e999', 'a', 'b', 'ab', 'ca', '<', '&', '0,0 0,0', '100.00', '3'];
    let ran = 0;
    for (let round = 0; round < 200; round++) {
      const damaged = NET.replace(/"[^"]*"/g, (value) =>
        random.next() < 0.03 ? `"${scraps[random.below(scraps.length)]}"` : value,
      );
      const { scenario, diagnostics } = loadTraffic({ ...SUMO, cars: 4 }, { 'city.net.xml': damaged });
      expect(scenario !== undefined || diagnostics.length > 0).toBe(true);
      if (!scenario) continue;
      ran++;
      const cars = carsOf(runFor(runFor(start(scenario), 8), 2, EVERYTHING));
      expect(cars.filter(({ x, y, heading }) => Number.isFinite(x + y + heading)).length, damaged).toBe(4);
    }
    expect(ran).toBeGreaterThan(30);
  });

  it.for([
    '--grid --grid.number 4 --sidewalks.guess --crossings.guess --default.lanenumber 2',
    '--spider --spider.arm-number 5 --spider.circle-number 3 --lefthand --no-turnarounds',
    '--rand --rand.iterations 40 --rand.min-distance 15 --rand.bidi-probability 0.6 --seed 3',
  ])('runs as netgenerate writes it with %s', (options, { skip }) => {
    if (spawnSync('netgenerate', ['--version']).error) skip('SUMO is not installed');
    const net = execFileSync('netgenerate', [...options.split(' '), '-o', 'stdout'], {
      encoding: 'utf8',
      stdio: 'pipe',
    });
    const scenario = trafficOf({ ...SUMO, cars: 60 }, { 'city.net.xml': net.replace(/Success\.\s*$/, '') });
    const simulation = runFor(runFor(start(scenario), 100), 10, EVERYTHING);
    expect(simulation.census()).toEqual([0, 60]);
    expect(simulation.outcome().counters['junctions crossed']).toBeGreaterThan(120);
  });
});
