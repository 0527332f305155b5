import { describe, expect, test } from 'vitest';
import { UNWATCHED } from '../../../../../src-main/engine/base/job';
import { soundWorld } from '../../../../../src-main/engine/tools/compare/sound-world';
import { profileRun } from '../../../../../src-main/engine/tools/profile/profile';
import { typicalDay } from '../../../../../src-main/engine/tools/profile/typical-day';
import { workingClock } from '../../../../../src-main/engine/tools/profile/working-clock';
import { World } from '../../../../../src-main/engine/world/world';
import { example, projectOf, sourceOf } from '../../../support/worlds';

const DOMAIN = `(:requirements :strips :typing)
  (:types fisher cook - person place)
  (:predicates (at ?p - person ?l - place) (path ?a ?b - place) (water ?l - place) (rich ?p - person))
  (:action walk :parameters (?p - person ?a ?b - place)
    :precondition (and (at ?p ?a) (path ?a ?b)) :effect (and (not (at ?p ?a)) (at ?p ?b)))
  (:action fish :parameters (?p - fisher ?l - place) :precondition (and (at ?p ?l) (water ?l)) :effect (and))
  (:action boast :parameters (?p - person) :precondition (rich ?p) :effect (not (rich ?p)))`;
const PROBLEM = `(:objects ann bob - fisher cy - cook hut lane pier isle - place)
  (:init (at ann hut) (at bob hut) (at cy hut) (water pier) (path hut lane) (path lane hut) (path lane pier) (path pier lane))`;
const SETTINGS = {
  agents: ['person'],
  clock: { start: '06:00', daySeconds: 480 },
  counters: { walk: { action: 'walk' }, fish: { action: 'fish' } },
  goals: [
    { agents: 'person', from: '22:00', to: '06:00', goal: '(at ?self hut)' },
    { agents: 'fisher', from: '08:00', to: '16:00', goal: '(at ?self pier)' },
    { agents: 'cook', goal: '(at ?self isle)' },
  ],
};
const quay = sourceOf([DOMAIN], PROBLEM, SETTINGS);

const profileOf = (source, request = {}, job = UNWATCHED) =>
  profileRun(soundWorld(source), { seconds: 480, ...request, now: () => performance.now(), job });

describe('a profile', () => {
  test('counts what a plain run does, and names what never worked, with its place', () => {
    const { actions, failedGoals, neverRan, goals, parts, milliseconds } = profileOf(quay);
    const plain = new World(soundWorld(quay), {});
    plain.advanceTo(480);
    for (const [name, count] of plain.counters()) expect(actions.find((each) => each.name === name).runs).toBe(count);
    expect(neverRan).toMatchObject([{ name: 'boast', place: { line: 7 } }]);
    expect(failedGoals).toMatchObject([
      { text: '(at ?self isle)', agent: 'cy', agentCount: 1, place: { file: 'alibi.json' } },
    ]);
    expect(goals.find(({ agents }) => agents === 'fisher').searches).toBeGreaterThan(0);
    expect(Object.values(parts).reduce((sum, part) => sum + part)).toBeCloseTo(milliseconds);
  });

  test('of an errand level counts the steps of trips', () => {
    const settings = JSON.parse(quay.files['alibi.json']);
    settings.levels.unshift({ domain: 'errands.pddl', turnSeconds: 10, errands: { moves: ['walk'] } });
    const source = { files: { ...quay.files, 'errands.pddl': '', 'alibi.json': JSON.stringify(settings) } };
    const plain = new World(soundWorld(source), {});
    plain.advanceTo(480);
    const { actions } = profileOf(source, { watch: 1 });
    expect(actions.find(({ name }) => name === 'walk').runs).toBe(plain.counters().get('walk'));
    expect(
      profileOf(source)
        .alibis.map(({ time }) => time)
        .sort(),
    ).toEqual([120, 240, 360, 480]);
  });

  test('of grounded levels has each rise, and the actions whose steps were searched for', () => {
    const { alibis, actions, isGrounded } = profileOf(example('rovers'), { seconds: 24 });
    expect(isGrounded).toBe(true);
    expect(alibis).toHaveLength(4);
    const inAlibis = alibis.reduce((sum, alibi) => sum + alibi.actions, 0);
    expect(inAlibis).toBeGreaterThan(0);
    expect(actions.filter(({ level }) => level > 1).reduce((sum, { runs }) => sum + runs, 0)).toBeGreaterThanOrEqual(
      inAlibis,
    );
    expect(actions.some(({ level, milliseconds }) => level === 1 && milliseconds > 0)).toBe(true);
  });

  test('that is stopped gives what has run', () => {
    let fraction = 0;
    const job = { shouldStop: () => fraction >= 0.5, report: (progress) => (fraction = progress.fraction ?? 0) };
    expect(profileOf(quay, {}, job)).toMatchObject({ stopped: true, seconds: 240 });
  });

  test('refuses what the project does not have', () => {
    expect(() => profileOf(quay, { watch: 2 })).toThrow('there is no level 2');
    expect(() => profileOf(quay, { watch: 'path' })).toThrow('observer.path');
    expect(() => profileOf(example('traffic'))).toThrow('only a planning world');
  });
});

