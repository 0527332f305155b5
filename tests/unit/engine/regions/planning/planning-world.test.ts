import { describe, expect, it } from 'vitest';
import { callText } from '../../../../../src-main/engine/pddl/model';
import { proposalView } from '../../../../../src-main/engine/regions/planning/inspection/turn-views';
import { example, play, worldOf } from '../../../support/worlds';

const at = (distance: number, visibility = 1) => ({ distance, visibility });
const rovers = (settings = {}) => worldOf(example('rovers', { observer: { proximityRange: 100 }, ...settings }));

describe('a proposed turn', () => {
  it('has pending facts, and enters the history only when accepted', () => {
    const world = rovers();
    const move = world.running.findAction({ name: 'move', terms: ['rover1', 'waypoint6', 'waypoint7'] });
    const { pending } = proposalView(world, world.propose(move && [move]));
    expect(pending.map(({ kind, text }) => `${kind} ${text}`).sort()).toEqual([
      'added (at rover1 waypoint7)',
      'added (been-at rover1 waypoint7)',
      'removed (at rover1 waypoint6)',
    ]);
    expect([world.history.roots.length, world.running.factHolds(world.state, '(at rover1 waypoint7)')]).toEqual([
      0,
      false,
    ]);
    world.accept();
    expect([world.history.roots.length, world.running.factHolds(world.state, '(at rover1 waypoint7)')]).toEqual([
      1,
      true,
    ]);
  });

  it('is rolled back when denied, and another is chosen', () => {
    const world = rovers();
    const proposals = new Set<string>();
    for (let denial = 0; denial < 10; denial++) {
      proposals.add(world.propose().actions.map(callText).join());
      world.deny();
    }
    expect([world.state, world.history.time]).toEqual([world.running.task.initial, 0]);
    expect(proposals.size).toBeGreaterThan(3);
  });

  it('holds back a change of level until it is settled', () => {
    const world = rovers();
    world.propose();
    world.observe(at(0));
    expect(world.level).toBe(1);
    world.accept();
    world.observe(at(0));
    expect(world.level).toBe(3);
  });
});

describe('the observer', () => {
  it('weighs proximity against visibility', () => {
    const world = rovers();
    world.observe(at(25, 0.5));
    expect(world.observation).toEqual({ proximity: 0.75, visibility: 0.5, observability: (1.7 * 0.75 + 0.5) / 2.7 });
    world.observe(at(250, 0));
    expect(world.observation?.observability).toBe(0);
  });

  it('raises the level at a threshold, and lowers it only past the hysteresis', () => {
    const world = rovers({ observer: { proximityRange: 100, weights: { proximity: 1, visibility: 0 } } });
    const levels = [61, 60, 61, 64.9, 65.1, 61, 30, 34.9, 35.1, 0, 100].map((distance) => {
      world.observe(at(distance));
      return world.level;
    });
    expect(levels).toEqual([1, 2, 2, 2, 1, 1, 3, 3, 2, 3, 1]);
  });

  it('gets the finer level after all, once later turns make an alibi possible', () => {
    const world = play(rovers({ allowExtra: [] }), '(move rover1 waypoint6 waypoint8)');
    world.observe(at(0));
    expect([world.level, world.failure?.turn.number]).toEqual([1, 1]);
    play(
      world,
      '(move rover1 waypoint8 waypoint4)',
      '(move rover1 waypoint4 waypoint3)',
      '(move rover1 waypoint3 waypoint6)',
    );
    world.observe(at(0));
    expect([world.level, world.failure]).toEqual([3, undefined]);
  });
});
