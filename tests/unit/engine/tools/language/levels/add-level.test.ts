import { expect, test } from 'vitest';
import { groundProject } from '../../../../../../src-main/engine/regions/planning/grounded/hierarchy/grounded-project';
import { ProjectAnalysis } from '../../../../../../src-main/engine/tools/language/analysis/analysis';
import { addLevel, sourceWith } from '../../../../../../src-main/engine/tools/language/levels/add-level';
import { diffLevels } from '../../../../../../src-main/engine/tools/language/levels/diff';
import { check, FARM } from '../fixture';

function added(analysis: ProjectAnalysis, side: 'finer' | 'coarser', taken: string[] = []) {
  const level = addLevel(analysis, { side, taken });
  if ('refusal' in level) throw new Error(level.refusal);
  return new ProjectAnalysis(sourceWith(analysis.source, level));
}

function levelsOf({ loaded: { project } }: ProjectAnalysis) {
  return project && groundProject(project).project.levels.map((level) => `${level.domainFile} ${level.observability}`);
}

test('a new level copies its neighbour and takes a threshold between the others', () => {
  const analysis = added(added(check().analysis, 'finer'), 'coarser', ['Level-1.pddl']);
  expect(levelsOf(analysis)).toEqual(['coarser.pddl 0', 'coarse.pddl 0.25', 'fine.pddl 0.5', 'level-3.pddl 0.75']);
  expect([1, 3].flatMap((level) => diffLevels(analysis, { level }))).toEqual([]);
});

test.each([{ problem: 'problem.pddl' }, {}])('a bare domain with %j becomes a project', (problem) => {
  const files = {
    'fine.pddl': FARM['fine.pddl'],
    ...('problem' in problem && { 'problem.pddl': FARM['problem.pddl'] }),
  };
  const { analysis } = check({}, files, { domain: 'fine.pddl', ...problem });
  expect(levelsOf(added(analysis, 'finer'))).toEqual(['fine.pddl 0', 'level-2.pddl 0.5']);
});

test('a level that would break the project is refused, with the reason', () => {
  const { analysis } = check({ 'alibi.json': ['["reaped"]', '["at"]'] });
  expect(() => added(analysis, 'finer')).toThrow('"at" cannot be extra');
  expect(() => added(check({ 'fine.pddl': '(' }).analysis, 'finer')).toThrow('Mend the errors');
});
