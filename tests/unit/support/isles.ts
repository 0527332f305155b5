/** Three isles of differing problems, in an untyped domain with dues, a bell for everybody and a long action. */
const HEAD = `(define (domain isles)
  (:requirements :strips :negative-preconditions :equality :numeric-fluents :conditional-effects)
  (:constants quay)`;
const COARSE = '(folk ?p) (spot ?x) (gem ?g) (in ?p ?x) (holds ?p ?g) (summoned ?p) (blessed ?p) (priest ?p)';

function domain(level: number) {
  const from = (first: number, text: string) => (level >= first ? text : '');
  return `${HEAD}
  (:predicates ${COARSE} ${from(2, '(path ?x ?y)')} ${from(3, '(booted ?p)')})
  (:functions (gold ?p) (dues))
  (:action go :parameters (?p ?x ?y)
    :precondition (and (folk ?p) (in ?p ?x) (spot ?y) (not (= ?x ?y)) ${from(2, '(path ?x ?y)')} ${from(3, '(booted ?p)')})
    :effect (and (not (in ?p ?x)) (in ?p ?y)))
  (:action pay :parameters (?p ?q ?x)
    :precondition (and (folk ?p) (folk ?q) (not (= ?p ?q)) (in ?p ?x) (in ?q ?x) (>= (gold ?p) 2))
    :effect (and (decrease (gold ?p) 2) (increase (gold ?q) 1) (increase (dues) 1)))
  (:action hand :parameters (?p ?q ?g ?x)
    :precondition (and (folk ?p) (folk ?q) (gem ?g) (not (= ?p ?q)) (in ?p ?x) (in ?q ?x) (holds ?p ?g))
    :effect (and (not (holds ?p ?g)) (holds ?q ?g)))
  (:action ring :parameters (?p)
    :precondition (and (priest ?p) (in ?p quay))
    :effect (forall (?q) (when (folk ?q) (and (summoned ?q) (blessed ?q)))))
  (:action answer :parameters (?p) :precondition (and (folk ?p) (summoned ?p)) :effect (not (summoned ?p)))
  ${from(3, '(:action boot :parameters (?p) :precondition (and (folk ?p) (not (booted ?p))) :effect (booted ?p))')}
  ${from(3, '(:action unboot :parameters (?p) :precondition (and (folk ?p) (booted ?p)) :effect (not (booted ?p)))')})`;
}

function problem(folk: string[], spots: string[], gems: string[], init: string) {
  const line = ['quay', ...spots];
  return `(define (problem isle) (:domain isles) (:objects ${[...folk, ...spots, ...gems].join(' ')})
  (:init (= (dues) 0) ${init}
    ${folk.map((name) => `(folk ${name}) (in ${name} ${line.at(-1)}) (= (gold ${name}) 40)`).join(' ')}
    ${line.map((spot) => `(spot ${spot})`).join(' ')} ${gems.map((gem) => `(gem ${gem})`).join(' ')}
    ${spots.map((spot, index) => `(path ${spot} ${line[index]}) (path ${line[index]} ${spot})`).join(' ')})
  (:goal (and)))`;
}

export const ISLES = ['Ås', 'Big Rock', 'Cay'];
export const SAILORS = ['ida', 'zoë'];
export const ISLES_GOLD = 6 * 40;

export function islesFiles(settings = {}) {
  return {
    'alibi.json': JSON.stringify({
      format: 1,
      kind: 'planning',
      problem: 'a.pddl',
      agents: ['folk'],
      levels: [30, 7, 2].map((turnSeconds, index) => ({ domain: `${index + 1}.pddl`, turnSeconds })),
      keep: ['hand'],
      notForAlibis: ['pay', 'hand', 'ring'],
      durations: { hand: 9 },
      sites: ISLES.map((name, index) => ({ name, position: [20 * index, 0], problem: `${'abc'[index]}.pddl` })),
      travel: {
        travellers: SAILORS.map((name, index) => ({ name, home: ISLES[index], roams: true })),
        carries: ['gold', 'holds', 'blessed'],
        leaves: '(and (in ?self quay) (booted ?self))',
        arrives: '(in ?self quay)',
        stay: 40,
      },
      ...settings,
    }),
    '1.pddl': domain(1),
    '2.pddl': domain(2),
    '3.pddl': domain(3),
    'a.pddl': problem(['ida', 'al'], ['hill', 'cave'], ['opal'], '(holds ida opal)'),
    'b.pddl': problem(['zoë', 'al', 'bo'], ['reef'], ['opal', 'jade'], '(holds bo jade)'),
    'c.pddl': problem(['monk'], [], [], '(priest monk)'),
  };
}
