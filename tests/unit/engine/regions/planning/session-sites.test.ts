import { describe, expect, it } from 'vitest';
import { UNWATCHED } from '../../../../../src-main/engine/base/job';
import {
  MAX_DETAILED_AGENTS,
  turnDetail,
} from '../../../../../src-main/engine/regions/planning/inspection/turn-detail';
import { entriesOf } from '../../../../../src-main/engine/regions/planning/site/site-turn';
import { distance } from '../../../../../src-main/engine/scene/arrangement';
import { heightAt } from '../../../../../src-main/engine/scene/country/relief';
import { lanesOf } from '../../../../../src-main/engine/studio/lanes';
import { saved } from '../../../../../src-main/engine/studio/runs';
import { Session } from '../../../../../src-main/engine/studio/session';
import { timelineView } from '../../../../../src-main/engine/studio/timeline';
import { readProjectSource } from '../../../../../src-main/files/project-folder';
import { Dice } from '../../../support/dice';
import { action, example, level, sourceOf, withSettings } from '../../../support/worlds';

function open(source) {
  const session = new Session(UNWATCHED);
  expect(session.load(source).diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  return session;
}

function step(session, turns = 1, reading = undefined) {
  for (let turn = 0; turn < turns; turn++) {
    session.propose(reading);
    session.accept();
  }
  return session;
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
  ...FAR,
  at: [site * 500, 5, 5],
  lookAt: [site * 500, 0, 0],
  sites: [0, 1, 2].map((at) => (at === site ? { distance: 7, visibility: 1 } : FAR)),
});
const each = (session, pick) => session.realm.sites.map(({ world }) => pick(world));
const times = (session) => each(session, ({ history }) => history.time);

describe('a session of several sites', () => {
  it('runs the others for as long as the chosen one plays, each at its own level', () => {
    const session = step(open(hamlets), 2);
    session.choose('elm');
    step(session, 3, near(1));
    expect([session.status.allSites.chosen, session.status.level, times(session)]).toEqual(['Elm', 2, [20, 26, 20]]);
    session.observe(near(2));
    expect([each(session, (world) => world.level), times(session)]).toEqual([
      [1, 1, 2],
      [20, 26, 26],
    ]);
    expect(() => session.choose('Yew')).toThrow('there is no site "Yew"');
  });

  it('directs the chosen site alone, and keeps that through a save and an edit', () => {
    const session = open(withSettings(hamlets, { controlled: ['ann'] }));
    const isUp = () => each(session, (world) => world.running.factHolds(world.state, '(up ann)'));
    session.choose('Oak');
    session.direct({ kind: 'force', call: '(rise ann)' });
    expect(() => session.choose('Ash')).toThrow('accept or deny');
    session.accept();
    session.openSaved('Saved', JSON.stringify(saved(session.branches.run), null, 1));
    expect([isUp(), times(session)]).toEqual([
      [false, false, true],
      [10, 10, 10],
    ]);
    expect(session.load(withSettings(hamlets, { controlled: ['ann'], scene: { land: { hills: 9 } } })).outcome).toBe(
      'kept',
    );
    session.load(withSettings(hamlets, { controlled: ['ann'], seed: 5 }));
    expect([session.status.allSites.chosen, isUp()]).toEqual(['Oak', [false, false, false]]);
    session.switchTo(session.branches.summaries.at(-1).id);
    expect(isUp()).toEqual([false, false, true]);
  });

  it('branches whole from the end, and the chosen site alone from earlier', () => {
    const session = step(open(hamlets), 3);
    session.branch(undefined, true);
    expect(times(session)).toEqual([30, 30, 30]);
    session.choose('Elm');
    session.branch(session.world.history.roots[0].id, false);
    const { id, name } = session.branches.summaries.at(-1);
    expect([name, session.realm, session.status.time]).toEqual([expect.stringMatching(/, Elm alone$/), undefined, 10]);
    session.switchTo(0);
    session.choose('Ash');
    session.switchTo(id);
    expect(session.branches.siteIndex).toBe(1);
  });

  it('replays a recorded path as it was recorded', () => {
    const story = (session) =>
      each(session, ({ history }) => history.roots.map((turn) => [turn.level, turn.actions.map(({ name }) => name)]));
    const session = open(hamlets);
    session.startTape('recording');
    step(step(step(session, 1, near(2)), 5, near(0)), 2, near(1));
    const again = open(withSettings(hamlets, { observer: { memorySeconds: 0, path: session.tapedPath } }));
    again.startTape('replaying');
    expect(story(step(again, 8))).toEqual(story(session));
    expect(story(session).map((turns) => turns.filter(([number]) => number === 2).length)).toEqual([5, 10, 5]);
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
  const { world } = step(open(example('rovers')), 23);
  const { turns, isSample } = timelineView([{ world }], 0, { from: 0, to: 99, limit: 5 });
  expect([isSample, turns.map(({ start }) => start), turns.map(({ end }) => end)]).toEqual([
    true,
    [0, 4, 9, 13, 18],
    [4, 9, 13, 18, 23],
  ]);
});

describe('the kingdom', () => {
  const session = step(open(readProjectSource('resources/examples/kingdom').source), 2);
  const { country } = session.stage.scenes.view;

  it('sends the window only the lanes that it asks for, of over 10,000', () => {
    const lanes = { first: 5000, count: 24, filter: '', areAllOpen: true, opened: [] };
    const view = timelineView(session.realm.sites, 0, { from: 0, to: 1800, limit: 500, scale: 0.2, lanes });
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
    session.pinLevel(2);
    const turn = entriesOf(session.world.history).findLast(({ change }) => !change);
    const last = turn.actions.at(-1).terms[0];
    const { steps, alibi, untoldAgents } = turnDetail(session.world, turn, last);
    const agents = new Set([...steps, ...alibi.turns.flatMap((finer) => finer.steps)].map(({ agent }) => agent));
    expect([agents.size, agents.has(last), untoldAgents > 50]).toEqual([MAX_DETAILED_AGENTS, true, true]);
  });

  it('has each town on level ground at its position, among hills', () => {
    for (const { site, index } of session.realm.sites) {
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
