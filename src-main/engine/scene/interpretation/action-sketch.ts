import type { Action, Call, Condition, Domain, Effect, Expression, TypedName } from '../../pddl/model';

/** An action with its structure flattened away: enough to guess what it is about, not to run it. */
export interface ActionSketch {
  /** Parameters and quantified variables. */
  variables: TypedName[];
  /** The atoms that it asks to hold or not to hold, through derived predicates too. */
  needs: Call[];
  avoids: Call[];
  /** The atoms of `needs` without which it can never run. */
  requires: Call[];
  adds: Call[];
  deletes: Call[];
  numbers: { fluent: Call; assigned?: Expression }[];
}

interface Context {
  positive: boolean;
  certain: boolean;
  renamed: Map<string, string>;
  /** The derived predicates being unfolded, so that a recursive one stops. */
  open: string[];
}

const DEEPEST_RULE = 3;

export function sketchAction(action: Action, domain: Domain): ActionSketch {
  const sketch: ActionSketch = {
    variables: [...action.parameters],
    needs: [],
    avoids: [],
    requires: [],
    adds: [],
    deletes: [],
    numbers: [],
  };

  function readAtom(written: Call, context: Context): void {
    const atom = { name: written.name, terms: written.terms.map((term) => context.renamed.get(term) ?? term) };
    const rules = domain.rules.filter((rule) => rule.name === atom.name);
    if (rules.length === 0) {
      (context.positive ? sketch.needs : sketch.avoids).push(atom);
      if (context.positive && context.certain) sketch.requires.push(atom);
    }
    if (context.open.includes(atom.name) || context.open.length >= DEEPEST_RULE) return;
    for (const rule of rules) {
      const renamed = new Map(rule.parameters.map((parameter, slot) => [parameter.name, atom.terms[slot]]));
      read(rule.body, { ...context, certain: false, renamed, open: [...context.open, atom.name] });
    }
  }

  function read(condition: Condition, context: Context): void {
    const doubtful = { ...context, certain: false };
    const negated = { ...doubtful, positive: !context.positive };
    if (condition.kind === 'atom') readAtom(condition.atom, context);
    else if (condition.kind === 'not') read(condition.condition, negated);
    else if (condition.kind === 'and') for (const part of condition.parts) read(part, context);
    else if (condition.kind === 'or') for (const part of condition.parts) read(part, doubtful);
    else if (condition.kind === 'exists' || condition.kind === 'forall') read(condition.condition, doubtful);
    else if (condition.kind === 'imply') {
      read(condition.premise, negated);
      read(condition.conclusion, doubtful);
    }
  }

  function write(effect: Effect): void {
    if (effect.kind === 'add') sketch.adds.push(effect.atom);
    else if (effect.kind === 'delete') sketch.deletes.push(effect.atom);
    else if (effect.kind === 'and') effect.parts.forEach(write);
    else if (effect.kind === 'numeric') {
      sketch.numbers.push({
        fluent: effect.fluent,
        assigned: effect.assignment === 'assign' ? effect.value : undefined,
      });
    } else if (effect.kind === 'forall') {
      sketch.variables.push(...effect.variables);
      write(effect.effect);
    } else if (effect.kind === 'when') {
      read(effect.condition, { positive: true, certain: false, renamed: new Map(), open: [] });
      write(effect.effect);
    }
  }

  read(action.precondition, { positive: true, certain: true, renamed: new Map(), open: [] });
  write(action.effect);
  return sketch;
}
