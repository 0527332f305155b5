import { parse } from 'jsonc-parser';
import { describe, expect, test, vi } from 'vitest';
import { Random } from '../../../src-main/engine/base/random';
import { openWorld, type Task, type World, type WorldOptions } from '../../../src-main/library/index';
import { readProject } from '../../../src-main/library/node';
import { kingdomOf } from '../support/travellers';

type Files = Parameters<typeof openWorld>[0];

interface Setting {
  files: Files;
  options?: WorldOptions;
  /** The longest frame, in world seconds. */
  frame: number;
  agents: string[];
  conditions: string[];
  /** An outside change at the first site. */
  effect: string;
  watched: string;
}

function edited(files: Files, settings: object): Files {
  const text = Buffer.from(files['alibi.json']).toString();
  return { ...files, 'alibi.json': JSON.stringify({ ...parse(text), ...settings }) };
}

const valley: Setting = {
  files: readProject('resources/embedding/valley'),
  frame: 90,
  agents: ['marco', 'pilgrim', 'Ashford/ann'],
  conditions: ['(at ?who gate)', '(and (seated ?who) (> (coins ?who) 4))'],
  effect: '(increase (coins ann) 1)',
  watched: '(visiting ann gate)',
};
const towns = kingdomOf({ towns: 2, traders: 3 }).files;

const SETTINGS: Record<string, Setting> = {
  'searched levels': valley,
  'searched levels with a horizon': { ...valley, files: edited(valley.files, { horizon: { turns: 4 } }) },
  'an errand level that forgets': {
    files: edited(towns, { horizon: { turns: 2 }, lifetimes: { 'has-news': 600 } }),
    frame: 500,
    agents: ['ansel-carter', 'brisa-carter'],
    conditions: ['(and (at ?who mill) (has-news ?who))', '(and (at ?who gate) (> (time-of-day) 8.4))'],
    effect: '(increase (grain) 5)',
    watched: '(exists (?b - baker) (has-sack ?b))',
  },
};

/** Each reading of this clock takes a millisecond, so `prepare` does a known small amount of work. */
function withCountingClock(work: () => void): void {
  let now = 0;
  vi.stubGlobal('performance', { now: () => now++ });
  try {
    work();
  } finally {
    vi.unstubAllGlobals();
  }
}

function outcomeOf<Result>(work: () => Result): Result | { error: string } {
  try {
    return work();
  } catch (error) {
    if (!('code' in error)) throw error;
    return { error: error.message };
  }
}

/** Returns a random call, as one world makes it at once and as another begins it. */
function randomCall(random: Random, world: World, { agents, conditions }: Setting) {
  const pick = <Item>(items: Item[]): Item => items[random.below(items.length)];
  const [site, agent, condition] = [pick(world.sites()).name, pick(agents), pick(conditions)];
  const from = Math.floor(world.time * (0.5 + random.below(5) / 10));
  const span = pick([{}, {}, { from }, { from, to: (from + world.time) / 2 }]);
  return pick<[string, (each: World) => unknown, (each: World) => Task]>([
    ['ask', (each) => each.ask(condition, { site, ...span }), (each) => each.beginAsk(condition, { site, ...span })],
    ['story', (each) => each.story(agent, span), (each) => each.beginStory(agent, span)],
    ['testimony', (each) => each.testimony(agent, span), (each) => each.beginTestimony(agent, span)],
    ['save', (each) => each.save(), (each) => each.beginSave()],
  ]);
}

function pastOf(world: World): unknown {
  return world
    .sites()
    .map(({ name }) => [world.facts(name), world.history({ site: name, from: Math.max(world.time - 300, 0) })]);
}

