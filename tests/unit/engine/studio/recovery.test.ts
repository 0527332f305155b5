import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readProjectSource } from '../../../../src-main/files/project-folder';
import { openStudio } from '../../support/studio';
import { valleySource } from '../../support/valley';
import { example } from '../../support/worlds';

const keptOf = ({ session }) => JSON.parse(JSON.stringify(session.kept));
const units = readProjectSource('resources/templates/units').source;

test.each([
  ['one site', example('smugglers'), undefined, (window) => window.pauseWhen({ text: '(wanted mara)' })],
  ['several', valleySource(), 'Abbey', (window) => window.chooseSite({ site: 'Abbey' })],
])('a recovered session of %s goes on as the lost one would have', (_, source, site, prepare) => {
  const lost = openStudio(source);
  prepare(lost);
  lost.take(3).branch({ newSeed: true });
  lost.pin({ level: 2, site });
  lost.take(2);
  const heir = openStudio(source);
  expect(heir.session.recover(keptOf(lost), true).isResumed).toBe(true);
  expect(keptOf(heir.take(3))).toEqual(keptOf(lost.take(3)));
});

test('a recovered map seeks to where it was, with its branches and its orders', () => {
  const lost = openStudio(units);
  lost.reach(2);
  lost.branch({ newSeed: false });
  lost.order({ tool: 'move', body: 1, at: [10, 10] });
  lost.reach(4);
  const heir = openStudio(units);
  expect(heir.session.recover(keptOf(lost), true).isResumed).toBe(true);
  expect([heir.branchNames, heir.reach(undefined, [1])]).toEqual([lost.branchNames, lost.reach(undefined, [1])]);
});

test.each([
  ['is suspect', example('rovers'), false],
  ['does not fit the project', valleySource(), true],
  ['is of another kind', units, true],
])('a run that %s waits as a branch', (_, source, mayResume) => {
  const lost = openStudio(source);
  lost.play();
  lost.wait(2.5);
  const kept = keptOf(lost);
  const heir = openStudio(example('rovers'));
  expect(heir.session.recover(kept, mayResume)).toEqual({ isResumed: false, branchId: 1 });
  expect([heir.branchNames, heir.world.time]).toEqual([['Main run', 'Before the fault'], 0]);
  expect([kept.all[0].run.time > 0, keptOf(heir).all[1].run]).toEqual([true, kept.all[0].run]);
});

/** A new session, which has been given what an earlier one stored. */
function reopened(source, text = undefined) {
  const window = openStudio(source);
  return { window, ...window.restoreRuns({ text }) };
}

test('directed runs come back in the next session as they were, and others do not', () => {
  const { window: first } = reopened(example('smugglers'));
  expect(first.take(2).keptRuns()).toEqual({ text: undefined });
  first.set({ effect: '(assign (gold ines) 77)' });
  first.take(2).branch({ newSeed: true });
  first.pauseWhen({ text: '(wanted mara)' });
  const { text } = first.take(1).keptRuns();
  const { window: second, names, shownId } = reopened(example('smugglers'), text);
  expect(names).toEqual(['Before closing', first.branchNames[1]]);
  expect(second.keptRuns().text).toBe(text.replace('"isShown":true', '"isShown":false'));
  second.switchBranch({ id: shownId });
  expect(second.take(3).save()).toBe(first.take(3).save());
  expect([second.restoreRuns({ text }).names, second.branchNames.length]).toEqual([[], 3]);
  for (const id of [1, 2]) second.deleteBranch({ id });
  expect(second.keptRuns()).toEqual({ text: undefined });
});

test('a directed map comes back, and is still kept while the project is of another kind', () => {
  const { window: first } = reopened(units);
  first.order({ tool: 'move', body: 1, at: [10, 10] });
  const end = first.reach(3, [1]);
  const between = reopened(example('rovers'), first.keptRuns().text);
  expect(() => between.window.switchBranch({ id: between.shownId })).toThrow('a run of a units world');
  const { window: last } = reopened(units, between.window.keptRuns().text);
  last.switchBranch({ id: 1 });
  expect(last.reach(undefined, [1])).toMatchObject({ time: end.time, frame: end.frame, orders: end.orders });
});

test('a session that has not taken up the stored runs offers nothing to replace them', () => {
  const early = openStudio(example('rovers'));
  const { window: heir } = reopened(example('rovers'));
  heir.session.recover(keptOf(early), true);
  expect([early.keptRuns(), heir.keptRuns()]).toEqual([undefined, undefined]);
});

test('kept runs of format 1 open, and newer or damaged ones change nothing', () => {
  const { source } = readProjectSource('tests/fixtures/format-1');
  const text = readFileSync('tests/fixtures/formats/kept-runs-1.json', 'utf8');
  const { window, shownId } = reopened(source, text);
  window.switchBranch({ id: shownId });
  const saved = window.save();
  window.openSavedRun({ name: 'theft', text: readFileSync('tests/fixtures/format-1/theft.run.json', 'utf8') });
  expect([window.branchNames[1], saved]).toEqual(['Before closing', window.save()]);
  expect(window.session.kept.watches).toEqual(['(wanted mara)']);
  for (const [bad, unreadable] of [
    [text.replace('"format":1', '"format":2'), 'newer'],
    [text.slice(0, -9), 'damaged'],
    [text.replace('"branches"', '"twigs"'), 'damaged'],
  ]) {
    const attempt = reopened(source, bad);
    expect([attempt.unreadable, attempt.window.keptRuns()]).toEqual([unreadable, undefined]);
  }
});
