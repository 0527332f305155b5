import type { Arithmetic, Assignment, Comparator } from './model';

export const COMPARATORS: readonly Comparator[] = ['<', '<=', '=', '>=', '>'];
/** The comparator that holds between two numbers exactly where another does not. */
export const OPPOSITE = { '<': '>=', '<=': '>', '>=': '<', '>': '<=' } as const;
export const OPERATORS: readonly Arithmetic[] = ['+', '-', '*', '/'];
export const ASSIGNMENTS: readonly Assignment[] = ['assign', 'increase', 'decrease', 'scale-up', 'scale-down'];
export const CONNECTIVES: readonly string[] = ['and', 'or', 'not', 'imply', 'exists', 'forall', 'when'];

export const DOMAIN_SECTIONS = [
  ':requirements',
  ':types',
  ':constants',
  ':predicates',
  ':functions',
  ':derived',
  ':axiom',
  ':action',
];
export const PROBLEM_SECTIONS = [':domain', ':requirements', ':objects', ':init', ':goal', ':metric'];
export const PROJECTION_SECTIONS = [':objects', ':predicates', ':init', ':derived'];
export const ACTION_FIELDS = [':agent', ':parameters', ':agents', ':precondition', ':effect'];
export const AXIOM_FIELDS = [':vars', ':context', ':implies'];
/** The sections that a file may have any number of. */
export const REPEATABLE_SECTIONS = [':action', ':derived', ':axiom'];

export function isOneOf<T extends string>(words: readonly T[], word: string | undefined): word is T {
  return words.includes(word as T);
}

function features(words: Record<string, string>): ReadonlyMap<string, string> {
  return new Map(Object.entries(words).flatMap(([feature, list]) => list.split(' ').map((word) => [word, feature])));
}

/** Section keywords of other dialects, each with the feature that it belongs to. */
export const UNSUPPORTED_SECTIONS = features({
  'durative actions': ':durative-action',
  'processes (PDDL+)': ':process',
  'events (PDDL+)': ':event',
  'trajectory constraints': ':constraints',
  'hierarchical tasks (HDDL)': ':task :method :htn',
  'PDDL 1.2 extensions': ':extends :timeless :domain-variables :safety :situation :expansion',
  'rewards and utilities': ':goal-reward :utility :bound',
  'sensing actions': ':sensor',
});

export const UNSUPPORTED_FIELDS = features({
  'durative actions': ':duration :condition',
  'PDDL 1.2 :vars (list them under :parameters)': ':vars',
  'sensing actions': ':observe',
  'hierarchical tasks (HDDL)': ':task :subtasks :ordered-subtasks :ordering :expansion',
  'effects of failed actions': ':fail',
});

/** Words that start a formula of another dialect, unless the domain declares them itself. */
export const UNSUPPORTED_FORMS = features({
  preferences: 'preference is-violated',
  'trajectory constraints':
    'always sometime within at-most-once sometime-after sometime-before always-within hold-during hold-after',
  'nondeterministic effects and uncertain facts': 'oneof unknown',
  'probabilistic effects': 'probabilistic',
  'operators other than + - * /': '^ abs sqrt sin cos',
  'intentions and beliefs inside conditions': 'intends believes',
});

export const UNSUPPORTED_REQUIREMENTS = features({
  'durative actions': ':durative-actions :duration-inequalities :continuous-effects',
  'timed initial literals': ':timed-initial-literals :timed-initial-fluents',
  'processes and events (PDDL+)': ':time',
  preferences: ':preferences',
  'trajectory constraints': ':constraints',
  'object fluents': ':object-fluents',
  'hierarchical tasks (HDDL)': ':hierarchy :htn :method-preconditions :htn-method-prec :action-expansions',
  'nondeterministic effects': ':non-deterministic',
  'probabilistic effects': ':probabilistic-effects :rewards :mdp',
  beliefs: ':belief',
  'open worlds': ':open-world :true-negation',
});
