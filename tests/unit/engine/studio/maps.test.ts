import { readFileSync } from 'node:fs';
import { describe, expect, it, vi } from 'vitest';
import { UNWATCHED } from '../../../../src-main/engine/base/job';
import { Refusal } from '../../../../src-main/engine/base/refusal';
import { MapDefinition } from '../../../../src-main/engine/regions/map/map-definition';
import { viewpointOnPath } from '../../../../src-main/engine/regions/map/observer-path';
import {
  MAX_CHECKPOINT_BODIES,
  MAX_CHECKPOINTS,
  MapPlayhead,
} from '../../../../src-main/engine/studio/maps/map-playhead';
import { walkedPath } from '../../../../src-main/engine/studio/maps/walked-path';
import { World } from '../../../../src-main/engine/world/world';
import { readProjectSource } from '../../../../src-main/files/project-folder';
import { Dice } from '../../support/dice';
import { openStudio } from '../../support/studio';

const FIXTURE = 'tests/fixtures/format-1/units';
const template = (kind) => readProjectSource(`resources/templates/${kind}`).source;

function opened(source, options) {
  const window = openStudio(source, options);
  expect(window.loaded).toEqual({ diagnostics: [], outcome: 'restarted' });
  return window;
}

function edited(source, from, to, file = 'alibi.json') {
  expect(source.files[file]).toContain(from);
  return { ...source, files: { ...source.files, [file]: source.files[file].replace(from, to) } };
}

/** A world that only counts its steps. */
function counting(bodies, onStep = () => {}) {
  const at = (steps) => ({
    notices: [],
    advance() {
      steps++;
      onStep();
    },
    census: () => [bodies],
    frame: () => steps,
    fork: () => at(steps),
  });
  const settings = { observer: { range: 1, fieldOfView: 90, loop: false, path: [{ time: 0, at: [0, 0] }] } };
  const scenario = { tickSeconds: 0.1, settings, layout: { bounds: { min: [0, 0], max: [1, 1] } }, start: () => at(0) };
  return new MapPlayhead(new World(new MapDefinition(scenario), { seed: 1 }), {});
}

function viewAt(playhead, tick) {
  playhead.seek(tick / 10);
  playhead.tick(1, () => 0);
  return playhead.view({ frame: {}, bodies: [] });
}

describe.each(['crowd', 'traffic', 'units'])('a run of the %s template', (kind) => {
  it('shows, after any seeks and inputs, what one plain run with those inputs shows', () => {
    const dice = new Dice(7);
    let milliseconds = 0;
    // Now and then the time for a tick is up, so that seeks come in slices.
    const window = opened(template(kind), { now: () => (milliseconds += dice.chance(10) ? 1000 : 0) });
    const { scenario } = window.session.map.region;
    const tickAt = (time) => Math.round(time / scenario.tickSeconds);
    let now = 0;
    const { bounds, tools } = scenario.layout;
    const spot = () =>
      [0, 1].map((axis) => bounds.min[axis] + (dice.below(100) / 100) * (bounds.max[axis] - bounds.min[axis]));
    let inputs = [];
    const give = (input) => {
      inputs = [...inputs.filter(({ tick }) => tick <= now), { tick: now, ...input }];
    };
    for (let round = 1; round <= 24; round++) {
      now = Math.max(0, now + dice.below(tickAt(9)) - tickAt(4));
      window.reach(now * scenario.tickSeconds, [1, 2]);
      if (dice.chance(40)) {
        const reading = dice.pick([
          'path',
          'away',
          { at: spot(), heading: dice.below(360) },
          { at: spot(), heading: 0 },
        ]);
        const isNews = JSON.stringify(reading) !== JSON.stringify(window.world.detail.observer);
        window.observe({ observer: reading });
        if (isNews) give({ reading });
        window.step({ direction: 1 });
        now = tickAt(window.reach().time);
      } else if (tools.length > 0 && dice.chance(50)) {
        const order = { tool: tools[0].id, body: dice.below(20), at: spot() };
        try {
          window.order(order);
          give({ order });
        } catch (error) {
          expect(error).toBeInstanceOf(Refusal);
        }
      }
      if (round % 8 !== 0) continue;
      const plain = scenario.start({ seed: 1, mode: 'adaptive', job: UNWATCHED });
      const { observer } = scenario.settings;
      for (let tick = 0; ; tick++) {
        for (const input of inputs) if (input.order && input.tick === tick) plain.order(input.order);
        if (tick === now) break;
        const reading = inputs.findLast((input) => input.reading && input.tick <= tick)?.reading ?? 'path';
        const placed = { ...reading, range: observer.range, fieldOfView: observer.fieldOfView };
        plain.advance(
          reading === 'away' ? undefined : reading === 'path' ? viewpointOnPath(observer, plain.time) : placed,
        );
      }
      expect(window.reach().frame).toEqual(plain.frame({}));
      expect(window.reach(undefined, [3]).stories.get(3)).toEqual(plain.story(3));
    }
  });
});

