/** Random games in which a game takes part, judged by an independent interpreter and by the run's own past. */
import { expect, test } from 'vitest';
import { AlibiError, openWorld, type World, type WorldEvent } from '../../../src-main/library/index';
import { Dice } from '../support/dice';
import { randomGame } from '../support/random-game';
import { replay } from '../support/replay.mjs';
import { example, withSettings } from '../support/worlds';

const SEEDS = Array.from({ length: 16 }, (_, index) => index + 1);
const OUTCOMES = ['done', 'done', 'failed', 'interrupted'] as const;
const PLACES = ['t0', 't1', 't2', 't3', 't4'];

function gameOf(seed: number) {
  const game = randomGame(seed, { people: 6 });
  return { ...game, files: withSettings(game.source, { supplied: ['gate', 'lane'] }).files };
}

/** Plays some frames, in which the focus either moves on by one agent or jumps. Returns all that the game was told. */
function play(world: World, seed: number, round: number, { isLooking = false } = {}): unknown[] {
  const { people, goal } = gameOf(seed);
  const dice = new Dice(1000 * seed + round);
  const told: unknown[] = [];
  const attempt = (work: () => unknown) => {
    try {
      told.push(work());
    } catch (error) {
      if (!(error instanceof AlibiError) || error.code !== 'refused') throw error;
      told.push(error.message);
    }
  };
  for (let frame = 0; frame < 30; frame++) {
    const first = seed % 2 === 0 ? Math.floor(frame / 5) : dice.below(people.length);
    const focus = [first, first + 1].map((at) => people[at % people.length]);
    if (dice.chance(50)) world.observe([dice.chance(75) ? { focus } : { observability: dice.below(2) }]);
    if (isLooking) world.upcoming();
    for (const { text } of world.pending()) if (dice.chance(60)) told.push(world.report(text, dice.pick(OUTCOMES)));
    for (let times = dice.below(3); times > 0; times--) {
      const possible = world.possibleActions(dice.pick(people));
      const text = possible.length > 0 && dice.chance(85) ? dice.pick(possible).text : `(work p0 ${dice.pick(PLACES)})`;
      attempt(() => (dice.chance(85) ? world.perform(text) : world.act(text)));
    }
    if (dice.chance(20))
      world.supply(
        'gate',
        dice.several(0, 2, () => [dice.pick(PLACES)]),
      );
    if (dice.chance(10))
      world.supply(
        'lane',
        dice.several(0, 4, () => [dice.pick(PLACES), dice.pick(PLACES)]),
      );
    if (dice.chance(15)) attempt(() => world.giveGoal(dice.pick(people), goal(), { keep: dice.chance(30) }));
    if (dice.chance(5)) world.withdrawGoal(dice.pick(people));
    if (frame === 0 || dice.chance(5)) world.carryOut(['walk', 'work', 'buy', 'tell'].filter(() => dice.chance(70)));
    told.push(...world.advance(dice.pick([0.5, 1, 1, 2, 5])));
  }
  return told;
}

const outcomeOf = (world: World) => [
  world.history(),
  world.facts(),
  world.counters(),
  world.pending(),
  world.givenGoals(),
];

test('the whole past is valid, and a saved run goes on identically whether or not it is looked at', () => {
  const outcomes = new Set<string>();
  for (const seed of SEEDS) {
    const { files } = gameOf(seed);
    const world = openWorld(files, { seed });
    play(world, seed, 1);
    const restored = openWorld(files, { saved: world.save() });
    const told = play(world, seed, 2);
    expect(play(restored, seed, 2, { isLooking: true }), `seed ${seed}`).toEqual(told);
    expect(outcomeOf(restored), `seed ${seed}`).toEqual(outcomeOf(world));
    for (const each of told) outcomes.add(Object(each).outcome ?? Object(each).kind);

    world.pin(2);
    world.advance(1);
    const history = world.history();
    expect(replay(files, history, world.facts()), `seed ${seed}`).toMatchObject({ faults: [], hurried: 0 });
    const meals = history.flatMap((turn) => turn.alibi ?? [turn]).flatMap(({ actions }) => actions);
    expect(world.counters().meals, `seed ${seed}`).toBe(meals.filter(({ name }) => name === 'buy').length);
  }
  expect([...outcomes]).toEqual(expect.arrayContaining(['done', 'failed', 'interrupted', 'cancel', 'reached']));
});

