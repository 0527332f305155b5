import { type Action, type Call, callText, isVariable } from '../pddl/model';
import { conjuncts, simpleEffects } from '../pddl/walk';

/** Describes an action that moves something from one place to another. The numbers are indices of its parameters. */
export interface MoveShape {
  /** The two-place predicate that says where the mover is. */
  predicate: string;
  /** Which argument of that predicate is the mover. The other is the place. */
  moverArgument: 0 | 1;
  mover: number;
  from: number;
  to: number;
}

/**
 * Recognises a move by its shape alone: it needs `(P mover from)`, always deletes that, always
 * adds `(P mover to)`, and changes no other fact of `P`.
 */
export function moveShapeOf({ parameters, precondition, effect }: Action): MoveShape | undefined {
  const positionOf = (term: string): number => parameters.findIndex(({ name }) => name === term);
  const needed = new Set(conjuncts(precondition).flatMap((part) => (part.kind === 'atom' ? callText(part.atom) : [])));
  const parts = simpleEffects(effect);
  const always = (kind: 'add' | 'delete'): Call[] =>
    parts.flatMap(({ effect, variables, conditions }) =>
      effect.kind === kind && variables.length + conditions.length === 0 ? [effect.atom] : [],
    );
  for (const left of always('delete')) {
    const reached = always('add').find(({ name }) => name === left.name);
    const changes = parts.filter(({ effect }) => effect.kind !== 'numeric' && effect.atom.name === left.name);
    if (!reached || changes.length !== 2 || left.terms.length !== 2 || !needed.has(callText(left))) continue;
    const moverArgument = left.terms[0] === reached.terms[0] ? 0 : 1;
    const terms = [left.terms[moverArgument], left.terms[1 - moverArgument], reached.terms[1 - moverArgument]];
    if (reached.terms[moverArgument] !== terms[0] || !terms.every(isVariable) || new Set(terms).size < 3) continue;
    const [mover, from, to] = terms.map(positionOf);
    return { predicate: left.name, moverArgument, mover, from, to };
  }
  return undefined;
}
