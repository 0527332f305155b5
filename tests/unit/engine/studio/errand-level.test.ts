/** The window's session on a project with an errand level. */
import { expect, test } from 'vitest';
import { callFromText, callText } from '../../../../src-main/engine/pddl/model';
import { historyFile } from '../../../../src-main/engine/regions/planning/inspection/history-file';
import { actionVerdicts, factsView } from '../../../../src-main/engine/regions/planning/inspection/state-views';
import { trailOf } from '../../../../src-main/engine/regions/planning/inspection/trail';
import { turnDetail } from '../../../../src-main/engine/regions/planning/inspection/turn-detail';
import { entriesOf, neighbourOf } from '../../../../src-main/engine/regions/planning/site/site-turn';
import { branchDifference } from '../../../../src-main/engine/studio/sites/branch-difference';
import { stateAt } from '../../../../src-main/engine/studio/sites/moments';
import { errandsByAgent } from '../../../../src-renderer/kinds/planning/inspector/errand-list';
import { ferryTown } from '../../support/ferry-town';
import { hamlet, TWO_HAMLETS } from '../../support/hamlet';
import { openStudio } from '../../support/studio';

const open = (settings: object = {}) => openStudio(hamlet(settings));

/** Three errand turns, a change, and four finest turns. */
function played() {
  const window = open().take(3);
  window.set({ effect: '(assign (coins hero) 20)' });
  window.pin({ level: 2 });
  return window.take(4);
}

const turnsOf = ({ simulation }) => historyFile(simulation.history).turns;

test.each([1, 2])('a proposal at level %i shows what accepting it brings, and a denial draws another', (level) => {
  const window = open({ goals: [], rules: [], lifetimes: {} }).take(2);
  window.pin({ level: level });
  const proposed = () => [window.proposeTurn(), window.session.turns.turn.proposal][1];
  const drawn = Array.from({ length: 4 }, () => [JSON.stringify(proposed().turn.actions), window.redraw()][0]);
  expect(new Set(drawn).size).toBeGreaterThan(1);
  const { turn, pending } = proposed();
  window.acceptTurn();
  const detail = window.detail({ turnId: turn.id });
  expect([detail.turn.actions, detail.changes]).toEqual([turn.actions, pending]);
});

test('every turn is found by its id, and leads to its neighbours', () => {
  const { history } = played().simulation;
  const roots = entriesOf(history);
  const all = roots.flatMap((root) => [root, ...(root.alibi?.turns ?? [])]);
  expect(new Set(all.map(({ id }) => id)).size).toBe(all.length);
  for (const { id, start, level, parent } of all) {
    const found = history.find(id);
    expect([found?.start, found?.level, found?.parent?.id]).toEqual([start, level, parent?.id]);
  }
  expect(roots.map((root) => neighbourOf(history, root, 1)?.id)).toEqual([
    ...roots.slice(1).map(({ id }) => id),
    undefined,
  ]);
  expect(roots.filter(({ change }) => !change).map(({ number }) => number)).toEqual([1, 2, 3, 46, 47, 48, 49]);
  expect(history.turnCount).toBe(7);
});

test('the timeline has alibis where they can be seen, and samples a long run', () => {
  const window = played();
  const view = (query: object) => window.timeline({ from: 0, to: 1e9, limit: 50, ...query });
  expect(view({ scale: 1 }).turns[0]).toMatchObject({ status: 'explained', alibi: expect.any(Array) });
  expect(view({ scale: 0.01 }).turns[0]).toMatchObject({ status: 'explained', alibi: undefined });
  window.world.advanceTo(86_400);
  const { turns, isSample } = view({});
  expect([isSample, turns.length, turns[0].start, turns[49].end]).toEqual([true, 50, 0, 86_400]);
});

test("the inspector puts each step of an alibi beside its agent's errand", () => {
  const { simulation } = played();
  for (const turn of entriesOf(simulation.history).filter(({ alibi }) => alibi)) {
    const lines = [...errandsByAgent(turnDetail(simulation, turn)).values()].flat();
    const listed = lines.flatMap(({ steps }) => steps.map(({ step }) => step.text));
    expect(listed.sort()).toEqual(turn.alibi.turns.flatMap(({ actions }) => actions.map(callText)).sort());
    for (const { said, steps } of lines) {
      if (!said.isTrip) expect(steps.map(({ step }) => step.text)).toEqual([said.text]);
      else expect(steps.filter(({ step }) => step.call.name !== 'walk')).toEqual([]);
    }
  }
});