describe('seeking', () => {
  it('keeps few checkpoints and samples of a long run, and replays only from the nearest', () => {
    let steps = 0;
    const run = counting(10, () => steps++);
    expect(viewAt(run, 100_000).history.counts.length).toBeLessThanOrEqual(1024);
    expect(run.checkpoints.values.length).toBeLessThanOrEqual(MAX_CHECKPOINTS);
    steps = 0;
    expect(viewAt(run, 77_777)).toMatchObject({ frame: 77_777, time: 7777.7, end: 10_000 });
    expect(steps).toBeLessThan((2 * 100_000) / MAX_CHECKPOINTS);
  });

  it.each([
    [MAX_CHECKPOINT_BODIES / 3, 3],
    [MAX_CHECKPOINT_BODIES + 1, 0],
  ])('keeps fewer checkpoints of %i bodies', (bodies, most) => {
    const run = counting(Math.floor(bodies));
    viewAt(run, 1000);
    expect(run.checkpoints.values.length).toBeLessThanOrEqual(most);
    expect(viewAt(run, 555).frame).toBe(555);
  });

  it('drops a step that threw half way', () => {
    const onStep = vi.fn();
    const run = counting(1, onStep);
    viewAt(run, 25);
    onStep.mockImplementationOnce(() => {
      throw new Error('broken');
    });
    expect(() => viewAt(run, 30)).toThrow('broken');
    expect(viewAt(run, 30).frame).toBe(30);
  });
});

describe('an edit', () => {
  const source = template('crowd');

  it('keeps the run unless it can affect it', () => {
    const window = opened(source);
    window.reach(0.4);
    expect(window.edit(edited(source, 'Ticket hall', 'Foyer'))).toBe('kept');
    expect(window.show().run.summary.name).toBe('Foyer');
    expect(window.edit(edited(source, '"agents": 30', '"agents": -1'))).toBe('refused');
    expect(window.world.time).toBe(0.4);
    expect(window.edit(edited(source, '#...', '##..', 'map.txt'))).toBe('restarted');
    expect(window.world.time).toBe(0);
  });

  it("keeps the designer's seed, mode and observer, but for those that it changes", () => {
    const window = opened(source);
    const observer = { at: [3, 3], heading: 5 };
    window.observe({ observer });
    window.restart({ seed: 9, mode: 'full' });
    window.edit(edited(source, '"agents": 30', '"agents": 3'));
    expect([window.world.seed, window.world.mode, window.reach().observer]).toEqual([9, 'full', observer]);
    window.edit(edited(edited(source, '"heading": 20', '"heading": 9'), '"map"', '"seed": 4, "map"'));
    expect([window.world.seed, window.reach().observer]).toEqual([4, 'path']);
  });

  it('keeps a run that was given an order, as a branch', () => {
    const units = template('units');
    const window = opened(units);
    window.reach(1);
    window.order({ tool: 'move', body: 0, at: [9, 9] });
    const ordered = window.reach(3, [0]);
    window.edit(edited(units, '"kind"', '"seed": 4, "kind"'));
    expect([window.branchNames, window.world.time]).toEqual([['Main run', 'Before the edit'], 0]);
    window.edit(units);
    window.switchBranch({ id: 0 });
    expect(window.reach(undefined, [0])).toEqual(ordered);
  });
});

it('a branch of a map shares its past, and an order there leaves the main run as it is', () => {
  const window = opened(template('units'));
  const [early, late] = [1, 6].map((time) => window.reach(time, [0]));
  window.reach(3);
  window.branch({ newSeed: false });
  window.order({ tool: 'move', body: 0, at: [9, 9] });
  expect(window.reach(6, [0]).stories).not.toEqual(late.stories);
  expect(window.reach(1, [0]).frame).toEqual(early.frame);
  window.switchBranch({ id: 0 });
  expect(window.reach(6, [0])).toEqual(late);
});

it('moving the observer while looking back loses nothing until the run goes on from there', () => {
  const window = opened(template('crowd'));
  window.reach(5);
  window.reach(2);
  window.observe({ observer: 'away' });
  expect(window.reach()).toMatchObject({ observer: 'away', end: 5 });
  expect(window.reach(1)).toMatchObject({ observer: 'path', end: 5 });
  window.observe({ observer: 'away' });
  window.step({ direction: 1 });
  expect(window.reach().end).toBeLessThan(1.2);
});

