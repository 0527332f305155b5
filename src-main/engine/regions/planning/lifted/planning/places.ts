import { mayBeOf } from '../model/access';
import {
  conjunctsOf,
  type EffectPart,
  exists,
  freeIn,
  isVariable,
  junction,
  type LiftedAtom,
  type LiftedFormula,
  type LiftedTerm,
  type LiftedVariable,
  negated,
  substituted,
  withFacts,
} from '../model/formula';
import type { AgentRole } from '../model/roles';
import type { LiftedSchema } from '../model/schema';

/** A condition about where an agent would have to be. */
export interface Placed {
  place: LiftedVariable;
  formula: LiftedFormula;
}

/**
 * Returns what a condition would require if the agent `self` stood at a place, or `undefined` if the place makes no
 * difference. A fact that moves leave behind, such as being inside the room of a tile, is assumed to hold wherever a
 * move would add it. So this tells where it is worth going, but does not prove that the condition will hold there.
 */
export function placed(
  formula: LiftedFormula,
  self: LiftedVariable,
  { position, moves, self: member }: AgentRole,
  isGoal: boolean,
): Placed | undefined {
  if (!position) return undefined;
  const { layout, moverColumn } = position;
  const place: LiftedVariable = { kind: layout.columns[1 - moverColumn] };
  const standing = ({ terms }: LiftedAtom): LiftedFormula | undefined => {
    const [mover, there] = [terms[moverColumn], same(terms[1 - moverColumn], place)];
    if (mover === self || (member.kind.members.length === 1 && mover === member.kind.members[0])) return there;
    // An action's other parameters stand for partners, but a goal about everybody is about its own agent too.
    if (!mayBeOf(mover, member.kind) || (isVariable(mover) && !isGoal)) return undefined;
    const isSelf = same(mover, self);
    const elsewhere = junction('and', [negated(isSelf), { kind: 'fact', layout, terms, value: true }]);
    return junction('or', [junction('and', [isSelf, there]), elsewhere]);
  };
  const rewritten = withFacts(formula, (fact) => {
    if (fact.layout === layout) return standing(fact);
    const writes = moves.flatMap((move) =>
      (move.move?.sideEffects ?? []).filter((part) => part.layout === fact.layout).map((part) => ({ move, part })),
    );
    const ways = writes.flatMap(
      ({ move, part }) => (part.operation === 'add' && addedAt(fact, self, place, move, part)) || [],
    );
    if (ways.length === 0) return undefined;
    const lasts = writes.every(({ part }) => part.operation === 'add');
    return junction('or', [
      ...ways,
      ...(lasts ? [{ kind: 'fact' as const, layout: fact.layout, terms: fact.terms, value: true }] : []),
    ]);
  });
  return freeIn(rewritten).includes(place) ? { place, formula: rewritten } : undefined;
}

function same(left: LiftedTerm, right: LiftedTerm): LiftedFormula {
  return { kind: 'same', left, right, value: true };
}

/** Returns the condition under which a step to `place` adds the fact, whichever place the step comes from. */
function addedAt(
  fact: LiftedAtom,
  self: LiftedVariable,
  place: LiftedVariable,
  move: LiftedSchema,
  part: EffectPart,
): LiftedFormula | undefined {
  const terms = new Map<LiftedTerm, LiftedTerm>([
    [move.actor, self],
    [move.parameters[move.move?.to ?? 0], place],
  ]);
  const conjuncts: LiftedFormula[] = [];
  for (const [column, term] of part.terms.entries()) {
    const wanted = fact.terms[column];
    if (term === move.actor && wanted !== self && isVariable(wanted)) return undefined;
    if (isVariable(term) && !terms.has(term)) terms.set(term, wanted);
    else if (wanted !== self) conjuncts.push(same(wanted, terms.get(term) ?? term));
  }
  const open = part.variables.filter((variable) => !terms.has(variable));
  const isKnown = (variable: LiftedVariable): boolean => terms.has(variable) || open.includes(variable);
  const conditions = conjunctsOf(part.condition).filter((each) => freeIn(each).every(isKnown));
  const way = junction('and', [...conjuncts, substituted(exists(open, junction('and', conditions)), terms)]);
  return freeIn(way).includes(place) ? way : undefined;
}
