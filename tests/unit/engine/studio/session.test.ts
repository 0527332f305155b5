import { describe, expect, it } from 'vitest';
import { Random } from '../../../../src-main/engine/base/random';
import { countersOf } from '../../../../src-main/engine/regions/planning/grounded/history/counters';
import { forcibleActions } from '../../../../src-main/engine/regions/planning/region/forcible-actions';
import { branchDifference } from '../../../../src-main/engine/studio/sites/branch-difference';
import { comparisonCsv } from '../../../../src-main/engine/tools/compare/levels-csv';
import { openWorld } from '../../../../src-main/library';
import { openStudio, seeing } from '../../support/studio';
import { example, withSettings } from '../../support/worlds';

const town = example('smugglers');

const open = (source = town) => openStudio(source);
const gold = (window, who: string) => window.facts()[`(gold ${who})`];
const edited = (from: RegExp, to: string) => ({
  files: Object.fromEntries(Object.entries(town.files).map(([file, text]) => [file, text.replace(from, to)])),
});

it('a counter that is added to a running world counts the turns that have run', () => {
  const window = open().take(6);
  const { simulation } = window;
  const actions = simulation.history.roots.flatMap((turn) => turn.actions);
  expect([...countersOf(simulation).keys()]).not.toContain('added');
  window.edit(withSettings(town, { counters: { added: { action: actions[0].name } } }));
  expect(window.simulation).toBe(simulation);
  expect([...countersOf(simulation)]).toEqual([
    ['added', actions.filter(({ name }) => name === actions[0].name).length],
  ]);
});

describe('branches', () => {
  it('an edit drops a run that was only watched, and keeps one that was directed', () => {
    const window = open().take(2);
    window.edit(withSettings(town, { seed: 2 }));
    expect(window.branchNames).toEqual(['Main run']);

    window.take(2).set({ effect: '(assign (gold vera) 77)' });
    window.edit(withSettings(town, { seed: 3 }));
    window.edit(withSettings(town, { seed: 4 }));
    expect([window.branchNames, gold(window, 'vera')]).toEqual([['Main run', 'Before the edit'], 10]);
    window.switchBranch({ id: window.session.branches.summaries[1].id });
    expect([gold(window, 'vera'), window.status.turnCount]).toEqual([77, 2]);
  });

  it('a passing edit loses nothing, and a lasting one is noted', () => {
    const window = open();
    window.set({ effect: '(assign (gold ines) 77)' });
    const renamed = edited(/\bines\b/g, 'inez');
    window.edit(renamed);
    window.edit(town);
    window.switchBranch({ id: 0 });
    expect([gold(window, 'ines'), window.session.branches.summaries[1].notes]).toEqual([77, []]);
    window.edit(renamed);
    window.switchBranch({ id: 0 });
    expect(window.session.branches.summaries[1].notes.join()).toContain('(gold ines)');
  });

  it('adding a counter keeps every run going, and counts in each', () => {
    const window = open().take(3);
    window.openSavedRun({ name: 'saved', text: window.save() });
    expect(window.edit(withSettings(town, { counters: { naps: { fact: 'asleep' } } }))).toBe('kept');
    expect(Object.keys(window.simulation.project.settings.counters)).toEqual(['naps']);
  });

  it('a branch goes the same way until it is directed, and the difference says how', () => {
    const window = open().take(6);
    const main = window.simulation;
    window.branch({ turnId: main.history.roots[0].id, newSeed: false });
    window.take(2);
    expect(branchDifference(main, window.simulation)).toMatchObject({ partAt: undefined, facts: [], time: 3 * 3600 });

    window.set({ effect: '(and (jailed silas) (assign (gold vera) 3))' });
    const difference = branchDifference(main, window.simulation);
    expect(difference).toMatchObject({ partAt: { time: 3 * 3600, sharedTurns: 3 }, level: 1, momentCount: 1 });
    expect(difference.moments[0].sides.map(({ changes }) => changes.length)).toEqual([0, 1]);
    expect(difference.facts).toEqual([
      { kind: 'added', text: '(jailed silas)' },
      { kind: 'number', text: '(gold vera)', from: 10, to: 3 },
    ]);
  });

  it('compares at a time and a level that both branches know', () => {
    const window = open().take(8);
    const main = window.simulation;
    window.branch({ turnId: main.history.roots[0].id, newSeed: false });
    window.pin({ level: 2 });
    window.take(15);
    const difference = branchDifference(main, window.simulation);
    expect(difference).toMatchObject({ time: 2 * 3600, level: 1, partAt: { time: 3600 } });
    expect(difference.counters.find(({ name }) => name === 'brandy landed')?.counts).toEqual([0, 0]);
    window.switchBranch({ id: 0 });
    window.pin({ level: 2 });
    expect(window.compareBranches({ ids: [0, 1] }).level).toBe(2);
  });

  it('deleting the branch on show goes back to the main run, which cannot be deleted', () => {
    const window = open().take(2);
    window.branch({ newSeed: true });
    window.branch({ newSeed: true });
    expect(window.branchNames).toEqual(['Main run', 'From day 1 18:00', 'From day 1 18:00 (2)']);
    window.deleteBranch({ id: 2 });
    expect([window.branchNames.length, window.session.branches.shownId]).toEqual([2, 0]);
    expect(() => window.deleteBranch({ id: 0 })).toThrow('main run');
  });
});

