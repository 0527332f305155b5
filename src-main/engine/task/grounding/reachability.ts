import type { GroundingContext } from './context';
import { isStatic, type SlotFormula, type SlotPattern } from './formula';
import { Join, type Query } from './join';
import { CHANGING, type Relation } from './relation';
import type { GroundingSchema } from './schemas';

/** Beyond this many alternatives for one schema, further disjunctions are taken to hold. */
const MAX_ALTERNATIVES = 16;

interface Trigger {
  join: Join;
  atom: SlotPattern;
  visit: () => boolean;
}

/**
 * Finds every instance and fact that may be reached if nothing is ever deleted, and marks what may change.
 * Semi-naive: after one pass over the first state, a join runs only for a new row of one of its atoms.
 */
export function explore(
  universe: GroundingContext,
  schemas: readonly GroundingSchema[],
  passes: (filter: SlotFormula) => boolean,
): void {
  const triggers = new Map<Relation, Trigger[]>();
  for (const relation of universe.predicates.values()) {
    while (relation.published < relation.size) relation.publish();
    if (!relation.isStatic) triggers.set(relation, []);
  }
  for (const schema of schemas) {
    const visit = (): boolean => record(universe, schema);
    for (const query of queriesOf(schema)) {
      const join = new Join(universe, query, passes);
      for (const atom of query.atoms) {
        if (triggers.get(atom.relation)?.push({ join, atom, visit }) === undefined && !atom.relation.isStatic) {
          triggers.set(atom.relation, [{ join, atom, visit }]);
        }
      }
      join.every(visit);
    }
  }
  for (let changed = true; changed; ) {
    changed = false;
    for (const [relation, waiting] of triggers) {
      while (relation.published < relation.size) {
        const row = relation.publish();
        for (let i = 0; i < waiting.length; i++) waiting[i].join.everyWith(waiting[i].atom, row, waiting[i].visit);
        changed = true;
      }
    }
  }
}

function record(universe: GroundingContext, schema: GroundingSchema): boolean {
  const { values } = universe;
  const { instances, adds, deletes, writes } = schema;
  const known = instances.size;
  if (instances.add(values, schema.slots, CHANGING) < known) return true;
  universe.grow(schema.title, schema.owner ? 0.5 : 1);
  for (let i = 0; i < adds.length; i++) adds[i].relation.add(values, adds[i].slots, CHANGING);
  for (let i = 0; i < deletes.length; i++) {
    const row = deletes[i].relation.find(values, deletes[i].slots);
    if (row >= 0) deletes[i].relation.codes[row] = CHANGING;
  }
  for (let i = 0; i < writes.length; i++) {
    const { relation, slots } = writes[i];
    relation.codes[relation.add(values, slots, CHANGING)] = CHANGING;
  }
  return true;
}

/** Queries whose answers together hold every binding under which the schema's conditions may come true. */
function queriesOf({ variables, conditions, owner }: GroundingSchema): Query[] {
  if (owner) owner.instances.isStatic = false;
  const atoms = owner ? [{ relation: owner.instances, slots: owner.slots }] : [];
  return conditions.reduce(narrowed, [{ variables, atoms, filters: [], wanted: variables }]);
}

function narrowed(queries: Query[], formula: SlotFormula): Query[] {
  if (formula.kind === 'atom' && !formula.negated) {
    const atom = { relation: formula.relation, slots: formula.slots };
    return queries.map((query) => ({ ...query, atoms: [...query.atoms, atom] }));
  }
  if (formula.kind === 'and') return formula.parts.reduce(narrowed, queries);
  const isFixed = isStatic(formula);
  if (formula.kind === 'exists' && restricts(formula, isFixed)) {
    const widened = queries.map((query) => ({ ...query, variables: [...query.variables, ...formula.variables] }));
    return narrowed(widened, formula.body);
  }
  if (formula.kind === 'or' && restricts(formula, isFixed)) {
    const alternatives = formula.parts.flatMap((part) => narrowed(queries, part));
    if (alternatives.length <= MAX_ALTERNATIVES) return alternatives;
  }
  return isFixed ? queries.map((query) => ({ ...query, filters: [...query.filters, formula] })) : queries;
}

/** Whether a join can gain from it: each way to make it true needs an atom or, unless `byAtoms`, a static condition. */
function restricts(formula: SlotFormula, byAtoms: boolean): boolean {
  if (formula.kind === 'and') return formula.parts.some((part) => restricts(part, byAtoms));
  if (formula.kind === 'or') return formula.parts.every((part) => restricts(part, byAtoms));
  if (formula.kind === 'exists') return restricts(formula.body, byAtoms);
  return (formula.kind === 'atom' && !formula.negated) || (!byAtoms && isStatic(formula));
}
