/** The window's session on a project with an errand level. */
import { expect, test } from 'vitest';
import { UNWATCHED } from '../../../../../src-main/engine/base/job';
import { callFromText, callText } from '../../../../../src-main/engine/pddl/model';
import { historyFile } from '../../../../../src-main/engine/regions/planning/inspection/history-file';
import { actionVerdicts, factsView } from '../../../../../src-main/engine/regions/planning/inspection/state-views';
import { trailOf } from '../../../../../src-main/engine/regions/planning/inspection/trail';
import { turnDetail } from '../../../../../src-main/engine/regions/planning/inspection/turn-detail';
import { proposalView } from '../../../../../src-main/engine/regions/planning/inspection/turn-views';
import { entriesOf, neighbourOf } from '../../../../../src-main/engine/regions/planning/site/site-turn';
import { branchDifference } from '../../../../../src-main/engine/studio/branch-difference';
import { keptSession, recoverSession } from '../../../../../src-main/engine/studio/recovery';
import { Session } from '../../../../../src-main/engine/studio/session';
import { timelineView } from '../../../../../src-main/engine/studio/timeline';
import { errandsByAgent } from '../../../../../src-renderer/kinds/planning/inspector/errand-list';
import { hamlet, TWO_HAMLETS } from '../../../support/hamlet';

function open(settings: object = {}) {
  const session = new Session(UNWATCHED);
  session.load(hamlet(settings));
  return session;
}

function step(session: Session, turns: number) {
  for (let turn = 0; turn < turns; turn++) {
    session.propose();
    session.accept();
  }
  return session;
}

/** Three errand turns, a change, and four finest turns. */
function played() {
  const session = step(open(), 3);
  session.direct({ kind: 'set', effect: '(assign (coins hero) 20)' });
  session.pinLevel(2);
  return step(session, 4);
}

const turnsOf = ({ world }: Session) => historyFile(world.history).turns;

test.each([1, 2])('a proposal at level %i shows what accepting it brings, and a denial draws another', (level) => {
  const session = step(open({ goals: [], rules: [], lifetimes: {} }), 2);
  session.pinLevel(level);
  const proposed = () => proposalView(session.world, session.propose());
  const drawn = Array.from({ length: 4 }, () => [JSON.stringify(proposed().turn.actions), session.deny()][0]);
  expect(new Set(drawn).size).toBeGreaterThan(1);
  const { turn, pending } = proposed();
  session.accept();
  const detail = turnDetail(session.world, session.turn(turn.id));
  expect([detail.turn.actions, detail.changes]).toEqual([turn.actions, pending]);
});

test('every turn is found by its id, and leads to its neighbours', () => {
  const { history } = played().world;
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
  const session = played();
  const view = (query: object) => timelineView([session], 0, { from: 0, to: 1e9, limit: 50, ...query });
  expect(view({ scale: 1 }).turns[0]).toMatchObject({ status: 'explained', alibi: expect.any(Array) });
  expect(view({ scale: 0.01 }).turns[0]).toMatchObject({ status: 'explained', alibi: undefined });
  session.world.runTo(86_400);
  const { turns, isSample } = view({});
  expect([isSample, turns.length, turns[0].start, turns[49].end]).toEqual([true, 50, 0, 86_400]);
});

test("the inspector puts each step of an alibi beside its agent's errand", () => {
  const { world } = played();
  for (const turn of entriesOf(world.history).filter(({ alibi }) => alibi)) {
    const lines = [...errandsByAgent(turnDetail(world, turn)).values()].flat();
    const listed = lines.flatMap(({ steps }) => steps.map(({ step }) => step.text));
    expect(listed.sort()).toEqual(turn.alibi.turns.flatMap(({ actions }) => actions.map(callText)).sort());
    for (const { said, steps } of lines) {
      if (!said.isTrip) expect(steps.map(({ step }) => step.text)).toEqual([said.text]);
      else expect(steps.filter(({ step }) => step.call.name !== 'walk')).toEqual([]);
    }
  }
});

