import { expect, test } from 'vitest';
import { openStudio } from '../../support/studio';
import { example } from '../../support/worlds';

const rovers = example('rovers');
const near = { at: [3, 4], height: 2, readings: [{ distance: 5, visibility: 1 }] };
const far = { at: [900, 0], height: 2, readings: [{ distance: 900, visibility: 0 }] };

test('a reopened run brings its observer back, once', () => {
  const text = openStudio(rovers).take(2, near).save();
  const window = openStudio(rovers).take(1, far);
  window.openSavedRun({ name: 'saved', text });
  expect(window.take(1).status).toMatchObject({ level: 3, reopened: { at: [3, 2, 4], count: 1 } });

  const saved = window.session.branches.shownId;
  window.take(1, far);
  window.switchBranch({ id: 0 });
  window.switchBranch({ id: saved });
  expect(window.take(1).status).toMatchObject({ level: 1, reopened: { count: 1 } });
});
