import { readFileSync } from 'node:fs';
import { describe, expect, it, vi } from 'vitest';
import { UNWATCHED } from '../../../../../src-main/engine/base/job';
import { Refusal } from '../../../../../src-main/engine/base/refusal';
import { viewpointOnPath } from '../../../../../src-main/engine/regions/map/observer-path';
import { recordedPath } from '../../../../../src-main/engine/studio/old-map-session/recorded-path';
import { MAX_CHECKPOINT_BODIES, MAX_CHECKPOINTS, Run } from '../../../../../src-main/engine/studio/old-map-session/run';
import { MAX_SAVED_RUN_CHARACTERS } from '../../../../../src-main/engine/studio/old-map-session/saved-run';
import { SpatialSession } from '../../../../../src-main/engine/studio/old-map-session/session';
import { readProjectSource } from '../../../../../src-main/files/project-folder';
import { Dice } from '../../../support/dice';

const FIXTURE = 'tests/fixtures/format-1/units';
const template = (kind) => readProjectSource(`resources/templates/${kind}`).source;
const shown = (run, bodies = []) => run.view({ frame: {}, bodies });

function opened(source) {
  const session = new SpatialSession();
  expect(session.load(source, UNWATCHED)).toEqual({ diagnostics: [], outcome: 'restarted' });
  return session;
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
  const scenario = { tickSeconds: 0.1, settings, layout: { bounds: {} }, start: () => at(0) };
  return new Run(scenario, { seed: 1, mode: 'full' }, UNWATCHED);
}