test('a world with a hand-written level keeps a valid past and goes on identically', () => {
  const { files } = example('smugglers');
  const actions = [...files['level-2.pddl'].matchAll(/:action (\S+)/g)].map(([, name]) => name);
  const playOn = (world: World, dice: Dice) =>
    Array.from({ length: 25 }, () => {
      if (dice.chance(30)) world.pin(dice.pick([1, 2, 2]));
      const told: unknown[] = world
        .pending()
        .map(({ text }) => dice.chance(70) && world.report(text, dice.pick(OUTCOMES)));
      const possible = world.sites()[0].level === 2 ? world.possibleActions('vera') : [];
      if (possible.length > 0) told.push(world.perform(dice.pick(possible).text));
      return [told, world.advance(dice.pick([100, 300, 1800]))];
    });
  for (const seed of SEEDS.slice(0, SEEDS.length / 8)) {
    const world = openWorld(files, { seed });
    world.carryOut(actions.filter((_, index) => (index + seed) % 3 > 0));
    world.watch('(at ines dock)');
    world.giveGoal('otto', '(at ?self dock)', { keep: seed % 2 === 0 });
    playOn(world, new Dice(seed));
    const restored = openWorld(files, { saved: world.save() });
    expect(playOn(restored, new Dice(seed + 1)), `seed ${seed}`).toEqual(playOn(world, new Dice(seed + 1)));
    world.pin(2);
    expect(world.sites()[0].level, `seed ${seed}`).toBe(2);
    const { faults } = replay(files, world.history(), world.facts());
    expect(faults, `seed ${seed}`).toEqual([]);
  }
});

test('watches of an errand level that runs in bulk agree with its past, and change nothing', () => {
  let changes = 0;
  for (const seed of SEEDS) {
    const { files, people, goal } = gameOf(seed);
    const [world, unwatched] = [1, 2].map(() => openWorld(files, { seed, reportFromLevel: 3 }));
    const conditions = new Set([
      ...people.map((name) => goal().replaceAll('?self', name)),
      '(exists (?p - person) (near ?p p0))',
      `(exists (?p - person) ${files['game.pddl'].includes('(at ?p ?x)') ? '(at ?p t2)' : '(at t2 ?p)'})`,
      '(and (track t1) (< (time-of-day) 13))',
    ]);
    const first = new Map([...conditions].map((condition) => [condition, world.watch(condition)]));
    const events: WorldEvent[] = world.advance(96);
    unwatched.advance(96);
    expect(world.history(), `seed ${seed}`).toEqual(unwatched.history());
    for (const [condition, held] of first) {
      const spans = unwatched.ask(condition);
      const holdsAt = (time: number) =>
        time < 96 ? spans.some(({ from, to }) => from <= time && time < to) : world.watch(condition);
      const expected = Array.from({ length: 96 }, (_, turn) => turn + 1)
        .filter((time) => holdsAt(time) !== (time === 1 ? held : holdsAt(time - 1)))
        .map((time) => [time, holdsAt(time)]);
      const told = events.flatMap((event) =>
        event.kind === 'watch' && event.condition === condition ? [[event.time, event.holds]] : [],
      );
      expect(told, `seed ${seed}, ${condition}`).toEqual(expected);
      changes += told.length;
    }
  }
  expect(changes).toBeGreaterThan(10 * SEEDS.length);
});

test('the interpreter finds an action at once that cannot run, and a rule that does not react', () => {
  const { files } = withSettings(randomGame(1, { only: [] }).plain, {
    rules: [{ name: 'Tripwire', when: '(>= (stock) 3)', do: '(alarm)' }],
  });
  const world = openWorld(files);
  world.set('(and (forall (?x - place) (field ?x)) (assign (coins p0) 3))');
  world.perform(world.possibleActions('p0').find(({ name }) => name === 'work')?.text ?? '');
  const [set, action, reaction] = world.history();
  const faultsOf = (...history: unknown[]) => replay(files, history, world.facts()).faults.join();
  expect(faultsOf(set, action, reaction)).toBe('');
  expect(faultsOf(set, action)).toContain('should have reacted');
  expect(faultsOf(set, reaction, action)).toContain('no action set it off');
  expect(faultsOf(set, action, reaction, action)).toContain('cannot run');
});
