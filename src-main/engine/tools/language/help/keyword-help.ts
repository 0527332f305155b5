// biome-ignore-all lint/suspicious/noTemplateCurlyInString: snippets mark their stops as ${1:name}

interface Keyword {
  /** What follows it in a snippet. */
  rest: string;
  help: string;
}

const TABLE: [word: string, rest: string, help: string][] = [
  ['and', '$0', 'All of its parts.'],
  ['or', '$0', 'Holds when any of its parts does.'],
  ['not', '($0)', 'In a condition, holds when its part does not. In an effect, makes a fact false.'],
  ['imply', '($1) ($0)', 'Holds when its first part does not, or its second does.'],
  ['exists', '(?${1:x} - ${2:object}) ($0)', 'Holds when its part does for some objects.'],
  ['forall', '(?${1:x} - ${2:object}) ($0)', 'Its part, for all objects of these types.'],
  ['when', '($1) ($0)', 'Has the effect only if the condition holds before the action.'],
  ['sum', '(?${1:x} - ${2:object}) ($3) ${0:1}', 'Adds up a number over the objects that meet a condition.'],
  ['intends', '$1 ($0)', 'In :init, gives an agent a goal to pursue in a simulation. In an effect, it is passed over.'],
  ['either', '$0', 'Any of these types.'],
  ['=', '$1 $0', 'The same object, or equal numbers. In :init, gives a number its value.'],
  ['<', '($1) $0', 'Compares two numbers.'],
  ['<=', '($1) $0', 'Compares two numbers.'],
  ['>', '($1) $0', 'Compares two numbers.'],
  ['>=', '($1) $0', 'Compares two numbers.'],
  ['assign', '($1) $0', 'Sets a number.'],
  ['increase', '($1) ${0:1}', 'Adds to a number.'],
  ['decrease', '($1) ${0:1}', 'Takes from a number.'],
  ['scale-up', '($1) ${0:2}', 'Multiplies a number.'],
  ['scale-down', '($1) ${0:2}', 'Divides a number.'],
  [':requirements', '${0::strips :typing}', 'The features of PDDL that this file uses.'],
  [':types', '$0', 'Kinds of object, as "rover truck - vehicle".'],
  [':constants', '$0', 'Objects that actions may name, as "base - waypoint".'],
  [':predicates', '($0)', 'The kinds of fact, as (at ?r - rover ?w - waypoint).'],
  [':functions', '($0)', 'The kinds of number, as (charge ?r - rover).'],
  [':derived', '(${1:name} ${2:?x})\n\t($0)', 'A rule: the fact holds whenever the condition does.'],
  [
    ':action',
    '${1:name}\n\t:parameters ($2)\n\t:precondition (and $3)\n\t:effect (and $0)',
    'Something that can happen, for any objects that meet its precondition.',
  ],
  [':axiom', '\n\t:vars ($1)\n\t:context ($2)\n\t:implies ($0)', 'An older way to write a :derived rule.'],
  [':vars', '($0)', 'The variables of the axiom, as (?r - rover).'],
  [':context', '($0)', 'The condition under which the axiom gives its fact.'],
  [':implies', '($0)', 'The fact that holds whenever the context does.'],
  [':domain', '$0', 'The domain that this problem is for.'],
  [':objects', '$0', 'The objects, as "rover1 rover2 - rover".'],
  [':init', '$0', 'The facts and numbers at the start. Any other fact is false.'],
  [':goal', '(and $0)', 'What a plan must bring about.'],
  [':metric', 'minimize (${0:total-cost})', 'What makes one plan better than another.'],
  [':agent', '?${1:a} - $0', 'The parameter that acts.'],
  [':agents', '($0)', 'The parameters that take part. The first acts.'],
  [':parameters', '($0)', 'The variables of the action, as (?r - rover).'],
  [':precondition', '(and $0)', 'What must hold for the action to run.'],
  [':effect', '(and $0)', 'What the action changes.'],
];

export const KEYWORDS: ReadonlyMap<string, Keyword> = new Map(
  TABLE.map(([word, rest, help]) => [word, { rest, help }]),
);

/** Whole files, each without its outermost parentheses. */
export const FILE_SNIPPETS: Record<string, string> = {
  domain: 'define (domain ${1:name})\n\t(:requirements :strips :typing)\n\t(:types $2)\n\t(:predicates $3)\n\n\t$0',
  problem: 'define (problem ${1:name})\n\t(:domain $2)\n\t(:objects $3)\n\t(:init $4)\n\t(:goal (and $0))',
  projection: 'define (projection ${1:name})\n\t(:objects $2)\n\t(:init $3)\n\t$0',
};

export function escapeSnippet(text: string): string {
  return text.replace(/[$}\\]/g, '\\$&');
}
