import { describe, expect, it, vi } from 'vitest';
import { GroundedSimulation } from '../../../../../src-main/engine/regions/planning/grounded/grounded-simulation';
import { groundProject } from '../../../../../src-main/engine/regions/planning/grounded/hierarchy/grounded-project';
import { saveRun } from '../../../../../src-main/engine/regions/planning/grounded/saving/save';
import { historyFile } from '../../../../../src-main/engine/regions/planning/inspection/history-file';
import { turnsAt } from '../../../../../src-main/engine/regions/planning/site/site-turn';
import { Planner } from '../../../../../src-main/engine/search/planner';
import { stateText } from '../../../support/brute-force';
import { Dice } from '../../../support/dice';
import { PlainLevel } from '../../../support/history-oracle';
import { townSource, wardsSource } from '../../../support/large-worlds';
import { randomWorld } from '../../../support/random-world';
import { action, level, play, projectOf, runSchedule, sourceOf, withSettings, worldOf } from '../../../support/worlds';

/** The number of facts in each task that is searched meanwhile. */
function searchesDuring(work: () => void) {
  const spy = vi.spyOn(Planner.prototype, 'searching');
  work();
  const sizes = spy.mock.contexts.map((planner) => (planner as Planner).task.facts.length);
  spy.mockRestore();
  return sizes;
}

/** Replays the finest level with the interpreter, and projects it by name at the end of each coarsest alibi. */
function expectTrueStory({ ground, history, project }: GroundedSimulation) {
  const [coarse, fine] = [0, -1].map((index) => new PlainLevel(project.levels.at(index)));
  for (const root of history.roots) {
    for (const turn of turnsAt(root, project.levels.length)) {
      if (turn.change) fine.state = ground.levels.at(-1).interpret(turn.after).named;
      for (const call of turn.actions) fine.state = fine.afterTurn(fine.state, [call]);
    }
    if (root.alibi)
      expect(stateText(coarse.projectionOf(fine.state))).toBe(stateText(ground.levels[0].interpret(root.after).named));
  }
}

describe('agents that do not interact', () => {
  it.each([
    ['the town', (agents) => townSource(agents, { clock: undefined, rules: [] }), '1:8,3:0', 10],
    ['wards', wardsSource, '1:8,2:0', 12],
  ])('of %s are searched in tasks that do not grow, and share their alibis', (_, sourceFor, schedule, agents) => {
    const [few, many] = [agents, 4 * agents].map((count) => {
      const world = worldOf(sourceFor(count));
      runSchedule(world, schedule.split(',')[0]);
      const sizes = searchesDuring(() => expect(runSchedule(world, schedule.split(',')[1])).toBeUndefined());
      if (count === agents) expectTrueStory(world);
      return { sizes, actions: world.history.roots.flatMap(({ actions }) => actions).length };
    });
    expect(Math.max(...many.sizes)).toBeLessThanOrEqual(Math.max(...few.sizes) + 6);
    expect(many.sizes.length).toBeLessThan(many.actions);
  });

  it('get the same alibis whatever earlier runs have left to reuse, and then need no search', () => {
    const project = projectOf(wardsSource(8, { goals: [] }));
    const run = (ground, seed) => {
      const world = new GroundedSimulation(ground, { seed });
      runSchedule(world, '1:10,2:3,1:5,2:0');
      return historyFile(world.history);
    };
    const used = groundProject(project);
    for (const seed of [1, 2, 3]) run(used, seed);
    expect(run(used, 4)).toEqual(run(groundProject(project), 4));
    expect(searchesDuring(() => run(used, 4))).toEqual([]);
  });

  it('do not reuse an alibi where a never condition stands in its way', () => {
    const coarse = level('(done ?p - person)', action('work', '', '(done ?p)'));
    const fine = level(
      '(done ?p - person) (armed ?p - person) (watched ?p - person) (roped ?p - person) (inside ?p - person)',
      action('arm', '', '(armed ?p)'),
      action('force', '(armed ?p)', '(done ?p)'),
      action('rope', '', '(roped ?p)'),
      action('climb', '(roped ?p)', '(inside ?p)'),
      action('sneak', '(inside ?p)', '(done ?p)'),
    );
    const source = sourceOf([coarse, fine], '(:objects ann bob - person) (:init)', { never: ['(armed bob)'] });
    const world = play(worldOf(source), '(work ann)', '(work bob)');
    expect(searchesDuring(() => expect(world.setLevel(2)).toBeUndefined())).toHaveLength(2);
    const names = world.history.roots.map(({ alibi }) => alibi?.turns.map(({ actions }) => actions[0].name).join());
    expect(names).toEqual(['arm,force', 'rope,climb,sneak']);
  });

  it('act at the same time under a never condition about each of them', () => {
    const world = worldOf(
      wardsSource(8, {
        goals: [],
        refinement: { alibis: 'shortest' },
        never: ['(exists (?p - person) (and (at ?p r0) (at ?p r1)))'],
      }),
    );
    play(world, '(cross p2 w1 w0) (cross p3 w1 w2) (cross p4 w2 w1) (cross p0 w0 w1) (cross p6 w0 w1)').setLevel(2);
    expect(world.history.roots[0].alibi?.turns.map(({ actions }) => actions.length)).toEqual([5, 2]);
  });
});

