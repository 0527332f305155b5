import { expect, test } from 'vitest';
import { withMember } from '../../../../src-main/engine/base/changed-set';
import { Random } from '../../../../src-main/engine/base/random';
import { StatePacker } from '../../../../src-main/engine/regions/planning/grounded/history/state-packer';
import { checkProject, openWorld } from '../../../../src-main/library/index';
import { valleyOf } from '../../support/travellers';

test('sets that share their memory read like copies, in the same order', () => {
  const random = new Random(1);
  const first = new Set(Array.from({ length: 150 }, (_, member) => member));
  const series = [{ shared: first as ReadonlySet<number>, copy: first }];
  for (let step = 0; step < 600; step++) {
    const [member, isIn] = [random.below(step % 2 ? 200 : 4), random.below(3) > 0];
    const copy = new Set(series[step].copy);
    copy[isIn ? 'add' : 'delete'](member);
    series.push({ shared: withMember(series[step].shared, member, isIn), copy });
  }
  const read = (set: ReadonlySet<number>) => [
    [...set].join(),
    set.size,
    [0, 1, 2, 3, 170].map((each) => set.has(each)),
  ];
  expect(series.map(({ shared }) => read(shared))).toEqual(series.map(({ copy }) => read(copy)));
  expect(series.filter(({ shared }) => shared instanceof Set).length).toBeLessThan(100);
});

test('packed states read as they were', () => {
  const [random, packer] = [new Random(2), new StatePacker()];
  const states = [new Int32Array(2000)];
  for (let step = 0; step < 300; step++) states.push(states[step].with(random.below(2000), random.below(9) - 4));
  const entries = states.slice(1).map((after, at) => ({ before: states[at], after }));
  for (const entry of entries) packer.pack(entry);
  expect(entries.map(({ before, after }) => `${before} ${after}`)).toEqual(
    states.slice(1).map((after, at) => `${states[at]} ${after}`),
  );
});

test('hundreds of travellers keep their coins, get their alibis and go on alike from a save', () => {
  const { files } = valleyOf(260, { trade: false });
  const world = openWorld(files);
  const coins = () =>
    [
      ...world.sites().flatMap(({ name }) => Object.entries(world.facts(name))),
      ...world.travellers().flatMap(({ name, journey }) => (journey ? Object.entries(world.belongings(name)) : [])),
    ].reduce((sum, [text, value]) => (text.startsWith('(coins') ? sum + Number(value) : sum), 0);
  const before = coins();
  expect(world.advance(420).filter(({ kind }) => kind === 'arrival').length).toBeGreaterThan(100);
  expect(coins()).toBe(before);
  const restored = openWorld(files, { saved: world.save() });
  for (const each of [world, restored]) each.pin(2, 'Abbey');
  expect(world.sites()[2].level).toBe(2);
  expect(restored.advance(120)).toEqual(world.advance(120));
});

test('many travellers who can deal with each other at searched levels draw a warning', () => {
  const warnings = (pedlars: number, trade: boolean) =>
    checkProject(valleyOf(pedlars, { trade }).files).filter(({ message }) => message.includes('any two'));
  expect(warnings(150, true)).toMatchObject([
    { message: expect.stringContaining('"buy" can join any two of these 154') },
  ]);
  expect([...warnings(150, false), ...warnings(20, true)]).toEqual([]);
});
