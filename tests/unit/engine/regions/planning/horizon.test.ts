import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { Refusal } from '../../../../../src-main/engine/base/refusal';
import { GroundedSimulation } from '../../../../../src-main/engine/regions/planning/grounded/grounded-simulation';
import { countersOf } from '../../../../../src-main/engine/regions/planning/grounded/history/counters';
import { restoreRun } from '../../../../../src-main/engine/regions/planning/grounded/restore';
import { saveRun } from '../../../../../src-main/engine/regions/planning/grounded/saving/save';
import { historyFile } from '../../../../../src-main/engine/regions/planning/inspection/history-file';
import { askThePast } from '../../../../../src-main/engine/regions/planning/inspection/query';
import { readProjectSource } from '../../../../../src-main/files/project-folder';
import { Dice } from '../../../support/dice';
import { expectConsistent } from '../../../support/history-oracle';
import { townSource } from '../../../support/large-worlds';
import { randomWorld } from '../../../support/random-world';
import { readSavedSimulation } from '../../../support/running';
import {
  action,
  alibisOf,
  example,
  holdsNow,
  play,
  projectOf,
  runSchedule,
  sourceOf,
  withSettings,
  worldOf,
} from '../../../support/worlds';

const reopened = (world: GroundedSimulation) =>
  restoreRun(world.project, readSavedSimulation(JSON.stringify(saveRun(world))), undefined, () => world.ground)
    .simulation;

const PLACES = '(:types person place) (:predicates (rich ?p - person) (waved ?p - person) MORE)';
const wave = [action('wave', '(not (waved ?p))', '(waved ?p)'), action('stop', '(waved ?p)', '(not (waved ?p))')];
const village = (settings = {}) =>
  worldOf(
    sourceOf(
      [
        [PLACES.replace('MORE', ''), action('steal', '', '(rich ?p)'), ...wave].join(' '),
        [
          PLACES.replace(
            'MORE',
            '(at ?p - person ?x - place) (shop ?x - place) (prints ?p - person) (scar ?p - person)',
          ),
          action('steal', '(at ?p ?x) (shop ?x)', '(rich ?p) (prints ?p)', '?x - place'),
          action('walk', '(at ?p ?x)', '(not (at ?p ?x)) (at ?p ?y)', '?x ?y - place'),
          action('brawl', '', '(scar ?p)'),
          ...wave,
        ].join(' '),
      ],
      '(:objects ann bob - person inn store cave - place) (:init (at ann inn) (at bob inn) (shop store))',
      { horizon: { turns: 3 }, ...settings },
    ),
  );
const idle = (turns: number) => Array(turns).fill('(idle)');

describe('within the horizon', () => {
  it('the latest turns get an alibi each, and older ones share one, but for kept events', () => {
    const world = village({ horizon: { turns: 20, detailed: 2, together: 3 }, keep: ['steal'] });
    play(world, ...idle(5), '(steal ann)', '(wave bob)', '(idle)', '(wave ann)', '(idle)');
    expect(world.setLevel(2)).toBeUndefined();
    expect(world.history.roots.map(({ alibi }) => alibi?.explains.length ?? 0).join('')).toBe('0030210211');
  });

  it('what an agent did and undid in shared turns needs no story', () => {
    const world = play(village({ horizon: { turns: 20, detailed: 0 } }), '(wave ann) (wave bob)', '(stop ann)');
    world.setLevel(2);
    expect(alibisOf(world)).toEqual([undefined, ['(wave bob)']]);
  });

  it('shared alibis of random worlds pass the oracle, and fail only where single ones do', () => {
    let shared = 0;
    for (let seed = 1; seed <= 80; seed++) {
      const world = worldOf(
        withSettings(randomWorld(seed, 2 + (seed % 2)), { horizon: { turns: 50, detailed: 1, together: 4 } }),
        seed,
      );
      const single = new GroundedSimulation(world.ground, { seed, remembersAll: true });
      const schedule = `1:7,${world.ground.levels.length}:0`;
      const [failure, singleFailure] = [world, single].map((each) => runSchedule(each, schedule));
      if (seed % 2 === 0) expect(failure === undefined, `seed ${seed}`).toBe(singleFailure === undefined);
      const { turns } = historyFile(world.history);
      expectConsistent(world.project, turns);
      shared += turns.filter(({ covers }) => covers).length;
    }
    expect(shared).toBeGreaterThan(60);
  });
});

