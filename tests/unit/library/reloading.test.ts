import { describe, expect, test } from 'vitest';
import { openWorld } from '../../../src-main/library/index';
import { readProject } from '../../../src-main/library/node';
import { edited, KINDS_OF_SITE, marketTown } from '../support/market-town';
import { VALLEY } from '../support/valley';

describe.each(KINDS_OF_SITE)('reloading a site with %s', (kind) => {
  const files = marketTown(kind);
  const running = () => {
    const world = openWorld(files);
    world.advance(60);
    world.pin(JSON.parse(files['alibi.json']).levels.length);
    return world;
  };
  const goldOverTime = (world) => [1, 2, 4, 6].map((gold) => world.ask(`(>= (gold ?p) ${gold})`, { from: 0, to: 60 }));

  test('an edited effect holds from now on, and the past stays as it happened', () => {
    const world = running();
    const before = [world.time, world.facts(), world.history(), world.counters(), goldOverTime(world)];
    expect(world.counters().sales).toBeGreaterThan(0);
    const dearer = edited(files, '(increase (gold ?p) 2)', '(increase (gold ?p) 1000)');
    expect(world.reload(dearer).join()).toMatch(/^the edit changes the action sell/);
    const now = [world.time, world.facts(), world.history(), world.counters(), goldOverTime(world)];
    expect(now).toEqual(before);
    world.advance(60);
    expect(world.facts()['(gold ann)'] + world.facts()['(gold bob)']).toBeGreaterThan(1000);
    const rich = world.ask('(>= (gold ?p) 1000)');
    const dearest = edited(dearer, '1000', '5');
    world.reload(dearest);
    for (const each of [world, openWorld(dearest, { saved: world.save() })]) {
      expect(goldOverTime(each)).toEqual(before[4]);
      expect(each.ask('(>= (gold ?p) 1000)')).toEqual(rich);
    }
  });

  test('it goes on as its save would, and names what was edited', () => {
    const world = running();
    const settings = JSON.parse(files['alibi.json']);
    const changed = marketTown(kind, {
      weights: { sell: 0 },
      goals: [{ agents: 'trader', goal: '(at ?self chapel)' }, ...settings.goals],
      rules: settings.rules.slice(1).map((rule) => ({ ...rule, every: 10 })),
    });
    const copy = openWorld(changed, { saved: world.save() });
    expect(world.reload(changed)).toEqual([
      'the edit adds the goal (at ?self chapel) of trader, the weight of sell',
      'the edit changes the rule "Seals break"',
      'the edit removes the rule "Blessings wear off"',
    ]);
    const { sales } = world.counters();
    expect(world.advance(30)).toEqual(copy.advance(30));
    expect(world.facts()).toMatchObject({ '(at ann chapel)': true, '(at bob chapel)': true });
    expect(world.counters().sales).toBe(sales);
  });

  test('edits of fixed facts take effect now, and the run keeps what it can change', () => {
    const world = running();
    const changed = edited(
      edited(edited(files, '(shrine chapel)', '(shrine gate)'), '(toll) 1', '(toll) 50'),
      '(gold ann) 0',
      '(gold ann) 9',
    );
    const gold = world.facts()['(gold ann)'];
    expect(world.reload(changed)).toEqual([
      'the run takes over these edits of what no action changes: (and (not (shrine chapel)) (shrine gate) (assign (toll) 50))',
      'the problem now starts differently, and the run keeps what it had: (gold ann) is 9 and was 0',
    ]);
    expect(world.facts()['(gold ann)']).toBe(gold);
    world.advance(40);
    expect(world.story('cat', { from: 60 }).map(({ text }) => text)).toContain('(pray cat gate)');
    expect(world.ask('(shrine gate)', { from: 0, to: 59 })).toEqual([]);
    expect(world.reload(edited(changed, '?p) 2)', '?p) 3)')).join()).not.toContain('starts differently');
  });

  test('a comment changes nothing, and neither does a project that is refused', () => {
    const [world, twin] = [running(), running()];
    expect(world.reload(edited(files, '(:action walk', '; On foot.\n(:action walk'))).toEqual([]);
    expect(() => world.reload(edited(files, '(stall ?l) (holds', '(stal ?l) (holds'))).toThrow(
      expect.objectContaining({ code: 'project', message: expect.stringContaining('"stal"') }),
    );
    expect(() => world.reload(readProject('resources/examples/traffic'))).toThrow(/not of a traffic world/);
    expect(() => world.reload({})).toThrow(/must hold alibi.json/);
    expect(world.advance(30)).toEqual(twin.advance(30));
  });
});

test('several sites keep their observer, pending events, forced action and travellers, and take edited settings', () => {
  const files = readProject(VALLEY) as Record<string, string>;
  const settings = JSON.parse(files['alibi.json']);
  const withSettings = (more) => ({ ...files, 'alibi.json': JSON.stringify({ ...settings, ...more }) });
  const [world, twin] = [openWorld(files), openWorld(files)];
  for (const each of [world, twin]) {
    each.advance(130);
    each.observe([{ site: 'Ashford', distance: 0, visibility: 1 }]);
    each.act(each.possibleActions('hero')[0].text);
  }
  const elsewhere = settings.sites.map((site) => ({ ...site, name: `${site.name}x` }));
  expect(() => world.reload(withSettings({ sites: elsewhere, travel: undefined }))).toThrow();
  const sites = settings.sites.map((site) => (site.name === 'Brook' ? { ...site, importance: 0.125 } : site));
  expect(world.reload(withSettings({ sites }))).toEqual(['the edit changes the site Brook']);
  expect(world.sites().find(({ name }) => name === 'Brook').importance).toBe(0.125);
  expect(world.travellers()).toEqual(twin.travellers());
  const events = world.advance(300);
  expect(events.some(({ kind }) => kind === 'level')).toBe(true);
  expect(events).toEqual(twin.advance(300));
});
