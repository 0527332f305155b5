import { expect, sharedStudio, test } from './support/studio';

const studio = sharedStudio({ example: 'dry-gulch', withoutPreview: true });

const keys = () => studio().page.keyboard;
const settings = () => JSON.parse(studio().read('alibi.json'));

test('a routine is dragged past midnight, moved by keys, and undone to the letter', async () => {
  const before = studio().read('alibi.json');
  const panel = await studio().showPanel('schedule');
  const { mouse } = studio().page;
  await panel.getByLabel('Type of agent').selectOption('miner');
  await expect(panel.getByRole('region', { name: 'What they did' })).toContainText('dig', { timeout: 30_000 });

  const bar = panel.getByRole('button', { name: /^\(at \?self saloon\), \d/ });
  await bar.scrollIntoViewIfNeeded();
  const { x, y, width } = await bar.boundingBox();
  await mouse.move(x + width / 2, y + 10);
  await mouse.down();
  await mouse.move(x + width * 1.25, y + 10, { steps: 3 });
  await mouse.up();
  await expect.poll(() => settings().goals[6]).toMatchObject({ from: '21:00', to: '01:00' });
  await keys().press('Shift+ArrowRight');
  await keys().press('Shift+ArrowRight');
  await keys().press('Alt+ArrowUp');
  await expect.poll(() => settings().goals[5]).toMatchObject({ from: '21:00', to: '01:30' });
  await expect(bar).toBeFocused();

  for (let step = 0; step < 4; step++) await studio().command('edit.undo');
  await expect.poll(() => studio().read('alibi.json')).toBe(before);
});

test('a weight gets a condition by completion, and a faulty one is refused at its field', async () => {
  const panel = await studio().showPanel('actions');
  await panel.getByRole('button', { name: 'Add a weight under a condition to drink' }).click();
  const condition = panel.getByRole('textbox', { name: 'Condition of weight 1 of drink' });
  await expect(condition).toBeFocused();
  await keys().type('(wan');
  await expect(panel.getByRole('option', { selected: true })).toContainText('wanted');
  await condition.fill('(wanted nobody)');
  await condition.blur();
  await expect(panel.getByRole('alert')).toContainText('nobody');
  expect(studio().read('alibi.json')).not.toContain('nobody');

  await condition.fill('(asleep ?p)');
  await keys().press('Enter');
  await panel.getByRole('textbox', { name: 'Duration of dig' }).fill('1.5 h');
  await panel.getByRole('checkbox', { name: 'Alibis must keep steal' }).click();
  await expect.poll(settings).toMatchObject({
    weights: { drink: [{ when: '(asleep ?p)', weight: 0.1 }, { weight: 0.1 }] },
    durations: { dig: 5400 },
    keep: ['steal'],
  });
});

test('rules, lifetimes, pools and counters are added in forms', async () => {
  const panel = await studio().showPanel('rules');
  await panel.getByRole('button', { name: 'Add rule' }).click();
  await expect(panel.getByRole('group', { name: 'New rule' }).getByRole('textbox', { name: 'Do' })).toBeFocused();
  await keys().insertText('(locked saloon)');
  await panel.getByRole('group', { name: 'New rule' }).getByLabel('Fires').selectOption('every');
  await panel.getByLabel('Add a lifetime').selectOption('wanted');
  await panel.getByLabel('Add a pool').selectOption('drifter');
  await panel.getByRole('textbox', { name: 'Name of counter 1' }).fill('shifts');
  await keys().press('Enter');
  await expect.poll(settings).toMatchObject({
    rules: expect.arrayContaining([{ name: 'New rule', every: 3600, do: '(locked saloon)' }]),
    lifetimes: { wanted: 3600 },
    pools: { drifter: { size: 5 } },
    counters: { shifts: { action: 'dig' } },
  });
});

test('a profile leads from an action to its source', async () => {
  await studio().command('profile.run');
  const costs = studio().panel('profile').getByRole('region', { name: 'By action' });
  await costs.getByRole('button', { name: 'walk' }).click({ timeout: 60_000 });
  await expect(studio().editor).toContainText(':action walk');
});
