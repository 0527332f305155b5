import { describe, expect, it } from 'vitest';
import { Refusal } from '../../../../../src-main/engine/base/refusal';
import { callFromText } from '../../../../../src-main/engine/pddl/model';
import { retireAgent, setFacts, spawnAgent } from '../../../../../src-main/engine/regions/planning/directing/directing';
import { reveal } from '../../../../../src-main/engine/regions/planning/directing/revealing';
import type { GroundedSimulation } from '../../../../../src-main/engine/regions/planning/grounded/grounded-simulation';
import { restoreRun } from '../../../../../src-main/engine/regions/planning/grounded/restore';
import { saveRun } from '../../../../../src-main/engine/regions/planning/grounded/saving/save';
import { historyFile, type TurnRecord } from '../../../../../src-main/engine/regions/planning/inspection/history-file';
import { askThePast } from '../../../../../src-main/engine/regions/planning/inspection/query';
import { PlanningDefinition } from '../../../../../src-main/engine/regions/planning/region/planning-definition';
import { readSavedRun } from '../../../../../src-main/engine/world/saving/saving';
import { readProjectSource } from '../../../../../src-main/files/project-folder';
import { Dice } from '../../../support/dice';
import { expectConsistent } from '../../../support/history-oracle';
import { textOf } from '../../../support/pddl-text';
import { randomWorld } from '../../../support/random-world';
import { readSavedSimulation } from '../../../support/running';
import { example, holdsNow, play, projectOf, runSchedule, withSettings, worldOf } from '../../../support/worlds';

const savedText = (world: GroundedSimulation) => JSON.stringify(saveRun(world));
const reopened = (world: GroundedSimulation, project = world.project) =>
  restoreRun(project, readSavedSimulation(savedText(world)));

