import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, sharedStudio, test } from './support/studio';

function rewrite(path: string, change: (text: string) => string) {
  writeFileSync(path, change(readFileSync(path, 'utf8')));
}

test.describe('verification', () => {
  const studio = sharedStudio({
    example: 'rovers',
    prepare: (project) =>
      rewrite(join(project, 'problem.pddl'), (text) => text.replace('(dock ', '(obstacle waypoint4 waypoint8) (dock ')),
  });
  const pair = () => studio().panel('verification').getByRole('region', { name: 'Level 1 against level 2' });

  test('a refutation tells its history and marks the action', async () => {
    await studio().command('abstraction.verify');
    await expect(pair()).toContainText('Refuted', { timeout: 60_000 });
    await expect(pair().getByRole('list', { name: 'History' })).toContainText('(move rover1 waypoint6 waypoint8)');
    await expect(pair().getByRole('list', { name: 'In the way' })).toContainText('(obstacle waypoint6 waypoint8)');
    await pair().getByRole('button', { name: 'Go to action' }).click();
    await expect(studio().editor).toContainText(':action move');
    await expect(studio().page.locator('.squiggly-warning').first()).toBeVisible();
    await expect(await studio().showPanel('problems')).toContainText('has no alibi at the start');
  });

  test('it opens in the timeline', async () => {
    await pair().getByRole('button', { name: 'Show in timeline' }).click();
    await expect(studio().panel('timeline')).toContainText(/no alibi/i);
  });

  test('its mend edits the domain, which is then proved', async () => {
    await studio().showPanel('verification');
    await pair().getByRole('button', { name: 'Apply mend' }).click();
    await expect(pair()).toContainText('Proved', { timeout: 60_000 });
    await studio().command('editor.saveAll');
    await expect.poll(() => studio().read('level-1.pddl')).toContain('(not (obstacle ?from ?to))');
    await expect(await studio().showPanel('problems')).not.toContainText('has no alibi');
  });

  test('Stop leaves a world of millions of states undecided', async () => {
    const third = '(at rover3 waypoint6) (empty rover3) (has rover3 battery3) (charge-level battery3 level3)';
    rewrite(join(studio().project, 'problem.pddl'), (text) =>
      text
        .replace('(obstacle waypoint4 waypoint8)', third)
        .replace('(:objects', '$& rover3 - rover battery3 - battery'),
    );
    const panel = studio().panel('verification');
    await expect(panel).toContainText('The project has changed since');
    await panel.getByRole('button', { name: 'Verify' }).click();
    await expect(panel.getByRole('status')).toContainText(/Verifying: [\d,]+ states/);
    await panel.getByRole('button', { name: 'Stop' }).click();
    await expect(panel.getByRole('region', { name: 'Level 2 against level 3' })).toContainText(/Undecided.*stopped/);
  });
});

test.describe('abstraction of a bare domain and problem', () => {
  const studio = sharedStudio({
    example: 'rovers',
    prepare(project) {
      for (const file of ['alibi.json', 'level-1.pddl', 'level-2.pddl']) rmSync(join(project, file));
      const others = /(?<=:init.*)\([^()]*(rover2|battery2|sample[2-6])[^()]*\)| (rover2|battery2|sample[2-6])/gs;
      rewrite(join(project, 'problem.pddl'), (text) => text.replace(others, ''));
    },
  });
  const panel = () => studio().panel('abstraction');
  const levels = () => JSON.parse(studio().read('alibi.json')).levels.map(({ domain }: { domain: string }) => domain);
  const choose = (title: string) =>
    panel().getByRole('navigation').getByRole('button', { name: title }).first().click();

  test('proposals come with their diff, savings and verdict', async () => {
    await studio().showPanel('abstraction');
    await panel().getByRole('button', { name: 'Pins' }).click();
    await panel().getByRole('button', { name: 'been-at' }).click();
    await panel().getByRole('button', { name: 'Only propose' }).click();
    const proposal = panel().getByRole('article', { name: 'Without battery and level' });
    await expect(proposal).toContainText('Proved', { timeout: 120_000 });
    await expect(proposal.getByRole('row', { name: 'Reachable states' }).getByRole('cell')).toHaveCount(2);
    await expect(proposal.getByRole('region', { name: 'Believability' })).toContainText('With its alibis');
    await expect(proposal.locator('[data-sign="-"]', { hasText: ':action charge' })).toHaveCount(1);
  });

  test('accepting one level after another makes a project of them', async () => {
    await panel().getByRole('button', { name: 'Accept' }).click();
    await expect(panel().getByRole('article').getByRole('button', { name: 'Added' })).toBeVisible();
    await expect.poll(levels).toEqual(['without-battery.pddl', 'level-3.pddl']);
    await choose('Without obstacle');
    await panel().getByRole('button', { name: 'Accept' }).click();
    await expect.poll(levels).toEqual(['without-obstacle.pddl', 'without-battery.pddl', 'level-3.pddl']);
    expect(JSON.parse(studio().read('alibi.json')).allowExtra).toEqual(['been-at']);
    expect(studio().read('without-obstacle.pddl')).not.toContain('(obstacle ');
    await studio().command('abstraction.verify');
    await expect(studio().panel('verification').getByRole('toolbar')).toContainText('Proved');
  });

  test('an edit outdates the proposals', async () => {
    rewrite(join(studio().project, 'problem.pddl'), (text) => `; changed\n${text}`);
    await expect(panel()).toContainText('The project has changed since');
    await choose('regions');
    await expect(panel().getByRole('button', { name: 'Accept' })).toBeDisabled();
  });
});
