import { describe, expect, it } from 'vitest';
import { UNWATCHED } from '../../../../../src-main/engine/base/job';
import { Random } from '../../../../../src-main/engine/base/random';
import { countersOf } from '../../../../../src-main/engine/regions/planning/grounded/history/counters';
import { saveRun } from '../../../../../src-main/engine/regions/planning/grounded/saving/save';
import { askThePast } from '../../../../../src-main/engine/regions/planning/inspection/query';
import { forcibleActions } from '../../../../../src-main/engine/regions/planning/region/forcible-actions';
import { branchDifference } from '../../../../../src-main/engine/studio/branch-difference';
import { Session } from '../../../../../src-main/engine/studio/session';
import { comparisonCsv } from '../../../../../src-main/engine/tools/compare/levels-csv';
import { example, withSettings, worldOf } from '../../../support/worlds';
import { runFor } from '../traffic/cities';

const town = example('smugglers');

function open(source = town) {
  const session = new Session(UNWATCHED);
  session.load(source);
  return session;
}

function step(session: Session, turns = 1, reading?: { distance: number; visibility: number }) {
  for (let turn = 0; turn < turns; turn++) {
    session.propose(reading);
    session.accept();
  }
  return session;
}

const names = (session: Session) => session.branches.summaries.map(({ name }) => name);
const gold = ({ world }: Session, who: string) => world.running.numberValue(world.state, `(gold ${who})`);
const edited = (from: RegExp, to: string) => ({
  files: Object.fromEntries(Object.entries(town.files).map(([file, text]) => [file, text.replace(from, to)])),
});

it('a counter that is added to a running world counts the turns that have run', () => {
  const session = step(open(), 6);
  const { world } = session;
  const actions = world.history.roots.flatMap((turn) => turn.actions);
  expect([...countersOf(world).keys()]).not.toContain('added');
  session.load(withSettings(town, { counters: { added: { action: actions[0].name } } }));
  expect(session.world).toBe(world);
  expect([...countersOf(world)]).toEqual([['added', actions.filter(({ name }) => name === actions[0].name).length]]);
});

describe('branches', () => {
  it('an edit drops a run that was only watched, and keeps one that was directed', () => {
    const session = step(open(), 2);
    session.load(withSettings(town, { seed: 2 }));
    expect(names(session)).toEqual(['Main run']);

    step(session, 2).direct({ kind: 'set', effect: '(assign (gold vera) 77)' });
    session.load(withSettings(town, { seed: 3 }));
    session.load(withSettings(town, { seed: 4 }));
    expect([names(session), gold(session, 'vera')]).toEqual([['Main run', 'Before the edit'], 10]);
    session.switchTo(session.branches.summaries[1].id);
    expect([gold(session, 'vera'), session.status.turnCount]).toEqual([77, 2]);
  });

  it('a passing edit loses nothing, and a lasting one is noted', () => {
    const session = open();
    session.direct({ kind: 'set', effect: '(assign (gold ines) 77)' });
    const renamed = edited(/\bines\b/g, 'inez');
    session.load(renamed);
    session.load(town);
    session.switchTo(0);
    expect([gold(session, 'ines'), session.branches.summaries[1].notes]).toEqual([77, []]);
    session.load(renamed);
    session.switchTo(0);
    expect(session.branches.summaries[1].notes.join()).toContain('(gold ines)');
  });

  it('adding a counter keeps every run going, and counts in each', () => {
    const session = step(open(), 3);
    session.openSaved('saved', JSON.stringify(saveRun(session.world)));
    expect(session.load(withSettings(town, { counters: { naps: { fact: 'asleep' } } })).outcome).toBe('kept');
    expect(Object.keys(session.world.project.settings.counters)).toEqual(['naps']);
  });

  it('a branch goes the same way until it is directed, and the difference says how', () => {
    const session = step(open(), 6);
    const main = session.world;
    session.branch(main.history.roots[0].id, false);
    step(session, 2);
    expect(branchDifference(main, session.world)).toMatchObject({ partAt: undefined, facts: [], time: 3 * 3600 });

    session.direct({ kind: 'set', effect: '(and (jailed silas) (assign (gold vera) 3))' });
    const difference = branchDifference(main, session.world);
    expect(difference).toMatchObject({ partAt: { time: 3 * 3600, sharedTurns: 3 }, level: 1, momentCount: 1 });
    expect(difference.moments[0].sides.map(({ changes }) => changes.length)).toEqual([0, 1]);
    expect(difference.facts).toEqual([
      { kind: 'added', text: '(jailed silas)' },
      { kind: 'number', text: '(gold vera)', from: 10, to: 3 },
    ]);
  });

  it('compares at a time and a level that both branches know', () => {
    const session = step(open(), 8);
    const main = session.world;
    session.branch(main.history.roots[0].id, false);
    session.world.pinLevel(2);
    step(session, 15);
    const difference = branchDifference(main, session.world);
    expect(difference).toMatchObject({ time: 2 * 3600, level: 1, partAt: { time: 3600 } });
    expect(difference.counters.find(({ name }) => name === 'brandy landed')?.counts).toEqual([0, 0]);
    main.setLevel(2);
    expect(branchDifference(main, session.world).level).toBe(2);
  });

  it('deleting the branch on show goes back to the main run, which cannot be deleted', () => {
    const session = step(open(), 2);
    session.branch(undefined, true);
    session.branch(undefined, true);
    expect(names(session)).toEqual(['Main run', 'From day 1 18:00', 'From day 1 18:00 (2)']);
    session.deleteBranch(2);
    expect([names(session).length, session.branches.shownId]).toEqual([2, 0]);
    expect(() => session.deleteBranch(0)).toThrow('main run');
  });
});