describe('beyond the horizon', () => {
  it('turns are dropped, and the anchor is counted apart', () => {
    const world = play(village(), '(wave ann)', ...idle(99));
    expect([world.history.roots.length, world.history.find(0), world.history.turnCount]).toEqual([3, undefined, 100]);
    expect(world.setLevel(2)).toBeUndefined();
    expect([world.history.forgotten, world.history.anchors]).toEqual([{ until: 97, turns: 97, anchors: 1 }, 0]);
    expect([holdsNow(world, '(waved ann)'), world.history.roots[0].number]).toEqual([true, 98]);
  });

  it('a kept event stays on record and leaves its traces, and its agent is where it left them', () => {
    const world = play(village({ keep: ['steal'] }), '(steal ann)', ...idle(9));
    world.setLevel(2);
    expect(world.history.past.events).toEqual([{ time: 0, level: 1, calls: ['(steal ann)'] }]);
    expect(['(prints ann)', '(at ann store)', '(at ann inn)'].map((fact) => holdsNow(world, fact))).toEqual([
      true,
      true,
      false,
    ]);
  });

  it('only so many events stay on record', () => {
    const world = play(village({ keep: ['steal'], horizon: { turns: 1, events: 2 } }), ...Array(6).fill('(steal ann)'));
    expect([world.history.past.events.map(({ time }) => time), world.history.past.eventCount]).toEqual([[3, 4], 5]);
  });

  it('what was seen, revealed or set survives, also through a saved run', () => {
    const seen = village();
    seen.setLevel(2);
    play(seen, '(walk bob inn cave)').setLevel(1);
    play(
      seen,
      '(steal ann)',
      'set (and (not (at ann inn)) (at ann cave))',
      ...idle(2),
      'reveal at 3 (scar ann)',
      ...idle(9),
    );
    for (const world of [reopened(seen), seen]) {
      expect([world.setLevel(2), world.revelations]).toEqual([undefined, []]);
      expect(['(at bob cave)', '(at ann cave)', '(scar ann)'].filter((fact) => !holdsNow(world, fact))).toEqual([]);
      expect(world.history.past.events.map(({ change }) => change?.kind)).toEqual(['set', 'reveal']);
    }
  });

  it('nothing can be asked or revealed, and the refusal says why', () => {
    const world = play(village(), '(steal ann)', ...idle(9));
    expect(() => askThePast(world, '(rich ?p)', 2)).toThrow(
      '2 s lies beyond the horizon: the time up to 7 s is forgotten',
    );
    expect(() => play(world, 'reveal at 7 (scar ann)')).toThrow('beyond the horizon');
    expect(askThePast(world, '(at ?p store)', 7)).toMatchObject({ answers: [{ objects: ['ann'] }] });
  });

  it('the town counts and runs as one that remembers all, and its sleepers are at home', () => {
    const world = worldOf(townSource(10, { horizon: { turns: 8, detailed: 2 } }));
    const whole = new GroundedSimulation(world.ground, { seed: 1, remembersAll: true });
    for (const each of [world, whole]) runSchedule(each, `1:${96 + 80}`);
    expect([countersOf(world), world.state]).toEqual([countersOf(whole), whole.state]);
    expect(countersOf(world).get('loaves baked')).toBeGreaterThan(0);
    expect([world.setLevel(3), world.history.anchors]).toEqual([undefined, 0]);
    const { facts } = world.running.snapshot(world.state);
    const pairs = (name) =>
      facts
        .filter((fact) => fact.name === name)
        .map(({ terms }) => terms.join())
        .sort();
    expect([pairs('home').length, pairs('home').filter((pair) => !pairs('at').includes(pair))]).toEqual([10, []]);
  });
});

