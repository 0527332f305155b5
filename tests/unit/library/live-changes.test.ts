/** What a game has set up outlasts a reload, and the rebuilding of a site that needs room for a new object. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Host } from '../../../src-main/cli/serve/host';
import { openWorld } from '../../../src-main/library/index';
import { edited, KINDS_OF_SITE, marketTown } from '../support/market-town';
import { temporaryFolder } from '../support/temporary-folder';

const CHANGES = {
  'a reload': (world, files) => world.reload(edited(files, '(gold ?p) 2)', '(gold ?p) 3)')),
  'a creation': (world) => world.create('crate', { effect: '(lies ?self lane)' }),
};

describe.each(KINDS_OF_SITE)('a site with %s', (kind) => {
  const files = marketTown(kind);

  test.each(Object.keys(CHANGES))('keeps goals, watches, coordinates and open tasks through %s', (change) => {
    const world = openWorld(files);
    world.advance(10);
    world.setPlaces({ gate: [70, 80] });
    world.giveGoal('bob', '(at ?self chapel)');
    world.watch('(>= (roll) 8)');
    const before = [world.givenGoals(), world.watches(), world.story('cat'), world.ask('(at cat ?l)')];
    const tasks = [world.beginStory('cat'), world.beginAsk('(at cat ?l)'), world.beginSave()];
    const saved = world.save();
    CHANGES[change](world, files);
    expect([world.givenGoals(), world.watches()]).toEqual(before.slice(0, 2));
    expect(world.advance(20).map(({ kind }) => kind)).toContain('watch');
    expect(world.ask('(at bob chapel)', { from: 10 })).not.toEqual([]);
    expect(tasks.map((task) => world.finish(task))).toEqual([...before.slice(2), saved]);
    world.create('ghost', { name: 'casper', effect: '(at casper gate)' });
    expect(world.agent('casper').position).toEqual([70, 80]);
  });

  test.each(Object.keys(CHANGES))('keeps an action that the game is carrying out through %s', (change) => {
    const world = openWorld(files, { mode: 'full' });
    world.carryOut(['pray']);
    world.advance(10);
    const pending = world.pending();
    expect(pending).toHaveLength(1);
    CHANGES[change](world, files);
    world.advance(2);
    expect(world.pending()).toEqual(pending);
    world.report(pending[0].text, 'done');
    expect(world.facts()['(gold cat)']).toBe(1);
  });

  test('a save that was begun before a spare got its name goes on like one made at once', () => {
    const world = openWorld(files);
    world.create('pilgrim', { effect: '(at ?self gate)' });
    world.advance(7);
    const [saved, task] = [world.save(), world.beginSave()];
    world.create('pilgrim', { name: 'dot', effect: '(at ?self gate)' });
    expect(world.finish(task)).toBe(saved);
  });

  test('created objects can be named in every call', () => {
    const world = openWorld(marketTown(kind, { supplied: ['stall'] }), { mode: 'full' });
    const use = (name: string) => {
      world.create('place', { name: `${name}-hut`, effect: '(and (road gate ?self) (road ?self gate))' });
      world.create('trader', { name, effect: `(and (at ?self ${name}-hut) (assign (gold ?self) 0))` });
      world.observe([{ focus: [name, `${name}-hut`] }]);
      world.giveGoal(name, `(at ?self ${name}-hut)`);
      world.supply('stall', [[`${name}-hut`]]);
      expect(world.roster()).toContain(name);
      const [x] = world.agent(name).position;
      expect(world.positions().x[world.roster().indexOf(name)]).toBeCloseTo(x, 3);
      world.perform(`(walk ${name} ${name}-hut gate)`);
      world.advance(10);
      expect(world.testimony(name).length).toBeGreaterThan(0);
      return x;
    };
    expect(use('dan')).not.toBe(use('eve'));
  });
});

test('an action that was done at once keeps its former effect in the past', () => {
  const files = marketTown('one level', { controlled: ['ann', 'bob'] });
  const world = openWorld(files);
  world.set('(at ann square)');
  world.advance(2);
  for (const action of ['(lift ann box square)', '(sell ann box square)']) world.perform(action);
  world.advance(5);
  world.reload(edited(files, '(gold ?p) 2)', '(gold ?p) 3)'));
  expect(world.ask('(= (gold ann) 2)', { from: 4, to: 4 })).toHaveLength(1);
});

test('the server reloads from a path or from files, and keeps its world where that fails', async () => {
  const folder = temporaryFolder();
  const write = (files) => Object.entries<string>(files).map(([name, text]) => writeFileSync(join(folder, name), text));
  const { dispatch } = new Host();
  await expect(dispatch('reload', { path: folder })).rejects.toThrow('no world is open');
  write(marketTown('one level'));
  await dispatch('open', { path: folder });
  await dispatch('advance', { seconds: 10 });
  expect(await dispatch('create', { type: 'ghost', name: 'casper' })).toBe('casper');
  write(marketTown('one level', { weights: { seal: 0 } }));
  expect(await dispatch('reload', { path: folder })).toEqual(['the edit adds the weight of seal']);
  await expect(dispatch('reload', { files: marketTown('one level', { idleWeight: 'a' }) })).rejects.toThrow(
    'alibi.json',
  );
  await expect(dispatch('reload', {})).rejects.toThrow('either "path" or "files"');
  expect(await dispatch('reload', { files: marketTown('one level') })).toEqual(['the edit removes the weight of seal']);
  expect(await dispatch('time', {})).toBe(10);
});
