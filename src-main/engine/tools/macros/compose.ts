import {
  type Action,
  type Call,
  type Condition,
  callText,
  type Domain,
  type Effect,
  type TypedName,
} from '../../pddl/model';
import { printCondition, printExpression } from '../../pddl/printing/print';
import { bindParameters } from '../../pddl/substitute';
import { TypeHierarchy } from '../../pddl/type-hierarchy';
import { conjuncts, fluentsOf, readsOf } from '../../pddl/walk';
import { allOf, anyOf, isFalse, isTrue, Simplifier, TRUE } from '../domains/logic';
import { FreshNames, namesOf } from '../domains/names';
import { failure, Inexpressible, Regression, targetOf, updatedValue } from './regression';
import { Renamer, type Write } from './renaming';

/** A longer condition is of no use to a reader. */
const MAX_TEXT = 4000;

type Update = Extract<Effect, { kind: 'numeric' }>;
export type ActionBody = Pick<Action, 'precondition' | 'effect'>;

/**
 * Composes one action that applies exactly where the steps apply in sequence, and ends where they end, even if several
 * parameters are the same object. Returns `undefined` if the steps can never run or no such action can be written.
 * Among the problem's `objects`, only those of several types matter.
 */
export function composeSteps(
  domain: Domain,
  objects: readonly TypedName[],
  parameters: TypedName[],
  steps: readonly Call[],
): ActionBody | undefined {
  const composition = new Composition(domain, objects, parameters);
  try {
    for (const step of steps) composition.append(step);
  } catch (error) {
    if (error instanceof Inexpressible) return undefined;
    throw error;
  }
  return composition.body();
}

class Composition {
  private precondition = TRUE;
  private writes: Write[] = [];
  private readonly simplifier: Simplifier;
  private readonly renamer: Renamer;

  constructor(
    private readonly domain: Domain,
    objects: readonly TypedName[],
    parameters: TypedName[],
  ) {
    this.simplifier = new Simplifier(hierarchyWith(domain, objects), [...domain.constants, ...parameters]);
    this.renamer = new Renamer(new FreshNames(namesOf(parameters)));
  }

  append(step: Call): void {
    const { domain, simplifier, renamer } = this;
    const action = domain.actions.find(({ name }) => name === step.name);
    if (!action?.parameters.every(({ types }, index) => simplifier.isOfType(step.terms[index], types))) {
      throw new Inexpressible();
    }
    const binding = bindParameters(action.parameters, step.terms);
    const regression = new Regression(domain, this.writes, simplifier, renamer);
    const needed = regression.condition(renamer.condition(action.precondition, binding));
    this.precondition = simplifier.simplify(readable(allOf([this.precondition, needed])));
    const later = this.live(
      renamer.writes(action.effect, binding).flatMap((write) => this.regressed(write, regression)),
    );
    const earlier = this.writes.map((write) => this.unlessUndone(write, later, regression));
    this.writes = this.pruned(this.withUpdatesMerged(earlier, later, regression));
    if (isFalse(this.precondition)) throw new Inexpressible();
  }

  body(): ActionBody {
    const parts = this.writes.map(({ variables, guard, effect }): Effect => {
      const guarded: Effect = isTrue(guard) ? effect : { kind: 'when', condition: guard, effect };
      return variables.length > 0 ? { kind: 'forall', variables, effect: guarded } : guarded;
    });
    return { precondition: this.precondition, effect: { kind: 'and', parts } };
  }

  private regressed({ variables, guard, effect }: Write, regression: Regression): Write[] {
    this.simplifier.declare(variables);
    const before = regression.condition(guard);
    if (effect.kind !== 'numeric') return [{ variables, guard: before, effect }];
    return regression
      .expression(effect.value)
      .map(({ condition, value }) => ({ variables, guard: allOf([before, condition]), effect: { ...effect, value } }));
  }

  /** Within one action an add beats a delete, so an earlier add must give way to a later delete. */
  private unlessUndone(write: Write, later: Write[], regression: Regression): Write {
    if (write.effect.kind !== 'add') return write;
    const deletes = later.filter(({ effect }) => effect.kind === 'delete');
    const undone = anyOf(deletes.map((other) => regression.hits(other, targetOf(write))));
    return { ...write, guard: allOf([write.guard, failure(undone)]) };
  }

