import { describe, expect, it } from 'vitest';
import { Refusal } from '../../../../../../src-main/engine/base/refusal';
import type { Project } from '../../../../../../src-main/engine/project/project';
import { savedSimulatorSchema } from '../../../../../../src-main/engine/regions/planning/formats/simulator';
import { Simulator } from '../../../../../../src-main/engine/regions/planning/lifted/simulator';
import { type Damage, damagedText, damagesOf, damageText, unlessItHangs } from '../../../../support/damage';
import { Dice } from '../../../../support/dice';
import { faultsIn, meddle, outcomeOf } from '../../../../support/lifted-runs';
import { randomGame } from '../../../../support/random-game';
import { randomLife, seeds } from '../../../../support/random-life';
import { projectOf, withSettings } from '../../../../support/worlds';

function reopened(project: Project, simulator: Simulator, logBytes?: number) {
  const saved = savedSimulatorSchema.parse(JSON.parse(JSON.stringify(simulator.save())));
  return Simulator.restore(project, saved, { logBytes });
}

/** One run is left alone, one is saved and opened before each round, and one is forked. */
function expectAlike(project: Project, seed: number, stride: number, change?: () => string) {
  const logBytes = [undefined, 60_000, 12_000][seed % 3];
  let runs = [0, 1, 2].map(() => new Simulator(project, { seed, logBytes }));
  for (let round = 0; round < 8; round++) {
    const effect = change?.();
    const source = runs[2];
    const opened = reopened(project, runs[1], logBytes);
    expect(opened.notes).toEqual([]);
    runs = [runs[0], opened.simulator, source.fork()];
    source.runTo(source.turn + 5);
    for (const run of runs) {
      const dice = new Dice(100 * seed + round);
      meddle(run, project, dice, effect ? () => effect : undefined);
      run.runTo(run.turn + dice.below(stride));
    }
    const first = Math.max(...runs.map(({ firstTurn }) => firstTurn));
    for (const run of runs) run.forgetBefore(first);
    expect(outcomeOf(runs[1]), `saved, round ${round}`).toEqual(outcomeOf(runs[0]));
    expect(outcomeOf(runs[2]), `forked, round ${round}`).toEqual(outcomeOf(runs[0]));
  }
}

describe('a saved or forked run goes on identically', () => {
  it.each(seeds(9))('on random game %i', (seed) => {
    const { source, change } = randomGame(seed);
    expectAlike(projectOf(source), seed, 80, change);
  });

  it.each(seeds(12))('on random world %i', (seed) => {
    const { source, goals } = randomLife(seed);
    expectAlike(projectOf(withSettings(source, { goals: goals(true) })), seed, 12);
  });
});

describe('a branch from the past', () => {
  it.each(seeds(6))('shares it and is valid, on random game %i', (seed) => {
    const { source } = randomGame(seed);
    const simulator = new Simulator(projectOf(source), { seed });
    simulator.useErrands(true);
    simulator.runTo(120);
    const before = outcomeOf(simulator);
    const turn = new Dice(seed).below(121);
    const branch = simulator.fork({ at: { turn }, seed: seed + 1 });
    expect(branch.stateAt().changing()).toEqual(simulator.stateAt({ turn }).changing());
    branch.runTo(200);
    expect(branch.entries(0, turn)).toEqual(simulator.entries(0, turn));
    expect(faultsIn(source, branch)[0]).toBeUndefined();
    expect(outcomeOf(reopened(projectOf(source), branch).simulator)).toEqual(outcomeOf(branch));
    expect(outcomeOf(simulator)).toEqual(before);
  });
});

