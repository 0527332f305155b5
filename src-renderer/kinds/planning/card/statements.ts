/** What a card lists of an object, and the changes that it makes. */
import type { Call, FluentValue } from '../../../../src-main/engine/pddl/model';
import type { Trait } from '../../../../src-main/engine/tools/language/start/object-start';

/** A fact, or with a `value` a number. */
export interface Statement extends Call {
  value?: number;
  isDerived?: boolean;
}

export interface CardChange {
  add?: Call[];
  remove?: Call[];
  set?: FluentValue[];
}

export interface CardRows {
  /** Every one-place predicate that the object can have, and whether it holds. */
  flags: { name: string; holds: boolean; isDerived?: boolean }[];
  /** Every one-place function that it can have, with or without a value, and then its other numbers. */
  numbers: Statement[];
  /** The facts that tie it to other objects. Those that are about it come before those that merely name it. */
  ties: Statement[];
}

export function textOf({ name, terms }: Call): string {
  return `(${[name, ...terms].join(' ')})`;
}

export function rowsOf(object: string, statements: Statement[], traits: Trait[]): CardRows {
  const own = (isNumber: boolean): Statement[] => {
    const given = statements.filter(({ terms, value }) => terms.length === 1 && (value !== undefined) === isNumber);
    const possible = traits.filter((trait) => trait.parameters.length === 1 && trait.isNumber === isNumber);
    const names = new Set([...possible, ...given].map(({ name }) => name));
    return [...names].map((name) => given.find((each) => each.name === name) ?? { name, terms: [object] });
  };
  const wider = statements
    .filter(({ terms }) => terms.length > 1)
    .sort((a, b) => a.terms.indexOf(object) - b.terms.indexOf(object) || a.name.localeCompare(b.name));
  return {
    flags: own(false).map((flag) => ({ name: flag.name, holds: statements.includes(flag), isDerived: flag.isDerived })),
    numbers: [...own(true), ...wider.filter(({ value }) => value !== undefined)],
    ties: wider.filter(({ value }) => value === undefined),
  };
}

/** Writes a change as an effect, for the running world. */
export function effectOf({ add = [], remove = [], set = [] }: CardChange): string {
  const parts = [
    ...remove.map((fact) => `(not ${textOf(fact)})`),
    ...add.map(textOf),
    ...set.map(({ fluent, value }) => `(assign ${textOf(fluent)} ${value})`),
  ];
  return parts.length === 1 ? parts[0] : `(and ${parts.join(' ')})`;
}
