import { describe, expect, it } from 'vitest';
import { callFromText, callText } from '../../../../../src-main/engine/pddl/model';
import { setFacts } from '../../../../../src-main/engine/regions/planning/directing/directing';
import { stretchIn, timeIn } from '../../../../../src-main/engine/regions/planning/directing/read-input';
import { reveal } from '../../../../../src-main/engine/regions/planning/directing/revealing';
import { addToTurn, denyAction } from '../../../../../src-main/engine/regions/planning/directing/turn-edits';
import { GroundedSimulation } from '../../../../../src-main/engine/regions/planning/grounded/grounded-simulation';
import { historyFile } from '../../../../../src-main/engine/regions/planning/inspection/history-file';
import { askThePast, doingsOf } from '../../../../../src-main/engine/regions/planning/inspection/query';
import { textOf } from '../../../support/pddl-text';
import { alibisOf, example, holdsNow, play, runSchedule, worldOf } from '../../../support/worlds';

const HOUR = 3600;
const { ground } = worldOf(example('smugglers'));
const town = (seed = 1) => new GroundedSimulation(ground, { seed });
const theft = () => play(town(), textOf('resources/examples/smugglers/theft.script'));
const textOfHistory = (world) => JSON.stringify(historyFile(world.history));

describe("the smugglers' town", () => {
  it('has its villagers at home for one who arrives at night after three days', () => {
    for (let seed = 1; seed <= 4; seed++) {
      const world = town(seed);
      expect(runSchedule(world, '1:78,2:0')).toBeUndefined();
      expect(
        ['(at greta bakery)', '(at hugo cottages)', '(at ines cottages)'].filter((fact) => !holdsNow(world, fact)),
      ).toEqual([]);
      expect(ground.links[0].projector.contradictions(world.state, world.history.stateAt(1))).toEqual([]);
      expect(textOfHistory(world)).not.toMatch(/knock-out|vera|sailor|contradictions/);
    }
  });

  it('keeps the theft, which leaves footprints, and agrees with the witness', () => {
    const world = theft();
    expect(askThePast(world, '(footprints ?who shop)', 10 * HOUR)).toMatchObject({
      level: 2,
      answers: [{ objects: ['silas'] }],
    });
    expect(askThePast(world, '(at silas ?where)', 7 * HOUR)).toMatchObject({ answers: [{ objects: ['dock'] }] });
    expect(world.setLevel(2)).toBeUndefined();
    expect(holdsNow(world, '(footprints silas shop)')).toBe(true);
    const told = doingsOf(world, 'Silas', 9 * HOUR, 10 * HOUR).map(({ sentence }) => sentence);
    expect(told.join(', ')).toMatch(/silas walks from the square to the shop, silas empties the till of hugo/);
  });
});

describe('asking the past', () => {
  it('refines to the finest level, but only up to the time that the question needs', () => {
    expect(askThePast(theft(), '(asleep ?who)', 10 * HOUR)).toMatchObject({ level: 2, answers: { length: 3 } });
    const world = theft();
    askThePast(world, '(asleep ?who)', 2.5 * HOUR);
    expect(Math.max(...world.history.roots.filter(({ alibi }) => alibi).map(({ end }) => end))).toBe(3 * HOUR);
  });

  it('gives the stretches in which an answer held', () => {
    expect(askThePast(theft(), '(night)', 0, 14 * HOUR)).toMatchObject({
      answers: [{ from: 4 * HOUR, to: 14 * HOUR }],
    });
  });
});

describe('a revelation', () => {
  it.each([
    ['(at silas cove)', 7, 'cannot have held at day 1 23:00'],
    ['(not (night))', 7, 'cannot have held'],
    ['(at vera shop)', 3, 'vera is controlled'],
    ['(at silas moon)', 3, '"moon"'],
    ['(night)', 99, 'the run lasts from day 1 16:00 to day 2 06:00'],
  ])('of %s at hour %i is refused, and changes nothing', (text, hour, message) => {
    const world = theft();
    const before = textOfHistory(world);
    expect(() => reveal(world, text, hour * HOUR)).toThrow(message);
    expect([textOfHistory(world), world.revelations.length]).toEqual([before, 1]);
  });

  it('cannot rewrite an alibi that was seen', () => {
    expect(reveal(theft(), '(at otto cove)', HOUR).change?.heldAt).toBe(HOUR);
    const world = theft();
    world.setLevel(2);
    expect(() => reveal(world, '(at otto cove)', HOUR)).toThrow('what is already known says otherwise');
  });
});