describe('a run that is opened on an edited project', () => {
  it.each(seeds(4))('says what it lost and goes on, on random game %i', (seed) => {
    const { source } = randomGame(seed);
    const simulator = new Simulator(projectOf(source), { seed });
    simulator.useErrands(true);
    simulator.runTo(100);
    const [gone, turnSeconds] = [['t1', 'p1', 'walk', 'stock'][seed % 4], [1, 1, 3, 0.5, 1][seed % 5]];
    const renamed = Object.entries(source.files).map(([path, text]) => [
      path,
      (text as string)
        .replace(new RegExp(`\\b${gone}\\b`, 'g'), 'other')
        .replace('{"domain":"game.pddl"}', JSON.stringify({ domain: 'game.pddl', turnSeconds })),
    ]);
    const project = projectOf({ files: Object.fromEntries(renamed) });
    const { simulator: opened, notes } = reopened(project, simulator);
    if (gone !== 'walk' || simulator.acts(0, 100).some(({ call }) => call.name === gone))
      expect(notes.join()).toContain(gone);
    expect(opened.time).toBe(Math.ceil(100 / turnSeconds) * turnSeconds);
    const [{ turn }, state] = [opened, opened.stateAt().changing()];
    opened.useErrands(true);
    opened.runTo(turn + 50);
    expect(opened.stateAt({ turn }).changing()).toEqual(state);
    expect(outcomeOf(reopened(project, opened).simulator)).toEqual(outcomeOf(opened));
  });

  it.each(seeds(6))('keeps its past and stays valid, on random game %i', (seed) => {
    const { source, goal } = randomGame(seed);
    const simulator = new Simulator(projectOf(source), { seed });
    simulator.useErrands(true);
    simulator.runTo(70 + seed);
    const problem = source.files['problem.pddl'].replace('(:objects', '(:objects attic - place cellar - room');
    const edited = withSettings(
      { files: { ...source.files, 'problem.pddl': problem } },
      { goals: [{ agents: 'person', goal: goal() }] },
    );
    const { simulator: opened, notes } = reopened(projectOf(edited), simulator);
    expect(notes).toEqual([]);
    expect(opened.counters()).toEqual(simulator.counters());
    opened.useErrands(true);
    opened.runTo(simulator.turn + 100);
    expect(opened.acts(0, simulator.turn)).toEqual(simulator.acts(0, simulator.turn));
    expect(faultsIn(edited, opened)[0]).toBeUndefined();
    expect(outcomeOf(reopened(projectOf(edited), opened).simulator)).toEqual(outcomeOf(opened));
  });
});

/** Another number somewhere in a part of a save. */
function stray(dice: Dice, value, path: Damage['path']): Damage {
  const keys = typeof value === 'object' ? Object.keys(value) : [];
  if (keys.length === 0) return { path, value: dice.pick([dice.below(12), dice.below(150), 2 ** 31]) };
  const key = dice.pick(keys);
  return stray(dice, value[key], [...path, key]);
}

it.each(seeds(1))('refuses a damaged run or opens it, and never crashes or hangs, on random game %i', (seed) => {
  const dice = new Dice(seed);
  const { source, change } = randomGame(seed, { only: ['tracks', 'rooms', 'pool'] });
  const goals = [
    { agents: 'p0', goal: '(alarm)' },
    { agents: 'person', goal: '(fed ?self)' },
  ];
  const project = projectOf(withSettings(source, { goals }));
  const simulator = new Simulator(project, { logBytes: 30_000 });
  simulator.useErrands(true);
  simulator.runTo(20);
  simulator.change({ kind: 'set', effect: change() });
  simulator.runTo(70);
  const sound = JSON.parse(JSON.stringify(simulator.save()));
  const parts = ['segments', 'steps', 'routes', 'trips', 'trips', 'present', 'busy', 'failures', 'actions', 'tables'];
  const damages = [
    ...damagesOf(sound).filter(() => dice.chance(12)),
    ...parts.flatMap((part) => dice.several(15, 15, () => stray(dice, sound[part], [part]))),
    ...[
      { path: ['steps', 0], value: [] },
      { path: ['trips'], value: [] },
      { path: ['routes'], value: [] },
    ],
    ...['turn', 'firstTurn', 'turnSeconds'].map((key) => ({ path: [key], value: 2 ** 31 })),
  ];
  const crashes = damages.flatMap((damage) => {
    const { data } = savedSimulatorSchema.safeParse(JSON.parse(damagedText(sound, damage)));
    try {
      if (data)
        unlessItHangs(() => {
          const opened = Simulator.restore(project, data).simulator;
          opened.runTo(opened.turn + 10);
          opened.errands(0, 200);
          opened.entries(0, 200);
          opened.stateAt({ turn: 50 }).changing();
          opened.failedGoals();
          savedSimulatorSchema.parse(opened.fork().save());
        }, 20);
      return [];
    } catch (error) {
      return error instanceof Refusal ? [] : `${damageText(damage)}: ${String(error).slice(0, 90)}`;
    }
  });
  expect(crashes.join('\n')).toBe('');
});

it('keeps a traveller busy with its step, also in a run that is opened on an edited project', () => {
  const game = randomGame(1, { only: ['slow'] }).source;
  const simulator = new Simulator(projectOf(withSettings(game, { goals: [] })));
  simulator.useErrands(true);
  for (let turn = 1; turn <= 30; turn++) {
    simulator.runTo(turn);
    const opened = reopened(projectOf(withSettings(game, { goals: [], idleWeight: 9 })), simulator).simulator;
    for (const { agent, call } of simulator.acts(turn - 1, turn))
      if (call.name === 'walk')
        expect([simulator.busyUntil(agent), opened.busyUntil(agent)]).toEqual([turn + 1, turn + 1]);
  }
});
