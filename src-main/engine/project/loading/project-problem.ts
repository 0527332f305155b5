import { Interpreter } from '../../pddl/interpreter/interpreter';
import { type Call, type Domain, type FluentValue, type Problem, TOTAL_COST } from '../../pddl/model';
import { substituteCall } from '../../pddl/substitute';
import { TypeHierarchy } from '../../pddl/type-hierarchy';
import { conjuncts, fluentsOf } from '../../pddl/walk';
import { absentAtStart, withAbsence } from '../presence';
import type { Level, Project } from '../project';
import { type ProjectingModel, projectingModel } from '../projecting-model';
import { Vocabulary } from '../vocabulary';

/** Makes the problem of a level by projecting that of the next finer one. The `absent` agents do not count. */
export function projectProblem(finer: Level, coarser: Omit<Level, 'problem'>, absent: readonly string[] = []): Problem {
  const { domain, projection } = coarser;
  const hierarchy = new TypeHierarchy(domain);
  const constants = new Set(domain.constants.map(({ name }) => name));
  const objects = [...finer.domain.constants, ...finer.problem.objects, ...(projection?.objects ?? [])]
    .map(({ name, types }) => ({ name, types: types.filter((type) => hierarchy.declares(type)) }))
    .filter(({ name, types }) => types.length > 0 && !constants.has(name));
  const vocabulary = new Vocabulary(domain, objects);
  const { facts, values } = initialState(withAbsence(projectingModel(finer, coarser), absent), domain);
  const { name, goal, metric } = finer.problem;
  const hasCost = domain.functions.some((declared) => declared.name === TOTAL_COST);
  const parts = conjuncts(goal).filter((part) => vocabulary.hasCondition(part));
  return {
    name,
    domainName: domain.name,
    objects,
    facts: facts.filter((fact) => vocabulary.hasBasicFact(fact)),
    values: [
      ...(hasCost ? [{ fluent: { name: TOTAL_COST, terms: [] }, value: 0 }] : []),
      ...values.filter(({ fluent }) => fluent.name !== TOTAL_COST && vocabulary.hasNumber(fluent)),
    ],
    goal: parts.length === 1 ? parts[0] : { kind: 'and', parts },
    ...(metric && fluentsOf(metric.expression).every((fluent) => vocabulary.hasNumber(fluent)) && { metric }),
  };
}

/** Gives the finest level another problem, and projects the coarser levels from it as loading does. */
export function withProblem(project: Project, problem: Problem): Project {
  const levels: Level[] = [];
  for (const level of project.levels.toReversed()) {
    const [finer] = levels;
    const isProjected = finer && !level.errands;
    levels.unshift({ ...level, problem: isProjected ? projectProblem(finer, level, absentAtStart(project)) : problem });
  }
  return { ...project, levels };
}

/** The initial facts and numbers, with those that rules give where the coarser level has a use for them. */
function initialState(
  { domain, problem, sums }: ProjectingModel,
  coarser: Domain,
): { facts: Call[]; values: FluentValue[] } {
  const isWanted = ({ name }: { name: string }): boolean =>
    coarser.predicates.some((predicate) => predicate.name === name) &&
    !coarser.rules.some((rule) => rule.name === name);
  if (sums.length === 0 && !domain.rules.some(isWanted)) return problem;
  const interpreter = new Interpreter(domain, problem);
  const state = interpreter.state(problem);
  const summed = sums.flatMap(({ name, parameters, variables, condition, term }) =>
    interpreter.bindings(state, parameters, { kind: 'and', parts: [] }).map((outer) => ({
      fluent: substituteCall({ name, terms: parameters.map((parameter) => parameter.name) }, outer),
      value: interpreter
        .bindings(state, variables, condition, outer)
        .reduce((sum, binding) => sum + (interpreter.value(state, term, binding) ?? Number.NaN), 0),
    })),
  );
  return { facts: state.facts(), values: [...problem.values, ...summed.filter(({ value }) => !Number.isNaN(value))] };
}
