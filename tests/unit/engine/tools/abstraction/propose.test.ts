import { describe, expect, test } from 'vitest';
import { callText } from '../../../../../src-main/engine/pddl/model';
import { loadProject } from '../../../../../src-main/engine/project/loading/load';
import { edited, NO_EDIT } from '../../../../../src-main/engine/project/loading/project-edit';
import type { ProjectSource } from '../../../../../src-main/engine/project/source/source';
import { groundProject } from '../../../../../src-main/engine/regions/planning/grounded/hierarchy/grounded-project';
import { clusterPlaces } from '../../../../../src-main/engine/tools/abstraction/levels/clustering';
import type { Candidate } from '../../../../../src-main/engine/tools/abstraction/proposals/proposal';
import { proposeLevels } from '../../../../../src-main/engine/tools/abstraction/proposals/propose';
import { verify } from '../../../../../src-main/engine/tools/abstraction/verification/verify';
import { Dice } from '../../../support/dice';
import { randomWorld } from '../../../support/random-world';
import {
  alibisOf,
  example,
  play,
  projectOf,
  runSchedule,
  sourceOf,
  withSettings,
  worldOf,
} from '../../../support/worlds';
import { replaced, smallRovers } from './sources';

/** A clock that ticks once each time that it is read. */
function proposed(source: ProjectSource, options = {}) {
  let ticks = 0;
  const clock = () => ticks++;
  return proposeLevels(source, projectOf(source), { clock, alternatives: false, ...options }).proposals;
}

function accepting(source: ProjectSource, proposals: Candidate[]) {
  return edited(source, proposals.findLast(({ recommended }) => recommended)?.edit ?? NO_EDIT);
}

describe('from the finest rovers alone', () => {
  const finest = { levels: [{ domain: 'level-3.pddl', observability: 0 }], allowExtra: [] };
  const source = smallRovers(finest);
  const proposals = proposed(source, { pins: ['been-at'], levels: 3 });
  const derived = accepting(source, proposals);

  test("come the paper's levels 2 and 1, with their ground actions", () => {
    const { 'problem.pddl': problem } = example('rovers').files;
    const actionsOf = (each: ProjectSource) =>
      groundProject(projectOf(each))
        .levels.slice(-3)
        .map(({ task }) => task.actions.map(callText).sort());
    expect(proposals.slice(0, 2)).toMatchObject([
      { title: 'Without battery and level', verdict: 'proved', allowExtra: [], goal: 'reachable' },
      { title: 'Without obstacle', verdict: 'proved', allowExtra: ['been-at'], buildsOn: proposals[0].id },
    ]);
    expect(actionsOf({ files: { ...derived.files, 'problem.pddl': problem } })).toEqual(actionsOf(example('rovers')));
    expect(proposals[0].states.coarser.states / proposals[0].states.finer.states).toBeCloseTo(1 / 4);
    expect(proposals[0].diff).toContain('-  (:action charge');
  });

  test('comes a level of regions, whose turns last longer', () => {
    const [regions] = projectOf(derived).levels;
    expect(proposals[2]).toMatchObject({ kind: 'regions', verdict: 'proved' });
    expect(regions.projection?.objects).toHaveLength(3);
    expect(regions.turnSeconds).toBeGreaterThan(1);
  });

  test('no step of an alibi is hurried, as many would be were the turns as short as the finest', () => {
    const hurried = (each: ProjectSource) => {
      const world = worldOf(each, 77);
      expect(runSchedule(world, '1:30,4:1')).toBeUndefined();
      const overruns = (turns) =>
        turns.flatMap(({ alibi }) => (alibi ? [alibi.overrun, ...overruns(alibi.turns)] : []));
      return overruns(world.history.roots).filter((overrun) => overrun > 0).length;
    };
    const levels = projectOf(derived).settings.levels.map((level) => ({ ...level, turnSeconds: 1 }));
    expect(hurried(withSettings(derived, { levels }))).toBeGreaterThan(10);
    expect(hurried(derived)).toBe(0);
  });

  test("the project checks and runs, and the designer's files are as they were", () => {
    expect(loadProject(derived).diagnostics.filter(({ severity }) => severity !== 'hint')).toEqual([]);
    expect(runSchedule(worldOf(derived), '1:15,4:2')).toBeUndefined();
    expect(derived.files).toMatchObject({ ...source.files, 'alibi.json': expect.any(String) });
  });

  test('what nothing reads goes first, unless it is pinned', () => {
    expect(proposed(source, { levels: 1 })[0]).toMatchObject({
      title: 'Without been-at',
      summary: expect.stringContaining('argument'),
    });
    expect(proposed(source, { levels: 1, pins: ['been-at', 'battery'] })[0].title).not.toContain('battery');
  });

  test('a level that would lie is listed as refuted, and not recommended', () => {
    const walled = replaced(source, 'problem.pddl', '(dock ', '(obstacle waypoint4 waypoint8) (dock ');
    const lying = proposed(walled, { pins: ['been-at'], levels: 2 }).find(({ title }) => title === 'Without obstacle');
    expect(lying).toMatchObject({ verdict: 'refuted', recommended: false });
  });
});

