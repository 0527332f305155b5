import { describe, expect, it } from 'vitest';
import { MAX_DETAILED_AGENTS, turnDetail } from '../../../../src-main/engine/regions/planning/inspection/turn-detail';
import { entriesOf } from '../../../../src-main/engine/regions/planning/site/site-turn';
import { distance } from '../../../../src-main/engine/scene/arrangement';
import { heightAt } from '../../../../src-main/engine/scene/country/relief';
import { lanesOf } from '../../../../src-main/engine/studio/sites/lanes';
import { timelineView } from '../../../../src-main/engine/studio/sites/timeline';
import { readProjectSource } from '../../../../src-main/files/project-folder';
import { Dice } from '../../support/dice';
import { openStudio } from '../../support/studio';
import { action, example, level, sourceOf, withSettings } from '../../support/worlds';

function open(source) {
  const window = openStudio(source);
  expect(window.loaded.diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  return window;
}

const flipping = level(
  '(up ?p - person)',
  action('rise', '(not (up ?p))', '(up ?p)'),
  action('sit', '(up ?p)', '(not (up ?p))'),
);
const hamlets = sourceOf([flipping, flipping], '(:objects ann bob - person) (:init)', {
  levels: [
    { domain: 'level-1.pddl', turnSeconds: 10 },
    { domain: 'level-2.pddl', turnSeconds: 2, observability: 0.5 },
  ],
  sites: ['Ash', 'Elm', 'Oak'].map((name, at) => ({ name, position: [at * 500, 0] })),
  observer: { memorySeconds: 0 },
});
const FAR = { distance: 999, visibility: 0 };
const near = (site) => ({
  at: [site * 500, 5],
  height: 5,
  heading: -90,
  pitch: -45,
  readings: ['Ash', 'Elm', 'Oak'].map((name, at) => ({
    site: name,
    ...(at === site ? { distance: 7, visibility: 1 } : FAR),
  })),
});
const each = (window, pick) => window.world.regions.map(({ simulation }) => pick(simulation));
const times = (window) => each(window, ({ history }) => history.time);

describe('a session of several sites', () => {
  it('runs the others for as long as the chosen one plays, each at its own level', () => {
    const window = open(hamlets).take(2);
    window.chooseSite({ site: 'elm' });
    window.take(3, near(1));
    expect([window.status.allSites.chosen, window.status.level, times(window)]).toEqual(['Elm', 2, [20, 26, 20]]);
    window.observe({ observer: near(2) });
    expect([each(window, (world) => world.level), times(window)]).toEqual([
      [1, 1, 2],
      [20, 26, 26],
    ]);
    expect(() => window.chooseSite({ site: 'Yew' })).toThrow('there is no site "Yew"');
  });

  it('directs the chosen site alone, and keeps that through a save and an edit', () => {
    const window = open(withSettings(hamlets, { controlled: ['ann'] }));
    const isUp = () => each(window, (world) => world.running.factHolds(world.state, '(up ann)'));
    window.chooseSite({ site: 'Oak' });
    window.act({ action: '(rise ann)', site: 'Oak' });
    window.acceptTurn();
    window.openSavedRun({ name: 'Saved', text: window.save() });
    expect([isUp(), times(window)]).toEqual([
      [false, false, true],
      [10, 10, 10],
    ]);
    expect(window.edit(withSettings(hamlets, { controlled: ['ann'], scene: { land: { hills: 9 } } }))).toBe('kept');
    window.edit(withSettings(hamlets, { controlled: ['ann'], seed: 5 }));
    expect([window.status.allSites.chosen, isUp()]).toEqual(['Oak', [false, false, false]]);
    window.switchBranch({ id: window.session.branches.summaries.at(-1).id });
    expect(isUp()).toEqual([false, false, true]);
  });

  it('branches whole from the end, and the chosen site alone from earlier', () => {
    const window = open(hamlets).take(3);
    window.branch({ newSeed: true });
    expect(times(window)).toEqual([30, 30, 30]);
    window.chooseSite({ site: 'Elm' });
    window.branch({ turnId: window.simulation.history.roots[0].id, newSeed: false });
    const { id, name } = window.session.branches.summaries.at(-1);
    expect([name, window.status.allSites, window.status.time]).toEqual([
      expect.stringMatching(/, Elm alone$/),
      undefined,
      10,
    ]);
    window.switchBranch({ id: 0 });
    window.chooseSite({ site: 'Ash' });
    window.switchBranch({ id: id });
    expect(window.show().run.site.index).toBe(1);
  });

  it('replays a recorded path as it was recorded', () => {
    const story = (window) =>
      each(window, ({ history }) => history.roots.map((turn) => [turn.level, turn.actions.map(({ name }) => name)]));
    const window = open(hamlets);
    window.startTape({ mode: 'recording' });
    window.take(1, near(2)).take(5, near(0)).take(2, near(1));
    const again = open(withSettings(hamlets, { observer: { memorySeconds: 0, path: window.tapedPath() } }));
    again.startTape({ mode: 'replaying' });
    expect(story(again.take(8))).toEqual(story(window));
    expect(story(window).map((turns) => turns.filter(([number]) => number === 2).length)).toEqual([5, 10, 5]);
  });
});

it('a window of lanes is that part of the plain list', () => {
  const dice = new Dice(3);
  for (let trial = 0; trial < 300; trial++) {
    const groups = dice.several(1, 5, (at) => ({
      site: `S${at}`,
      level: 1,
      agents: dice.several(0, 6, (rank) => `a${rank}`),
    }));
    const query = {
      first: dice.below(12),
      count: dice.below(9),
      filter: dice.pick(['', '', 'A1', 's1', 's2/a0', 'none']),
      areAllOpen: dice.chance(40),
      opened: dice.several(0, 1, () => [dice.pick(groups).site, dice.chance(50)]),
      find: 'a1',
    };
    const has = (text) => text.toLowerCase().includes(query.filter.toLowerCase());
    const all = groups.flatMap(({ site, agents }) => {
      const kept = agents.filter((agent) => has(`${site}/${agent}`));
      const isOpen = new Map(query.opened).get(site) ?? (query.areAllOpen || site === 'S0' || !has(site));
      return has(site) || kept.length > 0 ? [site, ...(isOpen ? kept.map((agent) => `${site}/${agent}`) : [])] : [];
    });
    const { rows, total, found } = lanesOf(groups, 'S0', query);
    expect([rows.map(({ site, agent }) => (agent ? `${site}/${agent}` : site)), total, found]).toEqual([
      all.slice(query.first, query.first + query.count),
      all.length,
      all.indexOf('S0/a1'),
    ]);
  }
});

it('a sample of the timeline leaves no gaps', () => {
  const { simulation } = open(example('rovers')).take(23);
  const { turns, isSample } = timelineView([{ simulation }], 0, { from: 0, to: 99, limit: 5 });
  expect([isSample, turns.map(({ start }) => start), turns.map(({ end }) => end)]).toEqual([
    true,
    [0, 4, 9, 13, 18],
    [4, 9, 13, 18, 23],
  ]);
});

describe('the kingdom', () => {
  const window = open(readProjectSource('resources/examples/kingdom').source).take(2);
  const { country } = window.session.siteContext.scenes.view;

  it('sends the window only the lanes that it asks for, of over 10,000', () => {
    const lanes = { first: 5000, count: 24, filter: '', areAllOpen: true, opened: [] };
    const view = window.timeline({ from: 0, to: 1800, limit: 500, scale: 0.2, lanes });
    const shown = new Set(view.lanes.rows.map(({ site, agent }) => `${site}/${agent}`));
    const acting = view.lanes.tracks.flatMap(({ site, turns }) =>
      turns.flatMap(({ actions }) => actions.map(({ agent }) => `${site}/${agent}`)),
    );
    expect(view.lanes.total).toBeGreaterThan(10_000);
    expect(acting.length).toBeGreaterThan(10);
    expect([acting.filter((name) => !shown.has(name)), view.turns.flatMap(({ actions }) => actions)]).toEqual([[], []]);
    expect(JSON.stringify(view).length).toBeLessThan(5000 * lanes.count);
  });

  it("tells of a few agents in a town's alibi, and always of the selected one", () => {
    window.pin({ level: 2, site: 'Ashford' });
    const turn = entriesOf(window.simulation.history).findLast(({ change }) => !change);
    const last = turn.actions.at(-1).terms[0];
    const { steps, alibi, untoldAgents } = turnDetail(window.simulation, turn, last);
    const agents = new Set([...steps, ...alibi.turns.flatMap((finer) => finer.steps)].map(({ agent }) => agent));
    expect([agents.size, agents.has(last), untoldAgents > 50]).toEqual([MAX_DETAILED_AGENTS, true, true]);
  });

  it('has each town on level ground at its position, among hills', () => {
    for (const [index, { site }] of window.world.regions.entries()) {
      const { scene } = country.sites[index];
      expect(scene.site.centre).toEqual(site.position);
      const spots = [...scene.objects.map(({ home }) => home), ...scene.scenery.map(({ at }) => [at[0], at[2]])];
      expect(spots.filter((spot) => Math.abs(heightAt(country.relief, spot)) > 1e-6)).toEqual([]);
      expect(scene.objects.filter(({ home }) => distance(home, site.position) > scene.site.radius)).toEqual([]);
    }
    expect(country.relief.heights.some((height) => height > 60)).toBe(true);
  });

  it('has dry roads from town to town, and no tree on them or in a lake', () => {
    const homes = (name) => country.sites.find((site) => site.name === name).scene.objects.map(({ home }) => home);
    for (const { from, to, points } of country.roads) {
      for (const [name, [x, , z]] of [
        [from, points[0]],
        [to, points.at(-1)],
      ])
        expect(homes(name).some((home) => distance(home, [x, z]) < 1e-6)).toBe(true);
      expect(points.every(([, y]) => y > country.relief.water)).toBe(true);
    }
    const trees = country.scenery.map(({ at }) => [at[0], at[2]]);
    const onRoad = country.roads.slice(0, 3).flatMap(({ points }) => points.map(([x, , z]) => [x, z]));
    expect(trees.length).toBeGreaterThan(5000);
    expect(trees.filter((tree) => heightAt(country.relief, tree) <= country.relief.water)).toEqual([]);
    expect(trees.filter((tree) => onRoad.some((point) => distance(tree, point) < 6))).toEqual([]);
  });
});
