/** A small town for tests of edits and new objects. Its goals, rules and derived facts all range over things. */

const DOMAIN = `(define (domain market) (:requirements :adl :numeric-fluents :derived-predicates)
  (:types trader pilgrim ghost - person person place crate)
  (:predicates (at ?p - person ?l - place) (road ?a ?b - place) (shrine ?l - place) (stall ?l - place)
    (lies ?c - crate ?l - place) (holds ?p - person ?c - crate) (sealed ?c - crate) (blessed ?p - person)
    (swept ?l - place) (laden ?p - person))
  (:functions (gold ?p - person) (toll) (roll))
  (:derived (laden ?p - person) (exists (?c - crate) (holds ?p ?c)))
  (:action walk :parameters (?p - person ?a ?b - place)
    :precondition (and (at ?p ?a) (road ?a ?b)) :effect (and (not (at ?p ?a)) (at ?p ?b)))
  (:action lift :parameters (?p - trader ?c - crate ?l - place)
    :precondition (and (at ?p ?l) (lies ?c ?l) (not (laden ?p))) :effect (and (not (lies ?c ?l)) (holds ?p ?c)))
  (:action sell :parameters (?p - trader ?c - crate ?l - place)
    :precondition (and (at ?p ?l) (stall ?l) (holds ?p ?c))
    :effect (and (not (holds ?p ?c)) (lies ?c ?l) (increase (gold ?p) 2)))
  (:action seal :parameters (?p - trader ?c - crate) :precondition (not (sealed ?c)) :effect (sealed ?c))
  (:action pray :parameters (?p - pilgrim ?l - place)
    :precondition (and (at ?p ?l) (shrine ?l) (not (blessed ?p)))
    :effect (and (blessed ?p) (increase (gold ?p) (toll)))))`;

const PROBLEM = `(define (problem town) (:domain market)
  (:objects ann bob - trader cat - pilgrim gate lane square chapel - place box - crate)
  (:init (road gate lane) (road lane gate) (road lane square) (road square lane) (road square chapel) (road chapel square)
    (stall square) (shrine chapel) (lies box square) (at ann gate) (at bob lane) (at cat gate)
    (= (gold ann) 0) (= (gold bob) 0) (= (gold cat) 0) (= (toll) 1) (= (roll) 0))
  (:goal (and)))`;

const LEVELS = {
  'one level': [{ domain: 'market.pddl', turnSeconds: 1 }],
  errands: [
    { domain: 'errands.pddl', turnSeconds: 5, errands: { moves: ['walk'] } },
    { domain: 'market.pddl', turnSeconds: 1 },
  ],
  searched: [
    { domain: 'coarse.pddl', turnSeconds: 1 },
    { domain: 'market.pddl', turnSeconds: 1 },
  ],
};

export const KINDS_OF_SITE = Object.keys(LEVELS) as (keyof typeof LEVELS)[];

export function marketTown(kind: keyof typeof LEVELS, settings: object = {}): Record<string, string> {
  const project = {
    format: 1,
    kind: 'planning',
    problem: 'town.pddl',
    agents: ['person'],
    levels: LEVELS[kind],
    goals: [
      { agents: 'pilgrim', goal: '(blessed ?self)' },
      { agents: 'ghost', goal: '(at ?self chapel)' },
    ],
    rules: [
      { name: 'Blessings wear off', every: 15, do: '(forall (?p - person) (not (blessed ?p)))' },
      { name: 'Seals break', every: 20, do: '(forall (?c - crate) (not (sealed ?c)))' },
      { name: 'Roll call', every: 10, do: '(forall (?l - place) (and (swept ?l) (increase (roll) 1)))' },
    ],
    counters: { sales: { action: 'sell' }, prayers: { action: 'pray' } },
    ...settings,
  };
  return { 'alibi.json': JSON.stringify(project), 'market.pddl': DOMAIN, 'coarse.pddl': DOMAIN, 'town.pddl': PROBLEM };
}

/** The files with a text replaced in each of them, which must occur somewhere. */
export function edited(files: Record<string, string>, from: string, to: string): Record<string, string> {
  if (!Object.values(files).some((text) => text.includes(from))) throw new Error(`no file has ${from}`);
  return Object.fromEntries(Object.entries(files).map(([name, text]) => [name, text.replaceAll(from, to)]));
}