it('a recorded walk becomes a short path that stays close to it', () => {
  const run = counting(1);
  const walk = (tick) =>
    tick < 100 ? { at: [tick / 10, 0], heading: 0 } : { at: [40, Math.min(tick, 150) / 10], heading: tick * 2 };
  for (let tick = 0; tick <= 200; tick++) {
    run.world.advanceTo(tick / 10);
    run.world.apply({ kind: 'observe', observer: walk(tick) });
  }
  const path = walkedPath(run.world, 20);
  expect(path.length).toBeLessThan(12);
  for (let tick = 0; tick <= 200; tick++) {
    const { at, heading } = viewpointOnPath({ path, loop: false }, tick / 10);
    expect(Math.hypot(at[0] - walk(tick).at[0], at[1] - walk(tick).at[1])).toBeLessThan(0.21);
    expect(Math.cos(((heading - walk(tick).heading) * Math.PI) / 180)).toBeGreaterThan(0.997);
  }
});

describe('a saved run', () => {
  const { source } = readProjectSource(FIXTURE);
  const text = readFileSync(`${FIXTURE}/patrol.run.json`, 'utf8');
  const changed = (changes) => JSON.stringify({ ...JSON.parse(text), ...changes });

  const openIn = (window, saved) => window.openSavedRun({ name: 'saved', text: saved });
  const notesOf = ({ session }) => session.branches.summaries.at(-1).notes;

  it('of format 1 opens, replays its order and its observer, and saves as it was', () => {
    const window = opened(source);
    openIn(window, text);
    const view = window.reach(undefined, [0]);
    expect(view).toMatchObject({ time: 40, observer: { at: [35, 25], heading: 90 }, orders: [{ time: 1, body: 0 }] });
    expect(view.stories.get(0).at).toEqual([expect.closeTo(35, 0), expect.closeTo(28, 0)]);
    const again = opened(source);
    openIn(again, window.save());
    expect([again.world.time, notesOf(again)]).toEqual([40, []]);
    expect({ ...again.reach(undefined, [0]), history: view.history }).toEqual(view);
    for (const time of [10, 39, 45]) expect(again.reach(time, [0]).frame).toEqual(window.reach(time, [0]).frame);
  });

  it('that the window keeps for a later session opens at its time, with the curves of its timeline', () => {
    const window = opened(source);
    openIn(window, text);
    const view = window.reach(undefined, [0]);
    const again = opened(source);
    openIn(again, window.session.branches.directed[0].run);
    expect([again.world.time, again.reach(undefined, [0])]).toEqual([40, view]);
  });

  it('says that its project has changed, and which order that now refuses', () => {
    const window = opened(edited(source, '"size": [40, 30]', '"size": [30, 20]'));
    openIn(window, changed({ orders: [{ tick: 0, order: { tool: 'move', body: 77, at: [1, 1] }, text: '' }] }));
    expect(notesOf(window)).toEqual([expect.stringContaining('the project has changed')]);
    expect(window.reach(0).orders[0].text).toMatch(/^Refused: /);
  });

  it('keeps its times where the length of a step has changed', () => {
    const window = opened(source);
    openIn(window, changed({ tickSeconds: 0.1 }));
    expect(window.reach()).toMatchObject({ time: 80, orders: [{ time: 2 }] });
  });

  it.each([
    [changed({ format: 4 }), 'has format 4, and this version of Alibi Studio reads only formats 1 to 3'],
    [changed({ world: 'crowd' }), 'a run of a crowd world, not of a units world'],
    [readFileSync('tests/fixtures/format-1/theft.run.json', 'utf8'), 'a run of a planning world'],
    [changed({ endTick: 3 }), 'damaged at endTick'],
    [
      changed({
        readings: [
          { tick: 2, reading: 'away' },
          { tick: 1, reading: 'path' },
        ],
      }),
      'expected rising ticks',
    ],
    [text.slice(0, 80), 'cut short'],
    [changed({ endTick: 1e8, tickSeconds: 1 }), 'too long to play again'],
  ])('is refused with its cause, and the open run stays (%#)', (bad, cause) => {
    const window = opened(source);
    const { world } = window;
    expect(() => openIn(window, bad)).toThrow(cause);
    expect(window.world).toBe(world);
  });

  it('that is mangled is refused or plays', () => {
    const dice = new Dice(3);
    const window = opened(source);
    const values = [...text.matchAll(/(?<=[:[,] ?)(\d[\d.]*|"\w+"(?!:))/g)];
    for (let round = 0; round < 200; round++) {
      const { index, 0: old } = dice.pick(values);
      const junk = dice.pick(['-1', '0', '1e9', '1e308', '0.5', 'null', '"x"', '[]', '{}', '']);
      try {
        openIn(window, text.slice(0, index) + junk + text.slice(index + old.length));
        window.reach(1.25);
      } catch (error) {
        expect(error).toBeInstanceOf(Refusal);
      }
    }
  });
});