  /** One action may increase or decrease a number many times, and otherwise update it once. */
  private withUpdatesMerged(earlier: Write[], later: Write[], regression: Regression): Write[] {
    const kept = [...earlier];
    const added = later.map((write) => {
      const { effect } = write;
      if (effect.kind !== 'numeric') return write;
      const rivals = earlier.filter((other) => !isFalse(this.given(regression.hits(other, effect.fluent))));
      if (rivals.length === 0) return write;
      const [rival] = rivals;
      const first = rival.effect as Update;
      const isSole = later.every((other) => other === write || targetOf(other).name !== effect.fluent.name);
      const isPlain = [write, rival].every(({ variables, guard }) => variables.length === 0 && isTrue(guard));
      const isOne = isSole && isPlain && rivals.length === 1 && callText(first.fluent) === callText(effect.fluent);
      const merged = isOne ? this.mergedUpdate(first, effect) : undefined;
      if (!merged && ![write, ...rivals].every(isShift)) throw new Inexpressible();
      if (merged) kept.splice(kept.indexOf(rival), 1);
      return { ...write, effect: merged ?? effect };
    });
    return [...kept, ...added];
  }

  private mergedUpdate(first: Update, second: Update): Update | undefined {
    if (isShift({ effect: first }) && isShift({ effect: second })) {
      const [one, other] = [first.value, second.value];
      if (first.assignment !== second.assignment || one.kind !== 'number' || other.kind !== 'number') return undefined;
      return { ...first, value: { kind: 'number', value: one.value + other.value } };
    }
    const between = updatedValue(first.assignment, { kind: 'fluent', fluent: first.fluent }, first.value);
    // An overwritten update still stops its step where it has no value.
    const compared = conjuncts(this.precondition).flatMap((part) =>
      part.kind === 'compare' ? readsOf(part).numbers : [],
    );
    const hasValue = (fluent: Call): boolean => compared.some((other) => callText(other) === callText(fluent));
    const isDefined = !printExpression(between).includes('(/ ') && fluentsOf(between).every(hasValue);
    if (second.assignment === 'assign' && !isDefined) return undefined;
    return { ...second, assignment: 'assign', value: updatedValue(second.assignment, between, second.value) };
  }

  private given(condition: Condition): Condition {
    return this.simplifier.simplify(readable(condition), this.precondition);
  }

  private live(writes: Write[]): Write[] {
    return writes.map((write) => ({ ...write, guard: this.given(write.guard) })).filter(({ guard }) => !isFalse(guard));
  }

  /** Without what never fires, repeats itself, or deletes what is added or absent anyway. */
  private pruned(writes: Write[]): Write[] {
    const live = this.live(writes);
    const isSure = ({ variables, guard }: Write): boolean => variables.length === 0 && isTrue(guard);
    const sureAdds = new Set(
      live
        .filter((write) => isSure(write) && write.effect.kind === 'add')
        .map(targetOf)
        .map(callText),
    );
    const seen = new Set<string>();
    return live.filter((write) => {
      const { effect } = write;
      if (effect.kind === 'numeric') return true;
      const isIdle = sureAdds.has(callText(effect.atom)) || isFalse(this.given({ kind: 'atom', atom: effect.atom }));
      const text = JSON.stringify(write);
      if (seen.has(text) || (effect.kind === 'delete' && isIdle)) return false;
      seen.add(text);
      return true;
    });
  }
}

/** An object of several types lets variables of those types be equal, just as a type under them all would. */
function hierarchyWith({ types, constants }: Domain, objects: readonly TypedName[]): TypeHierarchy {
  const mixed = [...constants, ...objects].filter((object) => object.types.length > 1);
  const joins = mixed.map((object) => ({ name: object.types.join(' '), parents: object.types }));
  return new TypeHierarchy({ types: [...types, ...joins] });
}

function isShift({ effect }: Pick<Write, 'effect'>): boolean {
  return effect.kind === 'numeric' && (effect.assignment === 'increase' || effect.assignment === 'decrease');
}

function readable(condition: Condition): Condition {
  if (printCondition(condition).length > MAX_TEXT) throw new Inexpressible();
  return condition;
}
