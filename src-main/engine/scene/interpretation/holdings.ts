import type { Call } from '../../pddl/model';
import { moverName } from '../../project/settings/scene-schema';
import type { Interpretation } from './interpretation';
import { isFixed } from './survey';

export const HOLDING_KINDS = ['at', 'on', 'with', 'mover'] as const;

export interface Holding {
  holder: string;
  how: 'at' | 'on' | 'with';
}

/**
 * Returns, for each object, the one thing that it stands at or on, or is carried by. A changeable fact beats a static
 * one, being carried or stacked beats being at a place, and after that the first one declared wins.
 */
export function holdingsOf(facts: Call[], { senses, survey }: Interpretation): Map<string, Holding> {
  const ranks = new Map<string, number>();
  for (const [name, { kind }] of senses) {
    const relation = survey.relations.get(name);
    const tier = (relation && isFixed(relation) ? 2 : 0) + (kind === 'at' ? 1 : 0);
    ranks.set(name, tier * senses.size + ranks.size);
  }
  const holdings = new Map<string, Holding & { rank: number }>();
  for (const { name, terms } of facts) {
    const sense = senses.get(name);
    const rank = ranks.get(name) ?? 0;
    if (sense?.kind === 'mover') holdings.set(moverName(name), { holder: terms[0], how: 'at', rank });
    if (sense?.kind !== 'at' && sense?.kind !== 'on' && sense?.kind !== 'with') continue;
    const [subject, holder] = [terms[sense.subject], terms[sense.holder]];
    const best = holdings.get(subject);
    if (subject !== holder && (!best || rank < best.rank)) holdings.set(subject, { holder, how: sense.kind, rank });
  }
  return holdings;
}