describe('pausing', () => {
  it('halts on the turn that makes a condition true, and not while it stays so', () => {
    const window = open();
    window.pauseWhen({ text: '(night)' });
    const halts = Array.from({ length: 30 }, () => window.take().status).filter(({ halt }) => halt);
    expect(halts.map(({ time, halt }) => [time / 3600, halt?.reason])).toEqual([
      [4, '(night) became true'],
      [28, '(night) became true'],
    ]);
  });

  it('tells where a level cannot state a condition, and where an edit broke one', () => {
    const window = open();
    window.pauseWhen({ text: '(at ines dock)' });
    expect(() => window.pauseWhen({ text: '(at nobody dock)' })).toThrow('nobody');
    expect(window.status.watches).toEqual([{ text: '(at ines dock)', levels: [2] }]);
    window.pin({ level: 2 });
    expect(window.status.watches[0].holds).toBe(true);
    window.edit(edited(/\bines\b/g, 'inez'));
    expect(window.status.watches[0]).toMatchObject({ holds: undefined, fault: expect.stringContaining('ines') });
  });
});

describe("the observer's path", () => {
  it.each([1, 2, 3])('replays exactly, whatever the live observer does, as in a game (seed %i)', (seed) => {
    const random = new Random(seed, 0, 0);
    const wandering = () => seeing(random.next() * 130, random.next());
    const window = open(withSettings(town, { seed }));
    window.startTape({ mode: 'recording' });
    for (let turn = 0; turn < 14; turn++) {
      window.observe({ observer: wandering() });
      window.take(1, wandering());
    }
    const recorded = window.history();
    expect(new Set(recorded.map(({ level }) => level)).size).toBe(2);
    const source = withSettings(town, { seed, observer: { path: window.tapedPath() } });
    window.stopTape();

    expect(window.edit(source)).toBe('kept');
    window.startTape({ mode: 'replaying' });
    while (!window.status.halt) window.take(1, wandering());
    expect([window.history(), window.status.tape]).toEqual([recorded, undefined]);
    const game = openWorld(source.files);
    game.observe('path');
    game.advance(window.status.time);
    expect(game.history()).toEqual(recorded);
  });

  it('stores only changes, rounded, and its end', () => {
    const window = open();
    window.startTape({ mode: 'recording' });
    window.take(2, seeing(200.04, 0.111));
    window.take(3, seeing(180, 0));
    expect(window.tapedPath()).toEqual([
      { time: 0, distance: 200, visibility: 0.11 },
      { time: 7200, distance: 180, visibility: 0 },
      { time: 14_400, distance: 180, visibility: 0 },
    ]);
  });
});

describe('directing', () => {
  it('a question stops when told to, even where it needs no alibi', () => {
    let isStopped = false;
    const window = openStudio(town, { job: { shouldStop: () => isStopped, report: () => {} } });
    window.take(5);
    isStopped = true;
    expect(() => window.answers({ question: '(asleep ?who)', from: '0', to: '3600', limit: 9 })).toThrow('stopped');
  });

  it('offers the controlled agent first, finds actions by their sentence, and leaves out the absent', () => {
    const { simulation } = open();
    expect(forcibleActions(simulation, { search: '' }).actions[0].agent).toBe('vera');
    expect(forcibleActions(simulation, { search: 'Four LOAVES' }).actions.map(({ text }) => text)).toEqual([
      '(bake greta)',
    ]);
    expect(forcibleActions(simulation, { search: 'sailor' }).actions).toEqual([]);
  });

  it('draws an agent only while it is in the world', () => {
    const window = open();
    const index = window.session.siteContext.scenes.view.scene.objects.findIndex(({ name }) => name === 'sailor-1');
    window.spawn({ type: 'sailor' });
    window.retire({ agent: 'sailor-1' });
    const shots = window.simulation.history.roots.map(({ id: turnId }) => {
      window.showTurn({ turnId });
      return window.show().site.turn;
    });
    expect(shots.flatMap(({ from, to }) => [from, to]).map(({ anchors }) => anchors[index] >= 0)).toEqual([
      false,
      true,
      true,
      false,
    ]);
  });

  it("plays a script's outside changes, and leaves the runs alone where a line is refused", () => {
    const window = open();
    window.runScript({ file: 'a.script', text: 'wait 1\nspawn sailor\nset (assign (gold vera) 1)' });
    expect([window.status.absent, gold(window, 'vera'), window.status.level]).toEqual([['sailor-2'], 1, 2]);
    expect(window.runScript({ file: 'b.script', text: 'wait 1\nretire nobody' }).message).toContain('nobody');
    expect(window.branchNames).toEqual(['Main run', 'a.script']);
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
