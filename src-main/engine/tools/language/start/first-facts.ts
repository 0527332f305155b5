import type { Call, FluentValue } from '../../../pddl/model';
import type { BuildRole, StartState } from './start-state';

/**
 * Returns the facts and numbers of a new object, apart from its place. It gets what most of its `peers` have, as the last
 * of them has it. It takes over nothing that ties a peer to another agent or thing, and a place takes over no ties at all.
 * A number that no peer has starts at 0.
 */
export function firstFacts(
  start: StartState,
  { name, types, role }: { name: string; types: string[]; role: BuildRole },
  peers: string[],
): { facts: Call[]; values: FluentValue[] } {
  const { domain, problem, interpretation } = start;
  const ranks = new Map(peers.map((peer, rank) => [peer, rank]));
  const isShared = (term: string): boolean => {
    const other = interpretation.roles.get(term);
    return other === 'value' || (role !== 'place' && (other === 'place' || other === 'region'));
  };
  const copied = <Entry>(entries: Entry[], callOf: (entry: Entry) => Call): [Entry, Call][] => {
    const owners = new Map<string, Map<string, Entry[]>>();
    for (const entry of entries) {
      const { name: word, terms } = callOf(entry);
      const owner = terms.find((term) => ranks.has(term));
      if (owner === undefined || !terms.every((term) => term === owner || isShared(term))) continue;
      const own = owners.get(word) ?? new Map<string, Entry[]>();
      owners.set(word, own.set(owner, [...(own.get(owner) ?? []), entry]));
    }
    return [...owners].flatMap(([word, own]) => {
      const model = peers.findLast((peer) => own.has(peer)) ?? '';
      const signature = [...domain.predicates, ...domain.functions].find((each) => each.name === word);
      if (!signature || own.size * 2 <= peers.length) return [];
      return (own.get(model) ?? []).flatMap((entry): [Entry, Call][] => {
        const { terms } = callOf(entry);
        const fits = start.admits(
          signature,
          terms.map((term) => (term === model ? types : start.typesOf(term))),
        );
        return fits ? [[entry, { name: word, terms: terms.map((term) => (term === model ? name : term)) }]] : [];
      });
    });
  };
  const values = copied(problem.values, ({ fluent }) => fluent).map(([{ value }, fluent]) => ({ fluent, value }));
  const isGiven = (word: string): boolean => values.some(({ fluent }) => fluent.name === word);
  const isOfOthers = (word: string): boolean =>
    peers.length > 0 && problem.values.some(({ fluent }) => fluent.name === word);
  const zeros = domain.functions
    .filter((each) => start.admits(each, [types]) && !isGiven(each.name) && !isOfOthers(each.name))
    .map((each) => ({ fluent: { name: each.name, terms: [name] }, value: 0 }));
  return { facts: copied(problem.facts, (fact) => fact).map(([, fact]) => fact), values: [...values, ...zeros] };
}
