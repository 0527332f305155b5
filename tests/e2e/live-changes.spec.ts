import { expect, sharedStudio, test } from './support/studio';
import { expectTurns, writeSettings } from './support/world';

const studio = sharedStudio({ example: 'smugglers' });

const clock = () => studio().page.getByTestId('world-clock');
const marker = (name: RegExp) => studio().panel('timeline').getByRole('button', { name });

async function create(type: string, name: string, facts: string) {
  const form = studio().panel('direct').getByRole('form', { name: 'Create' });
  await form.getByLabel('Type to create').selectOption(type);
  await form.getByLabel('Name of the new object').fill(name);
  await form.getByLabel('Facts about the new object').fill(facts);
  await form.getByRole('button', { name: 'Create' }).click();
  return form;
}

test('a designer creates a place and an agent, and carries the run on after an edit', async () => {
  await studio().showPanel('timeline');
  await studio().command('playback.stepForward');
  await expectTurns(studio(), 1);
  await studio().command('direct.create');
  await expect((await create('place', 'dock', '')).getByRole('alert')).toContainText('already an object');
  await create('place', 'lighthouse', '(and (street dock ?self) (street ?self dock))');
  await expect(marker(/New place: lighthouse/)).toBeVisible();
  await studio().command('playback.stepForward');
  await expectTurns(studio(), 2);
  const lanes = studio().panel('timeline').getByRole('group', { name: 'Lanes' });
  const rows = Number(await lanes.getAttribute('data-rows'));
  await create('sailor', 'nemo', '(at ?self lighthouse)');
  await expect(marker(/New sailor: nemo/)).toBeVisible();
  await expect(lanes).toHaveAttribute('data-rows', String(rows + 1));

  writeSettings(studio(), { idleWeight: 3 });
  await expect(clock()).toHaveText('day 1, 16:00');
  await studio().page.getByRole('button', { name: 'Carry on from day 1, 18:00' }).click();
  await expect(clock()).toHaveText('day 1, 18:00');
  expect(await studio().page.getByRole('button', { name: 'Go back to it' }).count()).toBe(0);
  await studio().page.getByRole('button', { name: 'What changed' }).click();
  await expect(studio().page.getByRole('dialog')).toContainText('The edit changes the setting "idleWeight".');
  await studio().page.getByRole('dialog').getByRole('button', { name: 'Close' }).click();
  await expect(marker(/New sailor: nemo/)).toBeVisible();
});
