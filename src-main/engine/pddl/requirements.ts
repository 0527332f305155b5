const IMPLIED = new Map<string, string[]>([
  [
    ':adl',
    [
      ':strips',
      ':typing',
      ':disjunctive-preconditions',
      ':equality',
      ':quantified-preconditions',
      ':conditional-effects',
    ],
  ],
  [':ucpop', [':adl', ':domain-axioms']],
  [':domain-axioms', [':derived-predicates']],
  [':disjunctive-preconditions', [':negative-preconditions']],
  [':quantified-preconditions', [':existential-preconditions', ':universal-preconditions']],
  [':fluents', [':numeric-fluents']],
  [':numeric-fluents', [':action-costs']],
  [':delegation', [':intentionality']],
  [':expression-variables', []],
  [':unfactored-privacy', [':multi-agent']],
  [':factored-privacy', [':multi-agent']],
]);

export const SUPPORTED_REQUIREMENTS: readonly string[] = [...new Set([...IMPLIED].flat(2))];

/** Returns the declared requirements together with all that they imply. */
export function impliedRequirements(declared: readonly string[]): Set<string> {
  const all = new Set(declared);
  for (const requirement of all) for (const implied of IMPLIED.get(requirement) ?? []) all.add(implied);
  return all;
}