describe.each(['crowd', 'traffic', 'units'])('a run of the %s template', (kind) => {
  it('shows, after any seeks and inputs, what one plain run with those inputs shows', () => {
    const dice = new Dice(7);
    const { run } = opened(template(kind));
    const { scenario } = run;
    const { bounds, tools } = scenario.layout;
    const spot = () =>
      [0, 1].map((axis) => bounds.min[axis] + (dice.below(100) / 100) * (bounds.max[axis] - bounds.min[axis]));
    let inputs = [];
    const give = (input) => {
      inputs = [...inputs.filter(({ tick }) => tick <= run.tick), { tick: run.tick, ...input }];
    };
    for (let round = 1; round <= 24; round++) {
      const target = Math.max(0, run.tick + dice.below(run.tickAt(9)) - run.tickAt(4));
      while (run.tick !== target) run.moveTo(target, () => dice.chance(10));
      shown(run, [1, 2]);
      if (dice.chance(40)) {
        const reading = dice.pick([
          'path',
          'away',
          { at: spot(), heading: dice.below(360) },
          { at: spot(), heading: 0 },
        ]);
        run.observe(reading);
        give({ reading });
      } else if (tools.length > 0 && dice.chance(50)) {
        const order = { tool: tools[0].id, body: dice.below(20), at: spot() };
        try {
          run.order(order);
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
        if (tick === run.tick) break;
        const reading = inputs.findLast((input) => input.reading && input.tick <= tick)?.reading ?? 'path';
        const placed = { ...reading, range: observer.range, fieldOfView: observer.fieldOfView };
        plain.advance(
          reading === 'away' ? undefined : reading === 'path' ? viewpointOnPath(observer, plain.time) : placed,
        );
      }
      expect(shown(run).frame).toEqual(plain.frame({}));
      expect(shown(run, [3]).stories.get(3)).toEqual(plain.story(3));
    }
  });
});

describe('seeking', () => {
  it('keeps few checkpoints and samples of a long run, and replays only from the nearest', () => {
    let steps = 0;
    const run = counting(10, () => steps++);
    run.moveTo(100_000);
    expect(run.checkpoints.values.length).toBeLessThanOrEqual(MAX_CHECKPOINTS);
    expect(shown(run).history.counts.length).toBeLessThanOrEqual(1024);
    steps = 0;
    run.moveTo(77_777);
    expect(shown(run)).toMatchObject({ frame: 77_777, time: 7777.7, end: 10_000 });
    expect(steps).toBeLessThan((2 * 100_000) / MAX_CHECKPOINTS);
  });

  it.each([
    [MAX_CHECKPOINT_BODIES / 3, 3],
    [MAX_CHECKPOINT_BODIES + 1, 0],
  ])('keeps fewer checkpoints of %i bodies', (bodies, most) => {
    const run = counting(Math.floor(bodies));
    run.moveTo(1000);
    run.moveTo(555);
    expect(run.checkpoints.values.length).toBeLessThanOrEqual(most);
    expect(shown(run).frame).toBe(555);
  });

  it('drops a step that threw half way', () => {
    const onStep = vi.fn();
    const run = counting(1, onStep);
    run.moveTo(25);
    onStep.mockImplementationOnce(() => {
      throw new Error('broken');
    });
    expect(() => run.moveTo(30)).toThrow('broken');
    run.moveTo(30);
    expect(shown(run).frame).toBe(30);
  });
});

describe('an edit', () => {
  const source = template('crowd');

  it('keeps the run unless it can affect it', () => {
    const session = opened(source);
    session.run.moveTo(4);
    expect(session.load(edited(source, 'Ticket hall', 'Foyer'), UNWATCHED).outcome).toBe('kept');
    expect(session.world.name).toBe('Foyer');
    expect(session.load(edited(source, '"agents": 30', '"agents": -1'), UNWATCHED).outcome).toBe('refused');
    expect(session.run.tick).toBe(4);
    expect(session.load(edited(source, '#...', '##..', 'map.txt'), UNWATCHED).outcome).toBe('restarted');
    expect(session.run.tick).toBe(0);
  });

  it("keeps the designer's seed, mode and observer, but for those that it changes", () => {
    const session = opened(source);
    const reading = { at: [3, 3], heading: 5 };
    session.restart({ seed: 9, mode: 'full', reading }, UNWATCHED);
    session.load(edited(source, '"agents": 30', '"agents": 3'), UNWATCHED);
    expect([session.world.seed, session.world.mode, shown(session.run).reading]).toEqual([9, 'full', reading]);
    session.load(edited(edited(source, '"heading": 20', '"heading": 9'), '"map"', '"seed": 4, "map"'), UNWATCHED);
    expect([session.world.seed, shown(session.run).reading]).toEqual([4, 'path']);
  });
});

it('a recorded walk becomes a short path that stays close to it', () => {
  const run = counting(1);
  run.scenario.settings.observer.range = 20;
  const walk = (tick) =>
    tick < 100 ? { at: [tick / 10, 0], heading: 0 } : { at: [40, Math.min(tick, 150) / 10], heading: tick * 2 };
  for (let tick = 0; tick <= 200; tick++) {
    run.moveTo(tick);
    run.observe(walk(tick));
  }
  const path = recordedPath(run);
  expect(path.length).toBeLessThan(12);
  for (let tick = 0; tick <= 200; tick++) {
    const { at, heading } = viewpointOnPath({ path, loop: false }, run.timeAt(tick));
    expect(Math.hypot(at[0] - walk(tick).at[0], at[1] - walk(tick).at[1])).toBeLessThan(0.21);
    expect(Math.cos(((heading - walk(tick).heading) * Math.PI) / 180)).toBeGreaterThan(0.997);
  }
});

describe('a saved run', () => {
  const { source } = readProjectSource(FIXTURE);
  const text = readFileSync(`${FIXTURE}/patrol.run.json`, 'utf8');
  const changed = (changes) => JSON.stringify({ ...JSON.parse(text), ...changes });

  it('of format 1 opens, replays its order and its observer, and saves as it was', () => {
    const session = opened(source);
    const { time } = session.open(text, UNWATCHED);
    session.run.moveTo(session.run.tickAt(time));
    const view = shown(session.run, [0]);
    expect(view).toMatchObject({ time: 40, reading: { at: [35, 25], heading: 90 }, orders: [{ time: 1, body: 0 }] });
    expect(view.stories.get(0).at).toEqual([expect.closeTo(35, 0), expect.closeTo(28, 0)]);
    const again = opened(source);
    expect(again.open(JSON.stringify(session.save()), UNWATCHED)).toEqual({ time, isOfThisProject: true });
    again.run.moveTo(session.run.tick);
    expect(shown(again.run, [0])).toEqual(view);
  });

  it('says that its project has changed, and which order that now refuses', () => {
    const session = opened(edited(source, '"size": [40, 30]', '"size": [30, 20]'));
    const saved = changed({ orders: [{ tick: 0, order: { tool: 'move', body: 77, at: [1, 1] }, text: '' }] });
    expect(session.open(saved, UNWATCHED).isOfThisProject).toBe(false);
    expect(shown(session.run).orders[0].text).toMatch(/^Refused: /);
  });

  it('keeps its times where the length of a step has changed', () => {
    const session = opened(source);
    expect(session.open(changed({ tickSeconds: 0.1 }), UNWATCHED).time).toBe(80);
    expect(shown(session.run).orders[0].time).toBe(2);
  });

  it.each([
    [changed({ format: 2 }), 'has format 2, and this version of Alibi Studio reads only format 1'],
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
    [' '.repeat(MAX_SAVED_RUN_CHARACTERS + 1), 'limit of 64 MB'],
  ])('is refused with its cause, and the open run stays (%#)', (bad, cause) => {
    const session = opened(source);
    const { run } = session;
    expect(() => session.open(bad, UNWATCHED)).toThrow(cause);
    expect(session.run).toBe(run);
  });

  it('that is mangled is refused or plays', () => {
    const dice = new Dice(3);
    const session = opened(source);
    const values = [...text.matchAll(/(?<=[:[,] ?)(\d[\d.]*|"\w+"(?!:))/g)];
    for (let round = 0; round < 200; round++) {
      const { index, 0: old } = dice.pick(values);
      const junk = dice.pick(['-1', '0', '1e9', '1e308', '0.5', 'null', '"x"', '[]', '{}', '']);
      try {
        session.open(text.slice(0, index) + junk + text.slice(index + old.length), UNWATCHED);
        session.run.moveTo(25);
      } catch (error) {
        expect(error).toBeInstanceOf(Refusal);
      }
    }
  });
});
