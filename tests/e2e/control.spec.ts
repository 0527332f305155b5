import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { museum } from '../unit/support/museum';
import { expect, sharedStudio, test } from './support/studio';
import { expectTurns } from './support/world';

const studio = sharedStudio({
  withoutPreview: true,
  prepare(project) {
    for (const [file, text] of Object.entries(museum('one level'))) writeFileSync(join(project, file), text);
  },
});

const direct = () => studio().panel('direct');

async function enter(label: string, text: string) {
  const field = direct().getByRole('textbox', { name: label, exact: true });
  await field.fill(text);
  await field.press('Enter');
}

test('the player acts twice within a turn, and a rule reacts', async () => {
  await expectTurns(studio(), 0);
  await studio().command('direct.perform');
  await direct().getByRole('option', { name: '(walk hero shed vault)' }).click();
  await direct().getByRole('option', { name: '(walk hero vault cafe)' }).click();
  await expect(direct().getByRole('region', { name: 'Done at once' }).getByRole('listitem')).toHaveText([
    '(walk hero vault cafe)',
    'Rule: Tripwire',
    '(walk hero shed vault)',
  ]);
  await expectTurns(studio(), 0);
});

test('an agent with a given goal waits for reports, and goes round a step that failed', async () => {
  await studio().command('direct.giveGoal');
  await direct().getByLabel('Agent to give a goal').selectOption('ann');
  await enter('Goal', '(fed ?self)');
  await expect(direct().getByRole('list', { name: 'Given goals' })).toContainText('not reached yet');
  await studio().command('direct.game');
  await direct().getByLabel('Action to carry out', { exact: true }).selectOption('walk');
  await direct().getByRole('button', { name: 'Carry out', exact: true }).click();
  await expect(direct().getByRole('list', { name: 'Actions that you carry out' })).toHaveText('walk by anyone');
  const pending = direct().getByRole('list', { name: 'Actions that wait for your report' });
  await studio().command('playback.stepForward');
  await expect(pending).toContainText('(walk ann lobby hall)');
  await pending.getByRole('button', { name: 'Failed' }).click();
  await expect(pending).toBeEmpty();
  await studio().command('playback.stepForward');
  await expect(pending).toContainText('(walk ann lobby yard)');
  await pending.getByRole('button', { name: 'Done' }).click();
  await direct().getByLabel('Stop carrying out walk by anyone').click();
  await studio().command('playback.toggle');
  await expect(studio().page.getByText('ann reached the goal (fed ?self)')).toBeVisible({ timeout: 20_000 });
});

test('facts can be supplied, and a refusal says why', async () => {
  await direct().getByLabel('What to supply').selectOption('line-of-sight');
  await enter('Facts to supply', 'gus ann, gus hall');
  await expect(direct().getByRole('alert')).toContainText('there is no person "hall"');
  await enter('Facts to supply', 'gus ann, gus hero');
  await expect(
    studio()
      .panel('timeline')
      .getByRole('button', { name: /Supplied: .*line-of-sight gus hero/ }),
  ).toBeVisible();
});