describe.each(Object.entries(SETTINGS))('with %s', (name, setting) => {
  const seeds = name.startsWith('searched') ? [1, 2, 3, 4, 5, 6] : [1, 2];

  test.each(seeds)('tasks give what the calls gave when they began, and the run is the same (seed %i)', (seed) =>
    withCountingClock(() => {
      const random = new Random(seed);
      const [plain, sliced] = [0, 1].map(() => openWorld(setting.files, { seed, reportFromLevel: 2 }));
      const [{ name: site }] = plain.sites();
      const open: { call: string; task: Task; expected: unknown }[] = [];
      const seen = { unready: 0, answers: 0 };
      const check = ({ call, task, expected }: (typeof open)[number]): void => {
        const result = outcomeOf(() => sliced.finish(task));
        if (Array.isArray(result)) seen.answers += result.length;
        const resumed = (saved: unknown): unknown => {
          const world = openWorld(setting.files, { saved: saved as string });
          return [world.advance(setting.frame), pastOf(world)];
        };
        if (call === 'save') expect(resumed(result)).toEqual(resumed(expected));
        else expect(result, call).toEqual(expected);
      };
      for (let frame = 0; frame < 24; frame++) {
        const [seconds, event, level] = [random.below(setting.frame), random.below(8), random.below(3)];
        const [events, expected] = [sliced, plain].map((world) => {
          if (event === 0) world.observe([{ site, observability: level / 2 }]);
          if (event === 1) world.set(setting.effect, site);
          if (event === 2) world.observe([{ site, focus: ['market'] }]);
          if (event === 3 && level === 0) world.watch(setting.watched, site);
          return world.advance(seconds);
        });
        expect(events).toEqual(expected);
        if (random.below(2) === 0) {
          const [call, make, begin] = randomCall(random, plain, setting);
          const [expected, task] = [outcomeOf(() => make(plain)), outcomeOf(() => begin(sliced))];
          if (typeof task === 'number') open.push({ call, task, expected });
          else expect(task).toEqual(expected);
        }
        sliced.prepare([0, 5, 40, 400][random.below(4)]);
        seen.unready += open.filter(({ task }) => !sliced.isReady(task)).length;
        if (open.length > 0 && random.below(4) === 0) check(open.splice(random.below(open.length), 1)[0]);
      }
      open.forEach(check);
      expect(pastOf(sliced)).toEqual(pastOf(plain));
      expect(seen.unready).toBeGreaterThan(0);
      expect(seen.answers).toBeGreaterThan(0);
    }),
  );
});

test('a save of sites that lag the clock is the very text of that moment, though they have run on', () => {
  const [plain, sliced] = [0, 1].map(() => openWorld(towns, { reportFromLevel: 3 }));
  for (const world of [plain, sliced]) world.advance(2500);
  const [text, task] = [plain.save(), sliced.beginSave()];
  sliced.advance(3000);
  expect(sliced.isReady(task)).toBe(false);
  while (!sliced.prepare(5));
  expect(sliced.isReady(task)).toBe(true);
  expect(sliced.finish(task) === text).toBe(true);
});

test('a sliced site waits for the alibis of a question rather than forget its turns, and the run can be replayed', () => {
  const files = edited(valley.files, { horizon: { turns: 4 } });
  const play = (options: WorldOptions, prepares: boolean) => {
    const world = openWorld(files, { sliced: true, ...options });
    for (let frame = 0; frame < 10; frame++) world.advance(60);
    const task = world.beginStory('Ashford/ann');
    const times = [0, 1, 2, 3].map((frame) => {
      if (prepares && frame === 2) while (!world.prepare(5));
      world.advance(60);
      return world.sites().map(({ time }) => time);
    });
    return { times, story: world.finish(task), past: pastOf(world), choices: world.choices() };
  };
  const first = play({}, true);
  expect(first.times[1]).toEqual([600, 720, 720]);
  expect(first.times[3]).toEqual([840, 840, 840]);
  expect(play({ choices: first.choices }, false)).toEqual(first);
});

test('a task that is over, unknown or badly asked is refused', () => {
  const world = openWorld(valley.files);
  world.advance(300);
  const [first, second] = [world.beginStory('marco'), world.beginStory('Brook/ann')];
  world.finish(first);
  world.cancel(second);
  for (const task of [first, second]) expect(() => world.finish(task)).toThrow('already finished or cancelled');
  expect(() => world.isReady(9)).toThrow('there is no task 9');
  expect(() => world.beginAsk('(at ?who nowhere)', 'Brook')).toThrow('nowhere');
  expect(() => world.beginStory('Brook/nobody')).toThrow('there is no agent "nobody"');
  while (!world.prepare(5));
  expect(world.history('Brook').at(-1).alibi).toBeDefined();
});