test('a level above a world with a clock and rules declares no clock, and runs', () => {
  const life = { clock: { start: '06:00' }, rules: [{ name: 'Return', every: 4, do: '(in entity1 room2)' }] };
  const source = example('handover', { levels: [{ domain: 'level-2.pddl' }], ...life });
  const derived = accepting(source, proposed(source, { levels: 1 }));
  expect(derived.files[projectOf(derived).levels[0].domainFile]).not.toMatch(/clock|leads-to \?/);
  expect(runSchedule(worldOf(derived), '1:3,2:1')).toBeUndefined();
});

describe('macros', () => {
  const porter = (roads: string, more = '') =>
    replaced(
      sourceOf(
        [
          `(:types person box room)
           (:predicates (at ?p - person ?r - room) (lies ?b - box ?r - room) (holds ?p - person ?b - box) (road ?a ?b - room) (shown ?b - box))
           (:action walk :parameters (?p - person ?from ?to - room) :precondition (and (at ?p ?from) (road ?from ?to))
             :effect (and (not (at ?p ?from)) (at ?p ?to)))
           (:action lift :parameters (?p - person ?b - box ?r - room) :precondition (and (at ?p ?r) (lies ?b ?r))
             :effect (and (not (lies ?b ?r)) (holds ?p ?b)))
           (:action drop :parameters (?p - person ?b - box ?r - room) :precondition (and (at ?p ?r) (holds ?p ?b))
             :effect (and (not (holds ?p ?b)) (lies ?b ?r))) ${more}`,
        ],
        `(:objects ann - person crate chest - box hall yard - room) (:init (at ann hall) (lies crate hall) (lies chest hall) ${roads})`,
      ),
      'problem.pddl',
      '(:goal (and))',
      '(:goal (lies crate yard))',
    );
  const roads = '(road hall yard) (road yard hall)';

  test('replace the steps that they cover, and their alibi is those steps', () => {
    const source = porter(roads);
    const proposals = proposed(source, { pins: ['at'], levels: 1 });
    expect(proposals[0]).toMatchObject({
      description: 'Has lift-then-walk-then-drop in place of lift and drop.',
      summary: expect.stringContaining('argument'),
      states: { finer: { states: 18 }, coarser: { states: 8 } },
    });
    const world = play(worldOf(accepting(source, proposals)), '(lift-then-walk-then-drop ann crate hall yard)');
    expect(world.setLevel(2)).toBeUndefined();
    expect(alibisOf(world)).toEqual([['(lift ann crate hall)', '(walk ann hall yard)', '(drop ann crate yard)']]);
  });

  test('replace nothing where an outcome would be lost', () => {
    const show = '(:action show :parameters (?p - person ?b - box) :precondition (holds ?p ?b) :effect (shown ?b))';
    const titles = proposed(porter(roads, show), { pins: ['at', 'shown'], levels: 1, alternatives: true }).map(
      ({ title }) => title,
    );
    expect(titles).not.toContain('Macros through holds');
  });

  test('a macro that says more than its steps do is not proved by argument', () => {
    const derived = accepting(porter(roads), proposed(porter(roads), { pins: ['at'], levels: 1 }));
    const oneWay = replaced(derived, 'problem.pddl', '(road yard hall)', '');
    const lying = replaced(oneWay, 'macros-through-holds.pddl', '(road ?r ?to)', '');
    expect(verify(groundProject(projectOf(oneWay)), oneWay).verdict).toBe('proved');
    expect(verify(groundProject(projectOf(lying)), lying).verdict).toBe('refuted');
  });
});

test('what is recommended for a random world is a sound project without a refuted level', () => {
  let levels = 0;
  for (let seed = 0; seed < 15; seed++) {
    const source = withSettings(randomWorld(seed), { levels: [{ domain: 'level-2.pddl' }] });
    const derived = accepting(source, proposed(source, { pins: ['p0'] }));
    const world = groundProject(projectOf(derived));
    expect(verify(world, derived).verdict, `seed ${seed}`).toBe('proved');
    levels += world.links.length;
  }
  expect(levels).toBeGreaterThan(8);
}, 60_000);

test('regions cover a map, and are strongly connected within themselves', () => {
  let merged = 0;
  for (let seed = 0; seed < 200; seed++) {
    const dice = new Dice(seed);
    const places = dice.several(2, 16, (index) => `p${index}`);
    const map = new Map(places.map((place) => [place, new Set(dice.several(0, 4, () => dice.pick(places)))]));
    const regions = clusterPlaces(map, 4);
    expect(regions.flat().sort()).toEqual(places.toSorted());
    merged += places.length - regions.length;
    for (const region of regions) {
      expect(region.length).toBeLessThanOrEqual(4);
      for (const start of region) {
        const reached = new Set([start]);
        for (const place of reached)
          for (const next of map.get(place) ?? []) if (region.includes(next)) reached.add(next);
        expect(reached.size).toBe(region.length);
      }
    }
  }
  expect(merged).toBeGreaterThan(300);
});
