import { expect, it } from 'vitest';
import { Refusal } from '../../../../../src-main/engine/base/refusal';
import { callText } from '../../../../../src-main/engine/pddl/model';
import { GroundedSimulation } from '../../../../../src-main/engine/regions/planning/grounded/grounded-simulation';
import { restoreRun } from '../../../../../src-main/engine/regions/planning/grounded/restore';
import { saveRun } from '../../../../../src-main/engine/regions/planning/grounded/saving/save';
import { historyFile } from '../../../../../src-main/engine/regions/planning/inspection/history-file';
import { askThePast } from '../../../../../src-main/engine/regions/planning/inspection/query';
import { turnsAt } from '../../../../../src-main/engine/regions/planning/site/site-turn';
import { Dice } from '../../../support/dice';
import { readSavedSimulation } from '../../../support/running';
import { action, level, play, sourceOf, worldOf } from '../../../support/worlds';

const COINS = '(:functions (coins ?p - person))';
const WORDS = [
  '(night) (fed ?p - person)',
  '(out ?p - person) (muddy ?p - person)',
  '(shod ?p - person) (hurt ?p - person)',
];
const village = (detail: number, ...more: string[]) =>
  level(
    WORDS.slice(0, detail).join(' '),
    COINS,
    action('work', `(not (night)) (< (coins ?p) 3) ${detail > 1 ? '(out ?p)' : ''}`, '(increase (coins ?p) 1)'),
    action(
      'eat',
      `(>= (coins ?p) 1) (not (fed ?p)) ${detail > 1 ? '(not (out ?p))' : ''}`,
      '(decrease (coins ?p) 1) (fed ?p)',
    ),
    ...more,
  );
const enter = action('enter', '(out ?p)', '(not (out ?p))');
const source = sourceOf(
  [
    village(1),
    village(2, enter, action('leave', '(not (out ?p))', '(out ?p) (muddy ?p)')),
    village(
      3,
      enter,
      action('leave', '(not (out ?p)) (shod ?p)', '(out ?p) (muddy ?p)'),
      action('leap', '(not (out ?p))', '(out ?p) (muddy ?p) (hurt ?p)'),
      action('dress', '(not (shod ?p))', '(shod ?p)'),
      action('undress', '(shod ?p)', '(not (shod ?p))'),
    ),
  ],
  '(:objects ann bob - person) (:init (= (coins ann) 1) (= (coins bob) 0) (hurt bob))',
  {
    levels: [12, 4, 1].map((turnSeconds, index) => ({ domain: `level-${index + 1}.pddl`, turnSeconds })),
    clock: { daySeconds: 48 },
    rules: [
      { name: 'Dusk', at: '12:00', do: '(night)' },
      { name: 'Dawn', at: '00:00', do: '(not (night))' },
      { name: 'Wear', every: 20, do: '(not (shod ann))' },
    ],
    lifetimes: { fed: 15, muddy: 10 },
    keep: ['work'],
    never: ['(exists (?p - person) (hurt ?p))'],
    onArrival: [{ when: '(night)', holds: '(forall (?p - person) (not (out ?p)))' }],
    pools: { person: { size: 1, start: '(assign (coins ?self) 1)' } },
    refinement: { maxStates: 3000 },
  },
);

function randomMove(dice: Dice, { history, absent }: GroundedSimulation): (world: GroundedSimulation) => unknown {
  const atom = `(${dice.pick(['fed', 'out', 'muddy', 'shod'])} ${dice.pick(['ann', 'bob'])})`;
  const literal = dice.chance(50) ? atom : `(not ${atom})`;
  const time = dice.chance(40) ? history.time : dice.below(history.time + 1);
  const next = dice.pick([1, 1, 2, 3]);
  const lines = ['wait', 'wait', 'wait', 'wait', `set ${literal}`, ...Array(3).fill(`reveal at ${time} ${literal}`)];
  return dice.pick([
    ...[...lines, absent.size > 0 ? 'spawn person' : 'retire person-1'].map(
      (line) => (world) => void play(world, line),
    ),
    (world) => world.setLevel(next)?.turn.id,
    (world) => Object.keys(askThePast(world, atom, time)),
  ]);
}

function outcomeOf(move: (world: GroundedSimulation) => unknown, world: GroundedSimulation) {
  try {
    return move(world);
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}

/** Replays the finest level with the plain interpreter, and gives each entry the facts that hold after it. */
function finestStory({ ground, history }: GroundedSimulation) {
  const fine = ground.levels[2];
  const turns = history.roots.flatMap((root) => turnsAt(root, 3));
  let { interpreter, named } = fine.interpret(fine.task.initial);
  const initial = named.facts().map(callText);
  const entries = turns.map((turn) => {
    for (const call of turn.actions) {
      const outcome = interpreter.apply(named, call);
      if (!outcome.applicable) throw new Error(`${callText(call)} cannot run`);
      named = outcome.state;
    }
    if (turn.change) named = fine.interpret(turn.after).named;
    return { ...turn, facts: named.facts().map(callText) };
  });
  return { initial, entries };
}

it('three levels with rules, fades, numbers and arrivals honour every revelation, and are restored exactly', () => {
  const { ground, project } = worldOf(source);
  let revelations = 0;
  for (let seed = 1; seed <= 20; seed++) {
    const dice = new Dice(seed);
    const world = new GroundedSimulation(ground, { seed });
    let twin = new GroundedSimulation(ground, { seed });
    for (let step = 0; step <= 20; step++) {
      const move = step < 20 ? randomMove(dice, world) : (each) => each.setLevel(3)?.turn.id;
      expect(outcomeOf(move, twin), `seed ${seed}`).toEqual(outcomeOf(move, world));
      if (step === 12) twin = restoreRun(project, readSavedSimulation(JSON.stringify(saveRun(twin)))).simulation;
    }
    expect(saveRun(twin), `seed ${seed}`).toEqual(saveRun(world));
    expect(JSON.stringify(historyFile(world.history)), `seed ${seed}`).not.toContain('contradictions');
    expect(world.level, `seed ${seed}`).toBe(3);
    const { initial, entries } = finestStory(world);
    for (const [position, { change, parent, actions }] of entries.entries()) {
      const wasHurt = entries[position - 1]?.facts.includes('(hurt ann)');
      if (parent && !wasHurt) expect(actions.map(callText), `seed ${seed}`).not.toContain('(leap ann)');
      const { condition, heldAt } = change ?? {};
      if (condition === undefined || heldAt === undefined) continue;
      const facts = entries.slice(0, position).findLast(({ end }) => end <= heldAt)?.facts ?? initial;
      const held = facts.includes(condition.replace(/^\(not (.*)\)$/, '$1'));
      expect(held, `seed ${seed}: ${condition} at ${heldAt}`).toBe(!condition.startsWith('(not'));
      revelations++;
    }
  }
  expect(revelations).toBeGreaterThan(40);
});
