import type { Action, Condition, Domain, Effect } from '../../pddl/model';
import { printCondition, printEffect } from '../../pddl/printing/print';
import { substituteCondition, substituteEffect } from '../../pddl/substitute';
import { conjuncts, freeVariables, simpleEffects } from '../../pddl/walk';
import { type MoveShape, moveShapeOf } from '../movement';

const [WHO, FROM, TO] = ['?who', '?from', '?to'];

/** The name of the action that stands for a whole trip: `go`, unless the finest domain has taken that. */
export function tripActionName({ actions }: Domain): string {
  let name = 'go';
  for (let suffix = 2; actions.some((action) => action.name === name); suffix++) name = `go-${suffix}`;
  return name;
}

/**
 * Makes the domain of an errand level. It is the finest domain with some moves replaced by one action that leads from
 * any place to any other. That action keeps the conditions and effects that all the moves share and that do not depend
 * on the way.
 */
export function errandDomain(finest: Domain, moveNames: readonly string[]): Domain {
  const moves = finest.actions.flatMap((action) => {
    const shape = moveNames.includes(action.name) ? moveShapeOf(action) : undefined;
    return shape ? [renamed(action, shape)] : [];
  });
  if (moves.length === 0) return finest;
  const typesOf = (position: number): string[] => [...new Set(moves.flatMap((move) => move.types[position]))];
  const isAboutMover = (part: Condition): boolean => freeVariables(part).every((variable) => variable === WHO);
  const conditions = common(
    moves.map((move) => [move.position, ...move.conditions.filter(isAboutMover)]),
    printCondition,
  );
  const effects = common(
    moves.map((move) => move.effects.filter(setsOwnFacts)),
    printEffect,
  );
  const trip: Action = {
    name: tripActionName(finest),
    parameters: [WHO, FROM, TO].map((name, position) => ({ name, types: typesOf(position) })),
    agents: [],
    precondition: {
      kind: 'and',
      parts: [...conditions, { kind: 'not', condition: { kind: 'equals', left: FROM, right: TO } }],
    },
    effect: { kind: 'and', parts: effects },
  };
  const deeds = finest.actions.filter((action) => !moves.some(({ name }) => name === action.name));
  const requirements = [...new Set([...finest.requirements, ':equality', ':negative-preconditions'])];
  return {
    ...finest,
    requirements: finest.requirements.includes(':adl') ? finest.requirements : requirements,
    actions: [trip, ...deeds],
  };
}

interface RenamedMove {
  name: string;
  /** The types of the mover, the place left and the place reached. */
  types: string[][];
  position: Condition;
  conditions: Condition[];
  effects: Effect[];
}

function renamed({ name, parameters, precondition, effect }: Action, shape: MoveShape): RenamedMove {
  const ordered = [shape.mover, shape.from, shape.to].map((position) => parameters[position]);
  const binding = new Map([WHO, FROM, TO].map((variable, position) => [ordered[position].name, variable]));
  const effects = substituteEffect(effect, binding);
  return {
    name,
    types: ordered.map(({ types }) => types),
    position: {
      kind: 'atom',
      atom: { name: shape.predicate, terms: shape.moverArgument === 0 ? [WHO, FROM] : [FROM, WHO] },
    },
    conditions: conjuncts(substituteCondition(precondition, binding)),
    effects: effects.kind === 'and' ? effects.parts : [effects],
  };
}

function setsOwnFacts(effect: Effect): boolean {
  return simpleEffects(effect).every((part) => part.effect.kind !== 'numeric' && part.effect.atom.terms.includes(WHO));
}

/** The items of the first list that every other list has too. */
function common<Item>([first, ...others]: Item[][], textOf: (item: Item) => string): Item[] {
  return first.filter((item) => others.every((list) => list.some((each) => textOf(each) === textOf(item))));
}
