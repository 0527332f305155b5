import { expect, test } from 'vitest';
import { UNWATCHED } from '../../../../../src-main/engine/base/job';
import { loadProject } from '../../../../../src-main/engine/project/loading/load';
import { PlanningDefinition } from '../../../../../src-main/engine/regions/planning/region/planning-definition';
import { playedScript } from '../../../../../src-main/engine/studio/sites/scripts';
import { checkPlan, findPlan } from '../../../../../src-main/engine/tools/plans/plans';
import { World } from '../../../../../src-main/engine/world/world';
import { readProjectSource } from '../../../../../src-main/files/project-folder';

const { project } = loadProject(readProjectSource('resources/examples/rovers').source);
const check = (text) => checkPlan(project, 1, text, 'a.plan', UNWATCHED);
const script = (text) => playedScript(text, 'a.script', () => new World(new PlanningDefinition(project)));
const turnsOf = (world) => world.region().simulation.history.roots;
const MOVE = '(move rover1 waypoint6 waypoint8)';

test.each([1, 2, 3])('a plan of level %i is valid as a file, and its turns run as a script', (level) => {
  const found = findPlan(project, level, {}, UNWATCHED);
  expect(checkPlan(project, level, found.text, 'a.plan', UNWATCHED)).toMatchObject({
    status: 'valid',
    cost: found.cost,
  });
  expect(found.plan.turns.flat()).toHaveLength(found.cost);
  const lines = found.plan.turns.map((turn) => turn.map(({ text }) => text).join(' '));
  expect(turnsOf(script(lines.join('\n')))).toHaveLength(lines.length);
});

test('an invalid plan keeps the steps before its fault', () => {
  expect(check(`${MOVE}\n  ${MOVE}`)).toMatchObject({
    status: 'invalid',
    message: expect.stringContaining('(at rover1 waypoint6) does not hold'),
    place: { line: 2, column: 3 },
    plan: { turns: [[{ text: MOVE }]], lanes: ['rover1'] },
  });
  expect(check('')).toMatchObject({ message: expect.stringContaining('goal is not reached'), place: { line: 1 } });
  expect(check('(move rover1')).toMatchObject({ status: 'invalid', plan: { turns: [] } });
});

test('a limit leaves the question open', () => {
  expect(findPlan(project, 3, { maxStates: 2 }, UNWATCHED).status).toBe('undecided');
});

test('a script runs at the coarsest level that can, or fails where it gets furthest', () => {
  const charged = '(move rover1 waypoint6 waypoint3 battery1 level3 level2)';
  expect(turnsOf(script(MOVE))[0].level).toBe(1);
  expect(turnsOf(script(charged))[0].level).toBe(3);
  expect(() => script(`${charged}\n${charged}`)).toThrow(
    expect.objectContaining({
      message: expect.stringContaining('level 3'),
      place: expect.objectContaining({ line: 2 }),
    }),
  );
});