describe('a run with a horizon', () => {
  it.each([
    ['random worlds', 60, (seed) => withSettings(randomWorld(seed, 3), { horizon: { turns: 3, detailed: 1 } })],
    ['the smugglers', 2, () => example('smugglers', { horizon: { turns: 3, detailed: 1 } })],
  ])('of %s keeps its levels in agreement, and goes on alike when saved or forked', (_, seeds, sourceFor) => {
    let anchors = 0;
    for (let seed = 1; seed <= seeds; seed++) {
      const dice = new Dice(seed);
      const world = worldOf(sourceFor(seed), seed);
      let twin = new GroundedSimulation(world.ground, { seed });
      const levels = world.ground.levels.length;
      for (let stage = 0; stage < 6; stage++) {
        const schedule = `${stage % 2 ? 2 + dice.below(levels - 1) : 1}:${stage === 2 ? 6 : dice.below(8)}`;
        expect(runSchedule(twin, schedule)?.turn.id, `seed ${seed}`).toBe(runSchedule(world, schedule)?.turn.id);
        expect(saveRun(twin), `seed ${seed}`).toEqual(saveRun(world));
        for (const { coarse, fine, projector } of world.ground.links.slice(0, world.level - 1))
          expect(
            projector.contradictions(world.history.stateAt(fine.number), world.history.stateAt(coarse.number)),
          ).toEqual([]);
        twin = stage % 2 ? reopened(twin) : twin.fork(twin.history.roots.at(-1));
      }
      anchors += world.history.past.anchors;
    }
    expect(anchors).toBeGreaterThan(seeds / 2);
  });

  it('whose past is damaged at random is refused or goes on, and never crashes', () => {
    const world = play(village({ keep: ['steal'] }), '(steal ann)', 'set (scar bob)', ...idle(6));
    const outcomes = { refused: 0, ran: 0 };
    for (let seed = 1; seed <= 150; seed++) {
      const dice = new Dice(seed);
      const saved = JSON.parse(JSON.stringify(saveRun(world)));
      const holder = dice.pick([saved.past, ...saved.past.edges]);
      holder[dice.pick(Object.keys(holder))] = dice.pick([
        0,
        1,
        1e9,
        -1,
        true,
        false,
        [],
        ['(no such)'],
        [['x', 3]],
        null,
      ]);
      try {
        runSchedule(
          restoreRun(world.project, readSavedSimulation(JSON.stringify(saved)), undefined, () => world.ground)
            .simulation,
          '1:4,2:4',
        );
        outcomes.ran++;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        outcomes.refused++;
      }
    }
    expect(Math.min(outcomes.refused, outcomes.ran)).toBeGreaterThan(10);
  });

  it('of format 1 opens and goes on, and one whose edges do not fit is refused', () => {
    const folder = 'tests/fixtures/format-1';
    const project = projectOf(withSettings(readProjectSource(folder).source, { horizon: { turns: 4, detailed: 2 } }));
    const saved = readSavedSimulation(readFileSync(`${folder}/horizon.run.json`, 'utf8'));
    const { simulation: world, notes } = restoreRun(project, saved);
    expect([notes, world.history.past.events.some(({ calls }) => calls?.includes('(steal silas hugo)'))]).toEqual([
      [],
      true,
    ]);
    expect(runSchedule(world, '1:2,2:2')).toBeUndefined();
    expect(() => restoreRun(project, { ...saved, level: 2 })).toThrow('damaged');
    expect(() =>
      restoreRun(project, { ...saved, past: { ...saved.past, edges: saved.past.edges.slice(0, 1) } }),
    ).toThrow('damaged');
  });
});
