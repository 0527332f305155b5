import { expect, test } from 'vitest';
import { readProjectSource } from '../../../../src-main/files/project-folder';
import { openStudio } from '../../support/studio';
import { valleySource } from '../../support/valley';
import { example } from '../../support/worlds';

const keptOf = ({ session }) => JSON.parse(JSON.stringify(session.kept));
const units = readProjectSource('resources/templates/units').source;

test.each([
  ['one site', example('smugglers'), undefined, (window) => window.watch({ text: '(wanted mara)' })],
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
