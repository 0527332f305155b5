import { CodeWriter, type Template } from '../code/code-writer';
import {
  conjunctsOf,
  exists,
  freeIn,
  isStatic,
  isVariable,
  junction,
  type LiftedFormula,
  type LiftedTerm,
  type LiftedVariable,
  negated,
  substituted,
} from '../model/formula';
import type { LiftedModel } from '../model/model';
import type { AgentRole } from '../model/roles';
import type { LiftedSchema } from '../model/schema';
import { placed } from '../planning/places';

export type IsStop = (self: number, place: number) => boolean;

/**
 * Compiles the test of whether a wandering agent could choose a deed at a place. Partners are assumed, since they may
 * turn up later. A deed that is possible with a partner anywhere makes no stop, because meeting places and rates cover
 * those.
 */
export function stopTemplate(model: LiftedModel, role: AgentRole, deeds: readonly LiftedSchema[]): Template<IsStop> {
  const source = new CodeWriter(model, role.self);
  const place: LiftedVariable = {
    kind: role.position?.layout.columns[1 - role.position.moverColumn] ?? role.self.kind,
  };
  const cases = deeds.flatMap((deed) => {
    const own = [...conjunctsOf(deed.precondition), hasWeight(deed)].filter(
      (part) => !deed.isSocial || isStatic(part) || !freeIn(part).some(deed.isPartner),
    );
    const where = placed(junction('and', own), deed.actor, role, false);
    if (deed.isSocial && (!where || isAnywhere(where.formula, where.place))) return [];
    const formula = where?.formula ?? junction('and', own);
    const open = deed.parameters.filter((each) => each !== deed.actor && freeIn(formula).includes(each));
    const terms = new Map<LiftedTerm, LiftedTerm>([[deed.actor, role.self]]);
    if (where) terms.set(where.place, place);
    return [substituted(exists(open, formula), terms)];
  });
  return source.build(`self, ${source.term(place)}`, `return ${source.test({ kind: 'or', parts: cases })};`);
}

function hasWeight({ weights }: LiftedSchema): LiftedFormula {
  if (weights.every(({ weight }) => weight > 0)) return { kind: 'and', parts: [] };
  const cases = weights.flatMap(({ when, weight }, at) =>
    weight > 0 ? [junction('and', [...weights.slice(0, at).map((earlier) => negated(earlier.when)), when])] : [],
  );
  return junction('or', cases);
}

/** Tells whether the formula only gives the place another name and says nothing about it. */
function isAnywhere(formula: LiftedFormula, place: LiftedVariable): boolean {
  const parts = conjunctsOf(formula);
  const mentioning = (variable: LiftedVariable): LiftedFormula[] =>
    parts.filter((part) => freeIn(part).includes(variable));
  return mentioning(place).every(
    (part) => part.kind === 'same' && isVariable(part.left) && mentioning(part.left).length === 1,
  );
}
