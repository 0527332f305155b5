import { join } from 'node:path';
import { expect, sharedStudio, test } from './support/studio';
import { clock, closePreview, expectTurns, write } from './support/world';

const studio = sharedStudio({ example: 'handover' });
const plan = () => studio().panel('plan');
const press = (name: string) => plan().getByRole('button', { name, exact: true }).click();

/** Switches flip only in pairs, so one alone is never on; but no search short of all 2^39 states can tell. */
const SWITCHES = Array.from({ length: 40 }, (_, index) => `s${index}`);
const PARITY = {
  'level-1.pddl': `(define (domain parity) (:requirements :adl) (:predicates (on ?s))
    (:action flip :parameters (?a ?b) :precondition (not (= ?a ?b))
      :effect (and (when (on ?a) (not (on ?a))) (when (not (on ?a)) (on ?a))
                   (when (on ?b) (not (on ?b))) (when (not (on ?b)) (on ?b)))))`,
  'problem.pddl': `(define (problem odd) (:domain parity) (:objects ${SWITCHES.join(' ')}) (:init)
    (:goal (and (on s0) ${SWITCHES.slice(1)
      .map((name) => `(not (on ${name}))`)
      .join(' ')})))`,
  'alibi.json': JSON.stringify({
    format: 1,
    kind: 'planning',
    problem: 'problem.pddl',
    levels: [{ domain: 'level-1.pddl' }],
  }),
};

test.beforeAll(() => closePreview(studio()));

test("the handover's alibi is four turns, in which the giver idles once and gives last", async () => {
  await studio().command('script.play');
  const giver = studio()
    .panel('inspector')
    .getByRole('row', { name: /^entity2/ })
    .getByRole('cell');
  await expect(giver).toHaveCount(5);
  await expect(giver.filter({ hasText: 'idle' })).toHaveCount(1);
  await expect(giver.last()).toHaveText('entity2 gives parcel to entity1');
});

test('a plan shows as lanes, and steps in the timeline', async () => {
  await studio().showPanel('plan');
  await plan().getByLabel('Search').selectOption('optimal');
  await press('Plan');
  await expect(plan()).toContainText('Optimal plan: 6 steps in 4 turns, cost 6');
  await plan().getByRole('button', { name: 'Turn 2' }).click();
  await expect(clock(studio())).toHaveText('2.0 s · 4 turns');
  await studio().command('playback.stepForward');
  await expect(plan().getByRole('button', { name: 'Turn 3' })).toHaveAttribute('aria-pressed', 'true');
});

test('a saved plan validates, and a broken one fails at its step', async () => {
  await studio().answerDialogsWith(join(studio().project, 'best.plan'));
  await press('Save the plan');
  await expect(studio().page.getByText('Exported to')).toBeVisible();
  await press('Open and validate a plan');
  await expect(plan()).toContainText('best.plan is valid');

  const steps = studio().read('best.plan').split('\n');
  write(studio(), 'broken.plan', [steps[0], steps[5]].join('\n'));
  await expect(studio().panel('files')).toContainText('broken.plan');
  await studio().openFile('broken.plan');
  await studio().command('plan.validate');
  await expect(plan().getByRole('alert')).toContainText(/broken\.plan:2:1: step 2, \(give .* cannot run: \(in /);
});

test('a long search shows its progress, and stops when told', async () => {
  for (const [file, text] of Object.entries(PARITY)) write(studio(), file, text);
  await expectTurns(studio(), 0);
  await plan().getByLabel('Search').selectOption('default');
  await press('Plan');
  await expect(plan().getByTestId('plan-progress')).toContainText('states');
  await press('Stop');
  await expect(plan()).toContainText('a plan may still exist: the search was stopped');
});
