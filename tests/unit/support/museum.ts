import { withSettings } from './worlds';

const TYPES = '(:requirements :adl :derived-predicates :numeric-fluents) (:types person room)';
const PURSE = `(:action work :parameters (?p - person) :precondition (< (coins ?p) 3) :effect (increase (coins ?p) 1))`;

const FINEST = `(define (domain museum) ${TYPES}
  (:predicates (at ?p - person ?r - room) (door ?a ?b - room) (cafe ?r - room) (fed ?p - person) (guard ?p - person)
    (in-view ?p - person) (line-of-sight ?a ?b - person) (sees ?a ?b - person) (warned ?p - person) (alarm))
  (:functions (coins ?p - person) (noise ?r - room) (bells))
  (:derived (sees ?a ?b - person)
    (or (and (in-view ?a) (line-of-sight ?a ?b))
        (and (not (in-view ?a)) (not (= ?a ?b)) (exists (?r - room) (and (at ?a ?r) (at ?b ?r))))))
  (:action walk :parameters (?p - person ?from ?to - room) :precondition (and (at ?p ?from) (door ?from ?to))
    :effect (and (not (at ?p ?from)) (at ?p ?to)))
  (:action eat :parameters (?p - person ?r - room) :precondition (and (at ?p ?r) (cafe ?r) (>= (coins ?p) 1))
    :effect (and (fed ?p) (decrease (coins ?p) 1)))
  (:action warn :parameters (?g ?p - person) :precondition (and (guard ?g) (sees ?g ?p) (not (warned ?p)))
    :effect (warned ?p))
  ${PURSE})`;

const COARSE = `(define (domain museum) ${TYPES} (:predicates (guard ?p - person)) (:functions (coins ?p - person)) ${PURSE})`;

/** The short way from the lobby to the cafe is by the hall. The long one is by the yard, the shed and the vault. */
const DOORS = ['lobby hall', 'hall stairs', 'stairs cafe', 'lobby yard', 'yard shed', 'shed vault', 'vault cafe'];

const PROBLEM = `(define (problem museum) (:domain museum)
  (:objects hero ann gus - person lobby hall stairs cafe yard shed vault - room)
  (:init ${DOORS.map((door) => `(door ${door}) (door ${door.split(' ').reverse().join(' ')})`).join(' ')}
    (cafe cafe) (guard gus) (at hero shed) (at ann lobby) (at gus yard) (= (bells) 0) (= (noise hall) 0)
    (= (coins hero) 2) (= (coins ann) 2) (= (coins gus) 0))
  (:goal (and)))`;

const finest = { domain: 'finest.pddl', turnSeconds: 10 };
const LEVELS = {
  'one level': [finest],
  'an errand level': [{ domain: 'errands.pddl', turnSeconds: 100, errands: { moves: ['walk'] } }, finest],
  'a hand-written level': [{ domain: 'coarse.pddl', turnSeconds: 100 }, finest],
};

export const MUSEUM_KINDS = Object.keys(LEVELS) as (keyof typeof LEVELS)[];

/** A ring of rooms with a player, a visitor and a guard. Nobody does anything without a goal, unless `settings` say so. */
export function museum(kind: keyof typeof LEVELS, settings: object = {}): Record<string, string> {
  const files = { 'finest.pddl': FINEST, 'coarse.pddl': COARSE, 'errands.pddl': '', 'problem.pddl': PROBLEM };
  return withSettings(
    { files: { ...files, 'alibi.json': '{}' } },
    {
      format: 1,
      kind: 'planning',
      problem: 'problem.pddl',
      agents: ['person'],
      controlled: ['hero'],
      levels: LEVELS[kind],
      weights: { walk: 0, eat: 0, warn: 0, work: 0 },
      durations: { eat: 30 },
      supplied: ['in-view', 'line-of-sight', 'noise'],
      rules: [{ name: 'Tripwire', when: '(at hero vault)', do: '(increase (bells) 1)' }],
      phrases: { eat: '?p eats in the ?r' },
      counters: { meals: { action: 'eat' } },
      ...settings,
    },
  ).files;
}
