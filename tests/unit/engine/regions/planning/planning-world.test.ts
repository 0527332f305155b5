import { describe, expect, it } from 'vitest';
import { callText } from '../../../../../src-main/engine/pddl/model';
import { proposalView } from '../../../../../src-main/engine/regions/planning/inspection/turn-views';
import { example, worldOf } from '../../../support/worlds';

const _at = (distance: number, visibility = 1) => ({ distance, visibility });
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
});