describe('pausing', () => {
  it('halts on the turn that makes a condition true, and not while it stays so', () => {
    const session = open();
    session.watches.add(session.world, '(night)');
    const halts = Array.from({ length: 30 }, () => step(session).status).filter(({ halt }) => halt);
    expect(halts.map(({ time, halt }) => [time / 3600, halt?.reason])).toEqual([
      [4, '(night) became true'],
      [28, '(night) became true'],
    ]);
  });

  it('tells where a level cannot state a condition, and where an edit broke one', () => {
    const session = open();
    session.watches.add(session.world, '(at ines dock)');
    expect(() => session.watches.add(session.world, '(at nobody dock)')).toThrow('nobody');
    expect(session.status.watches).toEqual([{ text: '(at ines dock)', levels: [2] }]);
    session.world.pinLevel(2);
    expect(session.status.watches[0].holds).toBe(true);
    session.load(edited(/\bines\b/g, 'inez'));
    expect(session.status.watches[0]).toMatchObject({ holds: undefined, fault: expect.stringContaining('ines') });
  });
});

describe("the observer's path", () => {
  it.each([1, 2, 3])('replays exactly, whatever the live observer does, as on the command line (seed %i)', (seed) => {
    const random = new Random(seed, 0, 0);
    const wandering = () => ({ distance: random.next() * 130, visibility: random.next() });
    const session = open(withSettings(town, { seed }));
    session.startTape('recording');
    for (let turn = 0; turn < 14; turn++) {
      session.observe(wandering());
      step(session, 1, wandering());
    }
    const recorded = saveRun(session.world);
    expect(new Set(recorded.turns.map(({ level }) => level)).size).toBe(2);
    const source = withSettings(town, { seed, observer: { path: session.tapedPath } });
    session.stopTape();

    expect(session.load(source).outcome).toBe('kept');
    session.startTape('replaying');
    while (!session.status.halt) step(session, 1, wandering());
    expect([saveRun(session.world), session.status.tape]).toEqual([recorded, undefined]);
    const headless = worldOf(source, seed);
    runFor(headless, session.status.time, 'adaptive', () => 0);
    expect(saveRun(headless)).toEqual(recorded);
  });

  it('stores only changes, rounded, and its end', () => {
    const session = open();
    session.startTape('recording');
    step(session, 2, { distance: 200.04, visibility: 0.111 });
    step(session, 3, { distance: 180, visibility: 0 });
    expect(session.tapedPath).toEqual([
      { time: 0, distance: 200, visibility: 0.11 },
      { time: 7200, distance: 180, visibility: 0 },
      { time: 14_400, distance: 180, visibility: 0 },
    ]);
  });
});

describe('directing', () => {
  it('a question stops when told to, even where it needs no alibi', () => {
    let isStopped = false;
    const session = new Session({ shouldStop: () => isStopped, report: () => {} });
    session.load(town);
    step(session, 5);
    isStopped = true;
    expect(() => askThePast(session.world, '(asleep ?who)', 0, 3600)).toThrow('stopped');
  });

  it('offers the controlled agent first, finds actions by their sentence, and leaves out the absent', () => {
    const { world } = open();
    expect(forcibleActions(world, { search: '' }).actions[0].agent).toBe('vera');
    expect(forcibleActions(world, { search: 'Four LOAVES' }).actions.map(({ text }) => text)).toEqual(['(bake greta)']);
    expect(forcibleActions(world, { search: 'sailor' }).actions).toEqual([]);
  });

  it('draws an agent only while it is in the world', () => {
    const session = open();
    const index = session.stage.scenes.view.scene.objects.findIndex(({ name }) => name === 'sailor-1');
    session.direct({ kind: 'spawn', pool: 'sailor' });
    session.direct({ kind: 'retire', agent: 'sailor-1' });
    const shots = session.world.history.roots.map((turn) => session.shotOf(turn));
    expect(shots.flatMap(({ from, to }) => [from, to]).map(({ anchors }) => anchors[index] >= 0)).toEqual([
      false,
      true,
      true,
      false,
    ]);
  });

  it("plays a script's outside changes, and leaves the runs alone where a line is refused", () => {
    const session = open();
    session.runScript('a.script', 'wait 1\nspawn sailor\nset (assign (gold vera) 1)');
    expect([session.status.absent, gold(session, 'vera'), session.status.level]).toEqual([['sailor-2'], 1, 2]);
    expect(() => session.runScript('b.script', 'wait 1\nretire nobody')).toThrow('nobody');
    expect(names(session)).toEqual(['Main run', 'a.script']);
  });
});

it('a comparison as CSV keeps names as text and numbers as numbers', () => {
  const counters = ['=1+1', ' @sum', 'say "hi",\nthen', '-5'];
  const estimate = { mean: -1.5, margin: null, values: [], differs: false };
  const modes = [{ mode: 1, milliseconds: 2, failures: 0, counters: [estimate, estimate, estimate, null] }];
  const csv = comparisonCsv({ seconds: 5, seeds: 1, counters, modes, speedup: 2, efficiency: 0.5, error: null });
  expect(csv.split('\r\n').slice(1, 5)).toEqual([
    `"counter","'=1+1","level 1",-1.5,,"no"`,
    `"counter","' @sum","level 1",-1.5,,"no"`,
    `"counter","say ""hi"",\nthen","level 1",-1.5,,"no"`,
    `"counter","'-5","level 1",,,`,
  ]);
});