/** One random thing that a game might do, and how it turned out. */
function randomMove(dice: Dice, { project, history }: GroundedSimulation): (world: GroundedSimulation) => unknown {
  const { domain, problem } = project.levels[project.levels.length - 1];
  const { name, parameters } = dice.pick(domain.predicates);
  const terms = parameters.map(
    ({ types }) =>
      dice.pick(problem.objects.filter((object) => object.types[0] === types[0] && object.name !== 'person-1')).name,
  );
  const atom = `(${[name, ...terms].join(' ')})`;
  const literal = dice.chance(50) ? atom : `(not ${atom})`;
  const [time, level] = [dice.below(history.time + 1), dice.pick([1, 1, 2, 3])];
  return dice.pick([
    ...Array(5).fill((world: GroundedSimulation) => void world.step()),
    (world) => world.setLevel(level)?.turn.id,
    (world) => void setFacts(world, literal),
    (world) => void reveal(world, literal, time),
    (world) => void reveal(world, literal, time),
    (world) => Object.keys(askThePast(world, atom, time)),
    (world) => void (world.absent.size > 0 ? spawnAgent(world, 'person') : retireAgent(world, 'person-1')),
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

/** Whatever `earlier` tells, `later` tells too. */
function expectNotRewritten(earlier: TurnRecord[], later: TurnRecord[]) {
  earlier.forEach(({ alibi, covers, ...turn }, index) => {
    expect(later[index]).toMatchObject(turn);
    if (!alibi) return;
    expect([later[index].alibi?.length, later[index].covers]).toEqual([alibi.length, covers]);
    expectNotRewritten(alibi, later[index].alibi ?? []);
  });
}

describe('under random schedules, outside changes and revelations', () => {
  it('no alibi contradicts what was seen or revealed, and a restored run goes on identically', () => {
    let checkedRevelations = 0;
    for (let seed = 1; seed <= 80; seed++) {
      const dice = new Dice(seed);
      const world = worldOf(
        withSettings(randomWorld(seed, 3), { pools: { person: { size: 1 } }, refinement: { maxStates: 5000 } }),
        seed,
      );
      let twin = reopened(world).simulation;
      for (let step = 0; step < 16; step++) {
        const seen = historyFile(world.history).turns;
        const move = step === 15 ? (each: GroundedSimulation) => each.setLevel(3)?.turn.id : randomMove(dice, world);
        expect(outcomeOf(move, twin), `seed ${seed}`).toEqual(outcomeOf(move, world));
        expectNotRewritten(seen, historyFile(world.history).turns);
        if (dice.chance(20)) twin = reopened(twin).simulation;
      }
      expect(savedText(twin), `seed ${seed}`).toBe(savedText(world));

      const outcomes = expectConsistent(world.project, historyFile(world.history).turns);
      if (world.level < 3) continue;
      const finest = outcomes.filter(({ turn }) => turn.level === 3);
      for (const [position, { turn }] of finest.entries()) {
        const { condition, heldAt } = turn.change ?? {};
        if (condition === undefined || heldAt === undefined) continue;
        const past = finest
          .slice(0, position + 1)
          .findLast(({ turn: each }) => (each.change ? each.time <= heldAt : each.time < heldAt));
        const fact = callFromText(condition.replace(/^\(not (.*)\)$/, '$1'));
        const held =
          past?.state.has(fact) ??
          world.project.levels[2].problem.facts.some((each) => JSON.stringify(each) === JSON.stringify(fact));
        expect(held, `seed ${seed}: ${condition} at ${heldAt}`).toBe(!condition.startsWith('(not'));
        checkedRevelations++;
      }
    }
    expect(checkedRevelations).toBeGreaterThan(40);
  });
});

describe('a saved run', () => {
  it('goes on identically in the middle of plans, long actions and lifetimes', () => {
    const world = play(worldOf(example('smugglers')), textOf('resources/examples/smugglers/theft.script'));
    runSchedule(world, '2:2');
    const { simulation: twin, notes } = reopened(world);
    for (const each of [world, twin]) expect(runSchedule(each, '2:30,1:12,2:3')).toBeUndefined();
    expect([savedText(twin), notes]).toEqual([savedText(world), []]);
  });

  const edited = (change: (text: string) => string) => {
    const world = worldOf(example('rovers'), 3);
    runSchedule(world, '1:12,3:4,1:3');
    const files = Object.entries(example('rovers').files).map(([file, text]) => [
      file,
      file.endsWith('.pddl') ? change(text) : text,
    ]);
    return { before: world, ...reopened(world, projectOf({ files: Object.fromEntries(files) })) };
  };

  it('opens whole after the project gained an object, a predicate and an action', () => {
    const {
      before,
      simulation: world,
      notes,
    } = edited((text) =>
      text
        .replace('rover1 rover2 - rover', 'rover0 rover1 rover2 - rover')
        .replace('(:init', '(:init (at rover0 waypoint1)')
        .replace('(:predicates', '(:predicates (waved ?r - rover)')
        .replace('(:action move', '(:action wave :parameters (?r - rover) :effect (waved ?r)) (:action move'),
    );
    expect([historyFile(world.history), notes]).toEqual([historyFile(before.history), []]);
    expect(world.setLevel(3)).toBeUndefined();
    expect(holdsNow(play(world, '(wave rover0)'), '(at rover0 waypoint1)')).toBe(true);
  });

  it('says what it could not carry over, and keeps the outcome', () => {
    const {
      before,
      simulation: world,
      notes,
    } = edited((text) => text.replaceAll('(:action move', '(:action drive').replaceAll('been-at ?r ?to', 'at ?r ?to'));
    expect(notes[0]).toMatch(
      /^level 1 can no longer run these calls of "move", so their turns keep only their outcome: \(move rover/,
    );
    const facts = (each: GroundedSimulation) =>
      each.running
        .snapshot(each.state)
        .facts.map((fact) => JSON.stringify(fact))
        .sort();
    expect(facts(world)).toEqual(facts(before));
  });

  it('says so where an edit of the start leaves its turns without their conditions', () => {
    const { notes } = edited((text) => text.replace('(at rover1 waypoint6)', '(at rover1 waypoint1)'));
    expect(notes.join('\n')).toContain('calls of "move" could no longer run where they did');
  });

  it.each([
    ['out of order', (run) => run.turns.reverse()],
    ['out of order', (run) => Object.assign(run.turns[1], { end: 0 })],
    ['out of order', (run) => Object.assign(run.turns[0].alibi.turns[0], { end: 99 })],
    ['has no alibi', (run) => Object.assign(run.turns[1], { alibi: undefined })],
    ['has no alibi', (run) => Object.assign(run, { level: 3 })],
    ['do not fit its levels', (run) => Object.assign(run, { level: 9 })],
  ])('is refused where damage leaves it "%s"', (message, damage) => {
    const world = worldOf(example('rovers'), 3);
    runSchedule(world, '1:2,3:1,1:1');
    const run = readSavedSimulation(savedText(world));
    damage(run);
    expect(() => restoreRun(world.project, run)).toThrow(message);
  });

  it.each([
    ['{"kind":"run","format":4}', 'has format 4'],
    ['{"kind":"run","format":1,"project":', 'cut short'],
    ['{"format":1,"turns":[]}', 'not a saved run'],
    ['{"kind":"run","format":1,"project":"x","levels":[]}', 'damaged at levels'],
  ])('%s is refused', (text, message) =>
    expect(() => readSavedRun(text, new PlanningDefinition(projectOf(example('handover'))))).toThrow(message),
  );

  it('of format 1 opens, with its project of format 1', () => {
    const folder = 'tests/fixtures/format-1';
    const { simulation: world, notes } = restoreRun(
      projectOf(readProjectSource(folder).source),
      readSavedSimulation(textOf(folder, 'theft.run.json')),
    );
    expect([historyFile(world.history), notes]).toEqual([JSON.parse(textOf(folder, 'theft.history.json')), []]);
    expect(runSchedule(world, '1:2,2:2')).toBeUndefined();
  });
});
