/** Compiles conditions and effects that belong to no action. `self` is the agent that they are about, if any. */

import { directionOf, needsOf } from '../model/access';
import {
  type Amount,
  conjunctsOf,
  type EffectPart,
  freeIn,
  type LiftedFormula,
  type LiftedVariable,
  opened,
} from '../model/formula';
import type { LiftedModel } from '../model/model';
import { CodeWriter, type Template } from './code-writer';

export type Holds = (self: number) => boolean;
/** Calls `found` for each binding, perhaps more than once, with the objects of the variables that were asked for. */
export type Bindings = (self: number, found: (...objects: number[]) => void) => void;

export function holdsTemplate(model: LiftedModel, formula: LiftedFormula, self?: LiftedVariable): Template<Holds> {
  const source = new CodeWriter(model, self);
  return source.build('self', `return ${source.test(formula)};`);
}

export function changeTemplate(model: LiftedModel, parts: readonly EffectPart[]): Template<() => void> {
  const source = new CodeWriter(model);
  source.notesReads = false;
  return source.build('', source.effects(parts));
}

export function bindingsTemplate(
  model: LiftedModel,
  asked: readonly LiftedVariable[],
  formula: LiftedFormula,
  self?: LiftedVariable,
): Template<Bindings> {
  const source = new CodeWriter(model, self);
  const { variables, conjuncts } = opened(formula);
  source.countsVisits = self !== undefined;
  const leaf = `found(${asked.map((variable) => source.term(variable)).join(', ')});`;
  return source.build('self, found', source.join([...asked, ...variables], conjuncts, leaf));
}

/** Compiles an estimate of how many actions it takes to make the formula true. It is 0 only if the formula holds. */
export function distanceTemplate(
  model: LiftedModel,
  formula: LiftedFormula,
  self: LiftedVariable,
): Template<(self: number) => number> {
  const source = new CodeWriter(model, self);
  source.countsVisits = true;
  const distance = (part: LiftedFormula): string => {
    if ('parts' in part) {
      const parts = part.parts.map(distance);
      if (parts.length === 0) return part.kind === 'and' ? '0' : '1';
      return part.kind === 'and' ? `(${parts.join(' + ')})` : `Math.min(${parts.join(', ')})`;
    }
    if (part.kind === 'exists' && !part.value) {
      // Pairs of objects are too many to wait on one by one.
      const watch = part.variables.length > 1 ? needsOf(part.body).map((need) => source.watchAll(need)) : [];
      source.notesReads = watch.length === 0;
      const count = source.join(part.variables, conjunctsOf(part.body), 'count++;');
      source.notesReads = true;
      return source.helper(freeIn(part), `let count = 0;\n${watch.join(' ')}\n${count}\nreturn count;`);
    }
    if (part.kind !== 'compare') return `(${source.test(part)} ? 0 : 1)`;
    const gap = `Math.abs(${source.amount(part.left)} - ${source.amount(part.right)})`;
    const stride = Math.max(largestShift(model, part.left), largestShift(model, part.right));
    return `(${source.test(part)} ? 0 : ${stride > 0 ? `Math.max(1, ${gap} / ${stride}) || 1` : '1'})`;
  };
  return source.build('self', `return ${distance(formula)};`);
}

/** Returns the largest constant by which one action changes a number, or 0 if no action does. */
function largestShift(model: LiftedModel, amount: Amount): number {
  if (amount.kind === 'arithmetic') return Math.max(...amount.operands.map((operand) => largestShift(model, operand)));
  if (amount.kind === 'constant') return 0;
  const parts = model.schemas.flatMap(({ effects }) => effects).filter(({ layout }) => layout === amount.layout);
  const sizes = parts.map((part) =>
    directionOf(part) !== 0 && part.amount?.kind === 'constant' ? part.amount.value : 0,
  );
  return Math.max(0, ...sizes.map(Math.abs));
}