test('a typical day shows when goals held and actions ran', () => {
  const { days, kinds } = typicalDay(projectOf(quay), { kinds: ['fisher', 'cy'], days: 3 }, UNWATCHED);
  const [fishers, cook] = kinds;
  const hours = (values, from: number, to: number) => [...new Set(values.slice(from * 2, to * 2))];
  expect([days, fishers.count, cook.count]).toEqual([3, 2, 1]);
  expect(hours(fishers.held[0], 0, 6)).toEqual([1]);
  expect(hours(fishers.held[1], 9, 16)).toEqual([1]);
  expect(hours(cook.held[2], 0, 24)).toEqual([0]);
  const { times } = fishers.actions.find(({ name }) => name === 'fish');
  expect(hours(times, 0, 6)).toEqual([0]);
  expect(hours(times, 9, 16)).not.toContain(0);
  expect(cook.actions.map(({ name }) => name)).toEqual(['walk']);
});

describe('a slow run', () => {
  const watching = () => {
    const interims = [];
    let milliseconds = 0;
    const job = { ...UNWATCHED, report: ({ interim }) => interim && interims.push(structuredClone(interim)) };
    return { interims, job, now: () => (milliseconds += 150) };
  };

  test('reports its day so far, and ends after one whole day once its time is up', () => {
    const { interims, job, now } = watching();
    const whole = typicalDay(projectOf(quay), { kinds: ['fisher'], days: 3, milliseconds: 1 }, job, now);
    expect(whole).toEqual(typicalDay(projectOf(quay), { kinds: ['fisher'], days: 1 }, UNWATCHED));
    const { days } = interims[0];
    expect(days).toBeLessThan(0.2);
    expect(interims[0]).toEqual(typicalDay(projectOf(quay), { kinds: ['fisher'], days }, UNWATCHED));
  });

  test('reports its profile so far, which changes nothing of the last one', () => {
    const { interims, job, now } = watching();
    const runsOf = ({ actions }) => Object.fromEntries(actions.map(({ name, runs }) => [name, runs]));
    const whole = profileRun(soundWorld(quay), { seconds: 480, now, job });
    expect(runsOf(whole)).toEqual(runsOf(profileOf(quay)));
    const early = interims.find(({ seconds }) => seconds === 240);
    expect(runsOf(early)).toEqual(runsOf(profileOf(quay, { seconds: 240 })));
  });
});

test('a typical day is that of the site that was asked for', () => {
  const inland = `(define (problem q) (:domain d) (:objects dee - fisher hut lane pier isle - place) (:init (at dee hut)) (:goal (and)))`;
  const sites = [
    { name: 'Quay', position: [0, 0] },
    { name: 'Moor', position: [900, 0], problem: 'moor.pddl' },
  ];
  const project = projectOf(sourceOf([DOMAIN], PROBLEM, { ...SETTINGS, sites }, { 'moor.pddl': inland }));
  expect(typicalDay(project, { kinds: ['fisher'], days: 1, site: 1 }, UNWATCHED)).toMatchObject({
    site: 'Moor',
    kinds: [{ count: 1, actions: [] }],
  });
});

test('the working clock leaves out an interruption, but not long work', () => {
  let [wall, processor] = [0, 0];
  const clock = workingClock({ now: () => wall, processorTime: () => (processor += 1e-6) });
  const pass = (elapsed: number, worked: number) => {
    const before = clock();
    wall += elapsed;
    processor += worked;
    return Number((clock() - before).toFixed(3));
  };
  expect([pass(0.1, 0.1), pass(8, 0.02), pass(5, 5), pass(9, 3)]).toEqual([0.1, 0.02, 5, 3]);
});
