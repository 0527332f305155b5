import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openWorld, type World } from '../../../src-main/library/index';
import { ISLES, ISLES_GOLD, islesFiles, SAILORS } from '../support/isles';

/** By what a game can see alone. */
function expectConserved(world: World) {
  const ashore = ISLES.flatMap((site) => Object.entries(world.facts(site)).map((entry) => [...entry, site] as const));
  const owned = [
    ...ashore.filter(([text]) => !SAILORS.some((name) => text.includes(name))),
    ...SAILORS.flatMap((name) => Object.entries(world.belongings(name))),
  ];
  const sum = (pattern: RegExp) => owned.reduce((all, [text, value]) => all + (pattern.test(text) ? +value : 0), 0);
  expect([sum(/^\((gold|dues)/), sum(/^\(holds/)]).toEqual([ISLES_GOLD, 2]);
  for (const { name, at } of world.travellers()) {
    const placing = ashore.filter(([text]) => text.startsWith(`(in ${name} `)).map(([, , site]) => site);
    const listing = ISLES.filter((site) => world.agents(site).includes(name));
    expect([placing, listing]).toEqual(at ? [[at], [at]] : [[], []]);
  }
}

test('an untyped world of differing problems keeps its folk and goods, and goes on alike from any save', () => {
  const step = fc.record({
    site: fc.constantFrom(...ISLES),
    level: fc.integer({ min: 1, max: 3 }),
    seconds: fc.nat(90),
    denies: fc.boolean(),
  });
  const horizon = fc.constantFrom(undefined, { turns: 3, detailed: 1 });
  let arrivals = 0;
  const property = fc.property(fc.nat(), horizon, fc.array(step, { minLength: 12 }), (seed, horizon, steps) => {
    const files = islesFiles({ horizon });
    const worlds = [openWorld(files, { seed })];
    for (const [index, { site, level, seconds, denies }] of steps.entries()) {
      if (index % 6 === 3) worlds[1] = openWorld(files, { saved: worlds[0].save() });
      for (const world of worlds) {
        world.pin(level, site);
        const [first] = world.upcoming(site).actions;
        if (denies && first) world.deny(first.text, site);
        const kinds = world.advance(seconds).map(({ kind }) => kind);
        expect(kinds).not.toContain('failure');
        arrivals += kinds.filter((kind) => kind === 'arrival').length;
        expectConserved(world);
      }
      if (index % 6 === 2 && worlds[1]) expect(worlds[1].save()).toBe(worlds[0].save());
    }
  });
  fc.assert(property, { seed: 2, endOnFailure: true, numRuns: Number(process.env.RUNS ?? 4) });
  expect(arrivals).toBeGreaterThan(40);
});

test('what is done to everybody at a site does not reach a traveller who is away', () => {
  const { travel } = JSON.parse(islesFiles()['alibi.json']);
  const world = openWorld(islesFiles({ travel: { ...travel, travellers: [{ name: 'ida', home: 'Ås' }] } }));
  world.advance(600);
  world.send('ida', 'Cay');
  while (world.travellers()[0].at !== 'Cay') world.advance(30);
  const facts = Object.keys(world.facts('Cay'));
  expect(facts).toContain('(blessed monk)');
  expect(facts.filter((text) => text.includes('ida'))).toEqual(['(in ida quay)', '(gold ida)']);
});
