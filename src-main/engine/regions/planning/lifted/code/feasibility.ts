import { exists, freeIn, isVariable, type LiftedFormula, type LiftedVariable } from '../model/formula';
import type { LiftedModel } from '../model/model';
import type { Conjunct } from '../model/schema';
import { CodeWriter, type Template } from './code-writer';

/**
 * Returns -1 if the conjuncts could hold together, and otherwise the index of one that prevents it. Bit `i` of `open`
 * means that conjunct `i` can be made true, so it need not hold yet.
 */
export type Feasibility = (self: number, open: number) => number;

/** Conjuncts from this index on have no bit, and are not tested. */
export const MOST_CONJUNCTS = 30;

/**
 * Compiles a feasibility test that errs towards yes. The conjuncts share only the variables that static facts tie to
 * the agent, so the cost does not grow with the product of the parameters.
 */
export function feasibilityTemplate(
  model: LiftedModel,
  self: LiftedVariable,
  conjuncts: readonly Conjunct[],
): Template<Feasibility> {
  const source = new CodeWriter(model, self);
  const tied = new Set([self]);
  const ties = new Set<LiftedFormula>();
  for (let size = 0; size < tied.size + ties.size; ) {
    size = tied.size + ties.size;
    for (const { formula } of conjuncts) {
      if (formula.kind !== 'fact' || !formula.value || formula.layout.isFluent) continue;
      if (!formula.terms.some((term) => !isVariable(term) || tied.has(term))) continue;
      ties.add(formula);
      for (const variable of freeIn(formula)) tied.add(variable);
    }
  }
  const early: string[] = [];
  const late: string[] = [];
  for (const [at, { formula }] of conjuncts.slice(0, MOST_CONJUNCTS).entries()) {
    if (ties.has(formula)) continue;
    const loose = freeIn(formula).filter((variable) => !tied.has(variable));
    const fails = `(open & ${1 << at}) === 0 && !${source.allOf([exists(loose, formula)])}`;
    const isLate = freeIn(formula).some((variable) => variable !== self && tied.has(variable));
    if (isLate) late.push(`if (${fails}) obstacle = ${at}; else `);
    else early.push(`if (${fails}) return ${at};\n`);
  }
  const variables = [...tied].filter((variable) => variable !== self);
  const firstTie = conjuncts.findIndex(({ formula }) => ties.has(formula));
  const search = source.join(variables, [...ties], `${late.join('')}return -1;`);
  return source.build('self, open', `${early.join('')}let obstacle = ${firstTie};\n${search}\nreturn obstacle;`);
}
