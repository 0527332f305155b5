import type { FactRow, StateChange } from '../../../src-main/engine/regions/planning/site/views';
import { numberText } from '../../run/wording';

export interface Row extends Pick<FactRow, 'text' | 'kind' | 'value'> {
  terms?: string[];
  pending?: StateChange;
}

/** Puts the facts that a proposed turn would change first, including those that it would add. */
export function withPending(facts: readonly FactRow[], pending: readonly StateChange[], search: string): Row[] {
  const words = search.toLowerCase().normalize('NFC').split(/\s+/);
  const known = new Map(facts.map((fact) => [fact.text, fact]));
  const changing = pending
    .filter(({ text }) => words.every((word) => text.includes(word)))
    .map((change): Row => ({ text: change.text, kind: 'changing', ...known.get(change.text), pending: change }));
  const texts = new Set(pending.map(({ text }) => text));
  return [...changing, ...facts.filter(({ text }) => !texts.has(text))];
}

const KIND_TEXTS: Record<Row['kind'], string> = { changing: 'can change', static: 'static', derived: 'derived' };

/** What a proposed turn would make of a fact, or else what kind of fact it is. */
export function remarkOn({ kind, pending }: Row): string {
  if (!pending) return KIND_TEXTS[kind];
  return `pending: ${pending.kind === 'number' ? numberText(pending.to) : pending.kind === 'added'}`;
}
