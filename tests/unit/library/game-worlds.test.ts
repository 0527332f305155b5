import { expect, test } from 'vitest';
import { openWorld } from '../../../src-main/library/index';
import { readProject } from '../../../src-main/library/node';
import { replay } from '../support/replay.mjs';

test.each(['dry-gulch', 'orbital', 'wildwood', 'colony'])(
  'the independent interpreter accepts a history of %s, but not with a turn taken out',
  (name) => {
    const files = readProject(`tests/fixtures/game-worlds/${name}`);
    const world = openWorld(files, { seed: 1 });
    world.advance(3 * 3600);
    const history = world.history();
    const { faults, steps } = replay(files, history, world.facts());
    expect(faults).toEqual([]);
    expect(steps).toBeGreaterThan(50);
    const busiest = history.reduce((most, turn) =>
      (turn.actions?.length ?? 0) > (most.actions?.length ?? 0) ? turn : most,
    );
    const cut = history.filter((turn) => turn !== busiest);
    expect(replay(files, cut, world.facts()).faults).not.toEqual([]);
  },
);
