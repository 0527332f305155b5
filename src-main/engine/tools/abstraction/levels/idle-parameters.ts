import { Interpreter } from '../../../pddl/interpreter/interpreter';
import type { NamedState } from '../../../pddl/interpreter/named-state';
import type { Action, Condition, TypedName } from '../../../pddl/model';
import { conjuncts, freeVariables } from '../../../pddl/walk';
import { allOf, quantified } from '../../domains/logic';
import { namesOf } from '../../domains/names';
import { staticTest, termsOf } from '../../domains/usage';
import type { Base } from './draft';

/** Finds the parameters that served only what was removed: nothing is left of them but conditions that never change. */
export class IdleParameters {
  private readonly interpreter: Interpreter;
  private readonly start: NamedState;
  private readonly isStatic: (condition: Condition) => boolean;

  constructor(private readonly base: Base) {
    const { domain, problem } = base.level.level;
    this.interpreter = new Interpreter(domain, problem);
    this.start = this.interpreter.state(problem);
    this.isStatic = staticTest(domain);
  }

  /** The action without those that fell idle since `before`, wherever dropping their conditions allows nothing new. */
  droppedFrom(action: Action, before: Action): Action {
    const wasIdle = this.idleIn(before);
    const idle = this.idleIn(action);
    let { parameters } = action;
    let parts = conjuncts(action.precondition);
    for (const seed of idle.filter((name) => !wasIdle.includes(name))) {
      const group = linkedTo(seed, idle, parts);
      const bound = parts.filter((part) => freeVariables(part).some((name) => group.has(name)));
      const rest = parts.filter((part) => !bound.includes(part));
      if (!this.canAlwaysBeMet(parameters, group, bound, rest)) continue;
      parameters = parameters.filter(({ name }) => !group.has(name));
      parts = rest;
    }
    return { ...action, parameters, precondition: allOf(parts) };
  }

  private idleIn(action: Action): string[] {
    const changing = conjuncts(action.precondition).filter((part) => !this.isStatic(part));
    const busy = [
      ...termsOf(action.effect),
      ...changing.flatMap(freeVariables),
      ...action.agents,
      this.agentOf(action),
    ];
    return namesOf(action.parameters).filter((name) => !busy.includes(name));
  }

  private agentOf({ name, parameters }: Action): string | undefined {
    const { level } = this.base;
    const instance = level.task.actions.find((action) => action.name === name);
    const declared =
      instance && level.declarationOf(instance)?.parameters[instance.terms.indexOf(level.agentOf(instance))];
    return parameters.find((parameter) => parameter.name === declared?.name)?.name;
  }

  private canAlwaysBeMet(parameters: TypedName[], group: Set<string>, bound: Condition[], rest: Condition[]): boolean {
    const mentioned = bound.flatMap(freeVariables);
    const outer = parameters.filter(({ name }) => mentioned.includes(name) && !group.has(name));
    const given = rest.filter(
      (part) => this.isStatic(part) && freeVariables(part).every((name) => namesOf(outer).includes(name)),
    );
    const met = quantified(
      'exists',
      parameters.filter(({ name }) => group.has(name)),
      allOf(bound),
    );
    const unmet = quantified('exists', outer, allOf([...given, { kind: 'not', condition: met }]));
    return !this.interpreter.holds(this.start, unmet);
  }
}

/** The idle parameters that conditions tie to one of them. */
function linkedTo(seed: string, idle: readonly string[], parts: readonly Condition[]): Set<string> {
  const group = new Set([seed]);
  for (const member of group) {
    for (const variables of parts.map(freeVariables).filter((each) => each.includes(member))) {
      for (const name of variables) if (idle.includes(name)) group.add(name);
    }
  }
  return group;
}