describe('outside changes', () => {
  it('set a fine fact at a coarse level, where the alibi then finds it', () => {
    const world = play(
      worldOf(example('rovers')),
      '(move rover2 waypoint6 waypoint7)',
      'set (not (obstacle waypoint6 waypoint8))',
      '(move rover1 waypoint6 waypoint8)',
    );
    expect(world.setLevel(3)).toBeUndefined();
    expect(alibisOf(world)[2]).toEqual(['(move rover1 waypoint6 waypoint8)']);
  });

  it('cannot move the clock, or name what no level has', () => {
    expect(() => setFacts(town(), '(assign (clock) 5)')).toThrow('only time moves the clock');
    expect(() => setFacts(town(), '(nigth)')).toThrow('did you mean "night"');
  });

  it('bring an agent in from its pool and take it out again', () => {
    const world = play(
      town(),
      'set (assign (loaves) 9)',
      '(idle)',
      'spawn sailor',
      '(buy-bread sailor-1 hugo)',
      'retire sailor-1',
    );
    expect(() => play(world, '(buy-bread sailor-1 hugo)')).toThrow('cannot run');
    expect(runSchedule(world, '1:3,2:8')).toBeUndefined();
    const steps = doingsOf(world, 'sailor-1', 0, Infinity).map(({ text }) => text);
    expect(steps.join(' ')).toMatch(
      /^\(walk sailor-1 dock .*\(walk sailor-1 square shop\) \(buy-bread sailor-1 hugo\)/,
    );
    expect(holdsNow(world, '(at sailor-1 shop)')).toBe(false);
    expect(() => play(world, 'spawn sailor', 'spawn sailor', 'spawn sailor')).toThrow('all 2 agents');
  });

  it('jump to a state, to which finer levels are anchored', () => {
    const world = worldOf(example('handover'));
    const start = world.running.snapshot(world.state);
    world.jumpTo({ ...start, facts: [callFromText('(holds entity1 parcel)')] });
    expect([world.setLevel(2), world.history.anchors, holdsNow(world, '(holds entity1 parcel)')]).toEqual([
      undefined,
      1,
      true,
    ]);
  });
});

describe('a player', () => {
  it('acts when told, while the others choose, and one proposed action can be denied', () => {
    const world = town();
    world.setLevel(2);
    const walk = callFromText('(walk vera guardhouse square)');
    world.propose();
    const { actions, told } = addToTurn(world, [walk]);
    expect([told?.map(callText), actions.length > 1]).toEqual([[callText(walk)], true]);
    denyAction(world, actions[0]);
    expect(world.accept().actions).toEqual(actions.slice(1));
    expect(holdsNow(world, '(at vera square)')).toBe(true);
  });

  it('leaves denied agents idle when another action is forced, for that turn only', () => {
    const world = town();
    while (world.history.time < 6 * HOUR) world.step();
    const [first, second, third] = world.propose().actions;
    const agentsOf = ({ actions }) => actions.map((action) => world.running.agentOf(action));
    const [one, other] = agentsOf({ actions: [first, second] });
    denyAction(world, first);
    denyAction(world, second);
    expect(agentsOf(addToTurn(world, [third])).filter((agent) => [one, other].includes(agent))).toEqual([]);
    expect(agentsOf(addToTurn(world, [second])).filter((agent) => [one, other].includes(agent))).toEqual([other]);
    world.accept();
    expect(agentsOf(world.propose())).toContain(one);
  });

  it('is told that an agent is absent, before what else its action lacks', () => {
    expect(() => addToTurn(town(), [callFromText('(buy-bread sailor-1 hugo)')])).toThrow('not in the world');
  });

  it('cannot leave a number without a value', () => {
    const world = town();
    expect(() => setFacts(world, '(assign (gold vera) (/ 1 0))')).toThrow('(gold vera) without a value');
    expect(world.history.roots).toEqual([]);
  });
});

it('takes a stretch of bare hours as the last whole one, and names times that cannot be', () => {
  const world = town();
  while (world.history.time < 31 * HOUR) world.step();
  expect(stretchIn(world, '22:00', '02:00')).toEqual([6 * HOUR, 10 * HOUR]);
  expect(stretchIn(world, '22:00', 'now')).toEqual([30 * HOUR, 31 * HOUR]);
  expect(() => askThePast(world, '(night)', ...stretchIn(world, 'day 2 22:00', '02:00'))).toThrow(
    'ends at day 2 02:00, before it starts at day 2 22:00',
  );
  expect(() => reveal(world, '(night)', timeIn(world, 'day 0 02:00'))).toThrow('nothing is known of day 0 02:00');
});

it('forks a run from any turn, and leaves the first as it was', () => {
  const world = worldOf(example('rovers'));
  runSchedule(world, '1:10');
  const before = textOfHistory(world);
  const [same, other] = [world.seed, 5].map((seed) => world.fork(world.history.roots[3], seed));
  for (const fork of [same, other]) runSchedule(fork, '1:6');
  expect([textOfHistory(world), textOfHistory(same)]).toEqual([before, before]);
  expect(historyFile(other.history).turns.slice(0, 4)).toEqual(historyFile(world.history).turns.slice(0, 4));
  expect(textOfHistory(other)).not.toBe(before);
});