test('facts, reasons and the trail are of the moment asked for', () => {
  const session = played();
  const { project, history } = session.world;
  const [first] = entriesOf(history);
  const start = session.at({ turnId: first.id, side: 'before' });
  expect(factsView(project, start, { search: 'ann' }).rows.map(({ text }) => text)).toContain('(at ann home)');
  expect(factsView(project, session.at('now'), { search: 'rich hero' }).rows).toMatchObject([{ kind: 'derived' }]);
  expect(actionVerdicts(project, start, 'reap', ['ann'])).toEqual([{ text: '(reap ann)', unmet: ['(at ann field)'] }]);
  for (const level of [1, 2]) {
    const facts = new Set([...start.changing()].flatMap(([text, value]) => (value === true ? text : [])));
    for (const { kind, text } of trailOf(session.world, level).turns.flatMap(({ changes }) => changes))
      if (kind !== 'number') facts[kind === 'added' ? 'add' : 'delete'](text);
    const now = [...session.at('now').changing()].flatMap(([text, value]) => (value === true ? text : []));
    expect([...facts].sort()).toEqual(now.sort());
  }
});

test('a branch shares the past up to its turn, and differs where it is directed', () => {
  const session = played();
  const [main, whole] = [session.world, turnsOf(session)];
  session.branch(entriesOf(main.history)[1].alibi.turns[0].id, false);
  expect(turnsOf(session)).toEqual(whole.slice(0, 2));
  session.direct({ kind: 'force', call: '(walk hero lane home)' });
  session.accept();
  const { partAt, facts } = branchDifference(main, session.world);
  expect(partAt).toEqual({ time: 1800, sharedTurns: 2 });
  expect(facts).toContainEqual({ kind: 'added', text: '(at hero home)' });
  expect(historyFile(main.history).turns).toEqual(whole);
});

test.each([{}, TWO_HAMLETS])('a branch from the end keeps its luck, unless it asks for new', (settings) => {
  const session = step(open(settings), 3);
  const branched = (newSeed: boolean) => {
    session.switchTo(0);
    session.branch(undefined, newSeed);
    return turnsOf(step(session, 3));
  };
  const [same, lucky] = [branched(false), branched(true)];
  session.switchTo(0);
  expect(same).toEqual(turnsOf(step(session, 3)));
  expect(lucky).not.toEqual(same);
  expect(lucky.slice(0, 3)).toEqual(same.slice(0, 3));
});

test('a jump sets a state, a script plays, and a watch halts', () => {
  const session = played();
  const start = session.at({ turnId: entriesOf(session.world.history)[0].id, side: 'before' }).snapshot();
  session.jump(start);
  expect(session.at('now').snapshot().facts.map(callText).sort()).toEqual(start.facts.map(callText).sort());
  session.runScript('a.script', '(walk hero lane well)\nspawn guest\nwait 1');
  expect(turnsOf(session).slice(0, 2)).toMatchObject([
    { actions: ['(go hero lane well)'], alibi: [{ actions: ['(walk hero lane well)'] }] },
    { change: { kind: 'spawn' } },
  ]);
  session.watches.add(session.world, '(at hero market)');
  session.direct({ kind: 'force', call: '(walk hero well market)' });
  session.accept();
  expect(session.status.halt?.reason).toBe('(at hero market) became true');
  expect(session.world.present().has(callFromText('(at hero market)'))).toBe(true);
});

test('a new counter counts the run so far, without restarting it', () => {
  const session = played();
  const before = turnsOf(session);
  expect(session.load(hamlet({ counters: { harvest: { action: 'reap' } } })).outcome).toBe('kept');
  const reaped = before.flatMap(({ actions }) => actions).filter((text) => text.startsWith('(reap'));
  expect([[...session.world.counters()], turnsOf(session)]).toEqual([[['harvest', reaped.length]], before]);
});

test.each([{}, TWO_HAMLETS])('a recovered session goes on as the lost one would have', (settings) => {
  const lost = step(open(settings), 5);
  const found = open(settings);
  expect(recoverSession(found, JSON.parse(JSON.stringify(keptSession(lost))), true)).toBe(true);
  expect(turnsOf(step(found, 5))).toEqual(turnsOf(step(lost, 5)));
});
