/** The lifted core chooses turns with the same chances as the ground chooser. */
import { describe, expect, it } from 'vitest';
import { type Call, callText } from '../../../../../../src-main/engine/pddl/model';
import type { ProjectSource } from '../../../../../../src-main/engine/project/source/source';
import { GroundedSimulation } from '../../../../../../src-main/engine/regions/planning/grounded/grounded-simulation';
import { groundProject } from '../../../../../../src-main/engine/regions/planning/grounded/hierarchy/grounded-project';
import { Simulator } from '../../../../../../src-main/engine/regions/planning/lifted/simulator';
import { randomGame } from '../../../../support/random-game';
import { randomLife, seeds } from '../../../../support/random-life';
import { action, projectOf, sourceOf, withSettings, worldOf } from '../../../../support/worlds';

/** A sound sampler passes this many standard errors less than once in a million comparisons. */
const MOST_ERRORS = 5;

/** By run and turn, the calls. */
type Runs = Call[][][];

function groundRuns(source: ProjectSource, runs: number, turns: number): Runs {
  const ground = groundProject(projectOf(source));
  return Array.from({ length: runs }, (_, seed) => {
    const world = new GroundedSimulation(ground, { seed });
    return Array.from({ length: turns }, () => [...world.step().actions]);
  });
}

function liftedRuns(source: ProjectSource, runs: number, turns: number): Runs {
  const project = projectOf(source);
  return Array.from({ length: runs }, (_, seed) => {
    const simulator = new Simulator(project, { seed });
    simulator.runTo(turns);
    return Array.from({ length: turns }, (_, turn) => simulator.acts(turn, turn + 1).map(({ call }) => call));
  });
}

function tally(outcomes: string[]) {
  return outcomes.reduce((counts, each) => counts.set(each, (counts.get(each) ?? 0) + 1), new Map<string, number>());
}

/** Of what `outcomesOf` counts in each run, the largest gap between the two samples' means, in standard errors. */
function largestGap(first: Runs, second: Runs, outcomesOf: (run: Call[][]) => string[]) {
  const samples = [first, second].map((runs) => runs.map((run) => tally(outcomesOf(run))));
  const gaps = [...new Set(samples.flat().flatMap((counts) => [...counts.keys()]))].map((outcome) => {
    const [ours, theirs] = samples.map((sample) => {
      const counts = sample.map((each) => each.get(outcome) ?? 0);
      const mean = counts.reduce((sum, count) => sum + count) / counts.length;
      // One more run's worth of spread keeps rare outcomes from seeming exact.
      return { mean, variance: counts.reduce((sum, count) => sum + (count - mean) ** 2, 1) / counts.length ** 2 };
    });
    return { outcome, errors: Math.abs(ours.mean - theirs.mean) / Math.sqrt(ours.variance + theirs.variance) };
  });
  return gaps.reduce((most, gap) => (gap.errors > most.errors ? gap : most), { outcome: '', errors: 0 });
}

/** The whole first turn, and each of its calls. */
const firstTurn = ([calls]: Call[][]) => [`turn ${calls.map(callText).sort()}`, ...calls.map(callText)];
const actionCounts = (run: Call[][]) => run.flat().flatMap(({ name, terms }) => [name, `${name} ${terms[0]}`]);

function expectAlike(source: ProjectSource, runs: number, turns: number) {
  const [lifted, ground] = [liftedRuns(source, runs, turns), groundRuns(source, runs, turns)];
  for (const outcomesOf of [firstTurn, actionCounts]) {
    const { outcome, errors } = largestGap(lifted, ground, outcomesOf);
    expect(errors, outcome).toBeLessThan(MOST_ERRORS);
  }
}

/**
 * Grounding can prove a condition dead, and sees which facts a recursive predicate rests on, so in some worlds it finds
 * less interference.
 */
function interfereAlike(source: ProjectSource) {
  const [ground, simulator] = [worldOf(source), new Simulator(projectOf(source))];
  const { acts } = simulator.stateAt().applicable();
  return acts.every((first, at) =>
    acts.slice(0, at).every((second) => {
      const calls = [first.call, second.call];
      return first.agent === second.agent || !ground.faultOf(calls) === !simulator.faultOf(calls);
    }),
  );
}

describe('turns have the chances that the ground chooser gives them', () => {
  const worlds = seeds(24).filter((seed) => interfereAlike(randomLife(seed).source));

  it('in worlds of which most have the same interference', () => {
    expect(worlds.length).toBeGreaterThan(0.6 * seeds(24).length);
  });

  it.each(worlds)('from the start of random world %i', (seed) => expectAlike(randomLife(seed).source, 500, 1));

  it.each(seeds(5))('along runs of random game %i', (seed) => {
    expectAlike(withSettings(randomGame(seed).plain, { goals: [] }), 150, 40);
  });

  it('in a crowd, whose calls are counted and not listed', () => {
    const people = Array.from({ length: 16 }, (_, index) => `p${index}`);
    const tell = action(
      'tell',
      '(at ?p ?x) (at ?o ?x) (not (= ?p ?o)) (news ?p) (not (news ?o))',
      '(news ?o)',
      '?o - person ?x - place',
    );
    const greet = action('greet', '(at ?p ?x) (at ?o ?x) (not (= ?p ?o))', '(glad ?o)', '?o - person ?x - place');
    const source = sourceOf(
      [
        `(:types person place) (:predicates (at ?p - person ?x - place) (news ?p - person) (glad ?p - person)) ${tell} ${greet}`,
      ],
      `(:objects ${people.join(' ')} - person inn - place) (:init (news p3) ${people.map((each) => `(at ${each} inn)`).join(' ')})`,
      { lifetimes: { news: 4 }, weights: { tell: 0.2, greet: 0.05 } },
    );
    expectAlike(source, 200, 10);
  });

  it('which the comparison tells from those of a world that idles half as much again', () => {
    const source = withSettings(randomGame(1).plain, { goals: [], idleWeight: 2 });
    const idler = withSettings(source, { idleWeight: 3 });
    expect(largestGap(liftedRuns(idler, 150, 40), groundRuns(source, 150, 40), actionCounts).errors).toBeGreaterThan(
      MOST_ERRORS,
    );
  });
});