describe('refining in slices', () => {
  /** A time that is up after a few looks at the clock. */
  const after = (looks: number) => {
    let left = looks;
    return () => left-- <= 0;
  };

  it('changes nothing of a run, however it is cut, also where alibis are undone, merged or lacking', () => {
    const seen = { slices: 0, failures: 0, ready: 0 };
    for (let seed = 1; seed <= 90; seed++) {
      const dice = new Dice(seed);
      const horizon = seed % 2 ? { turns: 4, detailed: 1 } : undefined;
      const source = withSettings(randomWorld(seed, 3), { horizon });
      const [plain, sliced] = [worldOf(source, seed), worldOf(source, seed)];
      for (let stage = 0; stage < 3; stage++) {
        const wanted = 2 + dice.below(2);
        for (let turn = 2 + dice.below(5); turn > 0; turn--) {
          for (const world of [plain, sliced]) world.step();
          for (let slice = dice.below(4); slice > 0; slice--) sliced.prepare(wanted, after(3 + dice.below(6)));
        }
        const before = historyFile(sliced.history);
        if (dice.chance(70)) {
          while (!sliced.prepare(wanted, after(3 + dice.below(3)))) seen.slices++;
          seen.ready++;
        }
        expect(historyFile(sliced.history)).toEqual(before);
        const [first, second] = [plain, sliced].map((world) => world.setLevel(wanted));
        expect([second?.turn.id, second?.proved, second?.obstacles], `seed ${seed}`).toEqual([
          first?.turn.id,
          first?.proved,
          first?.obstacles,
        ]);
        expect(second?.turn).toBe(second && sliced.history.find(second.turn.id));
        if (first) seen.failures++;
        for (const world of [plain, sliced]) world.setLevel(1);
      }
      expect(saveRun(sliced), `seed ${seed}`).toEqual(saveRun(plain));
    }
    expect(seen.slices).toBeGreaterThan(2 * seen.ready);
    expect(seen.failures).toBeGreaterThan(10);
  });

  it('leaves a long search and takes it up again, and keeps what it found while turns go on', () => {
    const bits = Array.from({ length: 12 }, (_, bit) => `(b${bit})`);
    const idle = action('wait', '', '(waited)');
    const coarse = level('(open) (waited)', action('open', '', '(open)'), idle);
    const fine = level(
      `(open) (waited) ${bits.join(' ')}`,
      action('open', bits.join(' '), '(open)'),
      idle,
      ...bits.map((bit, at) => action(`set${at}`, '', bit)),
    );
    const world = play(
      worldOf(
        sourceOf([coarse, fine], '(:objects ann - person) (:init)', {
          refinement: { search: 'breadth-first', maxStates: 100_000 },
        }),
      ),
      '(open ann)',
    );
    let slices = 1;
    const searches = searchesDuring(() => {
      while (!world.prepare(2, after(3))) slices++;
    });
    expect([searches.length, slices > 3]).toEqual([1, true]);
    play(world, '(wait ann)');
    expect(world.prepare(2, () => true)).toBe(false);
    expect(searchesDuring(() => world.setLevel(2))).toEqual([]);
    expect(world.history.roots[0].alibi?.turns).toHaveLength(13);
  });
});