test('facts, reasons and the trail are of the moment asked for', () => {
  const window = played();
  const { project, history } = window.simulation;
  const [first] = entriesOf(history);
  const start = stateAt(window.simulation, { turnId: first.id, side: 'before' });
  expect(factsView(project, start, { search: 'ann' }).rows.map(({ text }) => text)).toContain('(at ann home)');
  expect(factsView(project, stateAt(window.simulation, 'now'), { search: 'rich hero' }).rows).toMatchObject([
    { kind: 'derived' },
  ]);
  expect(actionVerdicts(project, start, 'reap', ['ann'])).toEqual([{ text: '(reap ann)', unmet: ['(at ann field)'] }]);
  for (const level of [1, 2]) {
    const facts = new Set([...start.changing()].flatMap(([text, value]) => (value === true ? text : [])));
    for (const { kind, text } of trailOf(window.simulation, level).turns.flatMap(({ changes }) => changes))
      if (kind !== 'number') facts[kind === 'added' ? 'add' : 'delete'](text);
    const now = [...stateAt(window.simulation, 'now').changing()].flatMap(([text, value]) =>
      value === true ? text : [],
    );
    expect([...facts].sort()).toEqual(now.sort());
  }
});

test('a branch shares the past up to its turn, and differs where it is directed', () => {
  const window = played();
  const [main, whole] = [window.simulation, turnsOf(window)];
  window.branch({ turnId: entriesOf(main.history)[1].alibi.turns[0].id, newSeed: false });
  expect(turnsOf(window)).toEqual(whole.slice(0, 2));
  window.pin({ level: 1 });
  window.act({ action: '(walk hero lane home)' });
  window.acceptTurn();
  const { partAt, facts } = branchDifference(main, window.simulation);
  expect(partAt).toEqual({ time: 1800, sharedTurns: 2 });
  expect(facts).toContainEqual({ kind: 'added', text: '(at hero home)' });
  expect(historyFile(main.history).turns).toEqual(whole);
});

test.each([{}, TWO_HAMLETS])('a branch from the end keeps its luck, unless it asks for new', (settings) => {
  const window = open(settings).take(3);
  const branched = (newSeed: boolean) => {
    window.switchBranch({ id: 0 });
    window.branch({ newSeed });
    return turnsOf(window.take(3));
  };
  const [same, lucky] = [branched(false), branched(true)];
  window.switchBranch({ id: 0 });
  expect(same).toEqual(turnsOf(window.take(3)));
  expect(lucky).not.toEqual(same);
  expect(lucky.slice(0, 3)).toEqual(same.slice(0, 3));
});

test('a jump sets a state, a script plays, and a watch halts', () => {
  const window = played();
  const start = stateAt(window.simulation, {
    turnId: entriesOf(window.simulation.history)[0].id,
    side: 'before',
  }).snapshot();
  window.jump({ snapshot: start });
  expect(stateAt(window.simulation, 'now').snapshot().facts.map(callText).sort()).toEqual(
    start.facts.map(callText).sort(),
  );
  window.runScript({ file: 'a.script', text: '(walk hero lane well)\nspawn guest\nwait 1' });
  expect(turnsOf(window).slice(0, 2)).toMatchObject([
    { actions: ['(go hero lane well)'], alibi: [{ actions: ['(walk hero lane well)'] }] },
    { change: { kind: 'spawn' } },
  ]);
  window.pauseWhen({ text: '(at hero market)' });
  window.act({ action: '(walk hero well market)' });
  window.acceptTurn();
  expect(window.status.halt?.reason).toBe('(at hero market) became true');
  expect(window.simulation.present().has(callFromText('(at hero market)'))).toBe(true);
});

test('a new counter counts the run so far, without restarting it', () => {
  const window = played();
  const before = turnsOf(window);
  expect(window.edit(hamlet({ counters: { harvest: { action: 'reap' } } }))).toBe('kept');
  const reaped = before.flatMap(({ actions }) => actions).filter((text) => text.startsWith('(reap'));
  expect([[...window.simulation.counters()], turnsOf(window)]).toEqual([[['harvest', reaped.length]], before]);
});

test.each([{}, TWO_HAMLETS])('a recovered session goes on as the lost one would have', (settings) => {
  const lost = open(settings).take(5);
  const found = open(settings);
  expect(found.session.recover(JSON.parse(JSON.stringify(lost.session.kept)), true).isResumed).toBe(true);
  expect(turnsOf(found.take(5))).toEqual(turnsOf(lost.take(5)));
});

test.each([1, 2] as const)('a recorded path keeps the focus, and replays it exactly (%i sites)', (sites) => {
  const town = (settings: object = {}) => ({ ...hamlet(), files: ferryTown(sites, settings) });
  const site = sites === 2 ? 'East' : undefined;
  const seeing = (...focus: string[]) => ({
    at: [0, 0],
    readings: [
      { site, distance: 10, visibility: 1, focus: [] },
      { site, distance: 5, visibility: 1, focus },
    ],
  });
  const window = openStudio(town());
  window.startTape({ mode: 'recording' });
  for (const observer of [seeing('ann'), seeing('cat', 'bob'), seeing('sly')]) {
    window.observe({ observer });
    window.take(3, observer);
    expect([window.simulation.level, window.simulation.focus.has(observer.readings[1].focus[0])]).toEqual([1, true]);
  }
  const recorded = window.history({ site });
  const path = window.tapedPath();
  window.stopTape();
  window.edit(town({ observer: { path } }));
  window.startTape({ mode: 'replaying' });
  while (!window.status.halt) window.take(1, seeing('dan'));
  expect(window.history({ site })).toEqual(recorded);
});
