import { expect, test } from 'vitest';
import { UNWATCHED } from '../../../../../src-main/engine/base/job';
import { keptSession, recoverSession } from '../../../../../src-main/engine/studio/recovery';
import { Session } from '../../../../../src-main/engine/studio/session';
import { valleySource } from '../../../support/valley';
import { example } from '../../../support/worlds';

function opened(source) {
  const session = new Session(UNWATCHED);
  session.load(source);
  return session;
}

function play(session: Session, turns: number) {
  for (let turn = 0; turn < turns; turn++) {
    session.propose();
    session.accept();
  }
}

const keptOf = (session: Session) => JSON.parse(JSON.stringify(keptSession(session)));
const namesOf = (session: Session) => session.branches.summaries.map(({ name }) => name);

test.each([
  ['one site', example('smugglers'), (session) => session.watches.add(session.world, '(wanted mara)')],
  ['several', valleySource(), (session) => session.choose('Abbey')],
])('a recovered session of %s goes on as the lost one would have', (_, source, prepare) => {
  const lost = opened(source);
  prepare(lost);
  play(lost, 3);
  lost.branch(undefined, true);
  lost.pinLevel(2);
  play(lost, 2);
  const heir = opened(source);
  expect(recoverSession(heir, keptOf(lost), true)).toBe(true);
  for (const session of [lost, heir]) play(session, 3);
  expect(keptOf(heir)).toEqual(keptOf(lost));
});

test.each([
  ['is suspect', example('rovers'), false],
  ['does not fit the project', valleySource(), true],
])('a run that %s waits as a branch', (_, source, mayResume) => {
  const lost = opened(source);
  play(lost, 2);
  const kept = keptOf(lost);
  const heir = opened(example('rovers'));
  expect(recoverSession(heir, kept, mayResume)).toBe(false);
  expect([namesOf(heir), heir.world.history.time]).toEqual([['Main run', 'Before the fault'], 0]);
  expect(keptOf(heir).all[1].run).toEqual(kept.all[0].run);
});
