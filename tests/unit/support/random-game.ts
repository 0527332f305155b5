import type { ProjectSource } from '../../../src-main/engine/project/source/source';
import { Dice } from './dice';
import { withSettings } from './worlds';

const FEATURES = [
  'locks',
  'stamina',
  'tracks',
  'rooms',
  'witnesses',
  'shoving',
  'shyness',
  'tripwire',
  'curfew',
  'memory',
  'running',
  'wear',
  'nearness',
  'pool',
  'slow',
  'narrow',
  'care',
  'amnesia',
  'watch',
  'storms',
  'doors',
] as const;

export type Feature = (typeof FEATURES)[number];

/**
 * People on a random map, with some of the `FEATURES` that games have. `plain` is the project of the finest level alone,
 * and `source` has an errand level before it. A day has 96 turns. `change` makes up an outside change.
 */
export function randomGame(seed: number, { only, people: most = 4 }: { only?: Feature[]; people?: number } = {}) {
  const dice = new Dice(Math.imul(seed, 0x2545f491) + 2);
  const features = new Set(only ?? FEATURES.filter(() => dice.chance(27)));
  const given = (feature: Feature, text: string) => (features.has(feature) ? text : '');
  const listed = <Item>(feature: Feature, ...items: Item[]) => (features.has(feature) ? items : []);
  const places = dice.several(5, 10, (index) => `t${index}`);
  const people = dice.several(Math.max(1, most - 2), most, (index) => `p${index}`);
  const [place, person] = [() => dice.pick(places), () => dice.pick(people)];
  const isMoverFirst = dice.chance(70);
  const at = (who: string, where: string) => (isMoverFirst ? `(at ${who} ${where})` : `(at ${where} ${who})`);
  const deed = (name: string, more: string, precondition: string, effect: string) =>
    `(:action ${name} :parameters (?p - person ?x - place ${more})
      :precondition (and ${at('?p', '?x')} ${precondition}) :effect (and ${effect}))`;
  const move = (name: string, precondition: string) =>
    deed(
      name,
      '?y - place',
      `${precondition} ${given('locks', '(or (not (locked ?y)) (has-key ?p))')} ${given('stamina', '(>= (stamina ?p) 1)')}
        ${given('narrow', `(not (exists (?o - person) (and (gate ?y) ${at('?o', '?y')})))`)}
        ${given('curfew', '(or (< (time-of-day) 18) (not (gate ?y)))')}`,
      `(not ${at('?p', '?x')}) ${at('?p', '?y')} ${given('stamina', '(decrease (stamina ?p) 1)')}
        ${given('tracks', '(track ?y)')} ${given('memory', '(seen ?p ?y)')} ${given('wear', '(increase (wear ?y) 1)')}
        ${given('rooms', '(forall (?r - room) (and (when (part ?x ?r) (not (inside ?p ?r))) (when (part ?y ?r) (inside ?p ?r))))')}`,
    );
  const other = `(not (= ?p ?o)) ${at('?o', '?x')}`;
  const domain = `(define (domain game) (:requirements :adl :derived-predicates :numeric-fluents) (:types person place room)
    (:predicates ${at('?p - person', '?x - place')} (way ?x ?y - place) (lane ?x ?y - place) (shop ?x - place) (field ?x - place)
      (gate ?x - place) (locked ?x - place) (has-key ?p - person) (track ?x - place) (seen ?p - person ?x - place)
      (part ?x - place ?r - room) (inside ?p - person ?r - room) (fed ?p - person) (news ?p - person) (saw ?p ?o - person)
      (alarm) (calm ?p - person) (near ?p ?o - person))
    (:functions (stamina ?p - person) (coins ?p - person) (stock) (wear ?x - place) (clock) (time-of-day))
    (:derived (near ?p ?o - person) (exists (?x ?y - place) (and ${at('?p', '?x')} (way ?x ?y) ${at('?o', '?y')})))
    ${move('walk', '(way ?x ?y)')}
    ${given('running', move('run', '(lane ?x ?y) (fed ?p)'))}
    ${deed('work', '', '(field ?x) (< (coins ?p) 4)', '(increase (coins ?p) 1) (increase (stock) 1)')}
    ${deed('buy', '', '(shop ?x) (>= (coins ?p) 2) (>= (stock) 1)', '(decrease (coins ?p) 2) (decrease (stock) 1) (fed ?p)')}
    ${deed('tell', '?o - person', `${other} (news ?p) (not (news ?o))`, '(news ?o)')}
    ${given('locks', deed('take-key', '', '(shop ?x) (not (has-key ?p))', '(has-key ?p)'))}
    ${given('locks', deed('lock', '?y - place', '(way ?x ?y) (gate ?y) (not (locked ?y))', '(locked ?y)'))}
    ${given('stamina', deed('rest', '', '(< (stamina ?p) 3)', '(assign (stamina ?p) 6)'))}
    ${given('tracks', deed('sniff', '?y - place', '(field ?x) (way ?x ?y) (track ?y)', '(news ?p)'))}
    ${given('wear', deed('mend', '', '(> (wear ?x) 3)', '(assign (wear ?x) 0)'))}
    ${given('rooms', deed('pray', '?r - room', '(inside ?p ?r) (not (calm ?p))', '(calm ?p)'))}
    ${given('witnesses', deed('steal', '', '(shop ?x)', `(fed ?p) (forall (?o - person) (when ${at('?o', '?x')} (saw ?o ?p)))`))}
    ${given('shoving', deed('shove', '?o - person ?y - place', `${other} (way ?x ?y)`, `(not ${at('?o', '?x')}) ${at('?o', '?y')}`))}
    ${given('shyness', deed('muse', '', `(field ?x) (not (exists (?o - person) (and ${other})))`, '(calm ?p)'))}
    ${given('care', deed('heal', '?o - person', '(shop ?x) (< (stamina ?o) 4)', '(increase (stamina ?o) 1)'))}
    ${given('care', deed('tip', '?o - person', `${other} (>= (coins ?p) 1)`, '(decrease (coins ?p) 0.5) (decrease (coins ?p) 0.5) (increase (coins ?o) 1)'))}
    ${given('amnesia', deed('hex', '?o - person', '(shop ?x) (seen ?o ?x)', '(forall (?y - place) (not (seen ?o ?y))) (not (track ?x))'))}
    ${given('storms', `(:action blow :parameters (?x - place) :precondition (gate ?x) :effect (forall (?p - person) (when ${at('?p', '?x')} (not (fed ?p)))))`)}
    ${given('doors', move('climb', '(lane ?x ?y) (part ?y ?door)').replace('?y - place', '?y - place ?door - room'))}
    ${given('nearness', deed('wave', '?o - person', '(near ?p ?o) (not (saw ?o ?p))', '(saw ?o ?p)'))})`;
  const ways = places.slice(1).flatMap((to, index) => {
    const from = dice.chance(70) ? places[index] : places[dice.below(index + 1)];
    return [`(way ${from} ${to})`, dice.chance(85) ? `(way ${to} ${from})` : `(way ${to} t0)`];
  });
  const gate = place();
  const problem = `(define (problem game) (:domain game)
    (:objects ${people.join(' ')} - person ${places.join(' ')} - place hall - room)
    (:init ${ways.join(' ')} ${dice.several(2, 4, () => `(lane ${place()} ${place()})`).join(' ')}
      (shop ${place()}) (field ${place()}) (field ${place()}) (gate ${gate}) ${dice.chance(50) ? `(locked ${gate})` : ''}
      (part ${place()} hall) (part ${place()} hall) (news p0) (= (stock) 2)
      ${places.map((each) => `(= (wear ${each}) 0)`).join(' ')}
      ${people.map((each) => `${at(each, place())} (= (stamina ${each}) 6) (= (coins ${each}) ${dice.below(3)})`).join(' ')})
    (:goal (and)))`;
  const goals = [
    () => at('?self', place()),
    () => at('?self', place()),
    () => '(fed ?self)',
    () => '(>= (coins ?self) 3)',
    () => `(or ${at('?self', place())} (and (fed ?self) ${at('?self', place())}))`,
    () => `(news ${person()})`,
    ...listed('stamina', () => '(>= (stamina ?self) 2)'),
    ...listed('care', () => '(>= (coins ?self) 1)'),
    ...listed('rooms', () => '(inside ?self hall)'),
    ...listed('memory', () => '(forall (?x - place) (imply (field ?x) (seen ?self ?x)))'),
    ...listed('tracks', () => `(track ${place()})`),
    ...listed('nearness', () => `(near ?self ${person()})`),
  ];
  const hour = () => `${String(dice.below(24)).padStart(2, '0')}:00`;
  const finest = { domain: 'game.pddl' };
  const settings = {
    format: 1,
    kind: 'planning',
    problem: 'problem.pddl',
    agents: ['person'],
    levels: [finest],
    clock: { daySeconds: 96 },
    idleWeight: dice.pick([0, 1, 1, 4]),
    weights: {
      walk: dice.pick([0.3, 1, [{ when: '(fed ?p)', weight: 2 }, { weight: 0.5 }]]),
      ...Object.fromEntries([
        ...listed('locks', ['lock', 0.1]),
        ...listed('shoving', ['shove', 0.2]),
        ...listed('storms', ['blow', 0.1]),
      ]),
    },
    durations: { work: dice.pick([1, 3]), ...Object.fromEntries(listed('slow', ['walk', 2])) },
    lifetimes: { fed: 30, news: 50, calm: 12, saw: 20, track: dice.pick([2, 9]), locked: 25, alarm: 5 },
    rules: [
      { name: 'Rumour', every: 37, do: '(news p0)' },
      ...listed(
        'watch',
        dice.pick([
          { name: 'Watch', when: `(track ${place()})`, do: '(alarm)' },
          { name: 'Watch', when: `(> (wear ${place()}) 2)`, do: '(alarm)' },
          { name: 'Watch', when: '(exists (?p - person) (and (inside ?p hall) (fed ?p)))', do: '(alarm)' },
          { name: 'Watch', when: `(near p0 ${person()})`, do: '(alarm)' },
          { name: 'Watch', when: '(< (stamina p0) 2)', do: '(assign (stamina p0) 4)' },
          { name: 'Watch', every: 11, do: '(forall (?p - person) (assign (stamina ?p) 3))' },
          { name: 'Watch', when: '(news p0)', do: `(forall (?p - person) (when ${at('?p', place())} (calm ?p)))` },
          { name: 'Watch', every: 13, do: `(and (forall (?x - place) (not ${at('p0', '?x')})) ${at('p0', place())})` },
        ]),
      ),
      ...listed('tripwire', {
        name: 'Tripwire',
        when: dice.pick([
          `(exists (?p - person) ${at('?p', place())})`,
          `(exists (?p - person ?x - place) (and (gate ?x) ${at('?p', '?x')}))`,
          `(not ${at(person(), place())})`,
        ]),
        do: '(alarm)',
      }),
      ...listed('curfew', {
        name: 'Roll call',
        at: '19:00',
        do: `(forall (?p - person) (when ${at('?p', place())} (calm ?p)))`,
      }),
    ],
    goals: dice.several(0, 4, () => {
      const [from, to] = [hour(), hour()];
      return {
        agents: dice.chance(60) ? 'person' : person(),
        goal: dice.pick(goals)(),
        when: dice.chance(20)
          ? dice.pick(['(not (alarm))', '(news ?self)', `(not ${at('?self', place())})`])
          : undefined,
        ...(from !== to && dice.chance(75) && { from, to }),
      };
    }),
    pools: Object.fromEntries(
      listed('pool', [
        'person',
        { size: 2, start: `(and ${at('?self', 't0')} (assign (stamina ?self) 6) (assign (coins ?self) 2))` },
      ]),
    ),
    counters: { meals: { action: 'buy' }, told: { fact: 'news' }, grown: { number: 'stock' } },
  };
  const plain: ProjectSource = withSettings(
    { files: { 'game.pddl': domain, 'problem.pddl': problem, 'errands.pddl': '', 'alibi.json': '{}' } },
    settings,
  );
  const errands = {
    moves: ['walk', ...listed('running', 'run'), ...listed('doors', 'climb')],
    meetingPlaces: dice.several(0, 1, place),
  };
  const source = withSettings(plain, { levels: [{ domain: 'errands.pddl', turnSeconds: 8, errands }, finest] });
  const either = (fact: string) => (dice.chance(50) ? fact : `(not ${fact})`);
  const change = () =>
    dice.pick([
      () => either(`(way ${place()} ${place()})`),
      () => `(not ${dice.pick(ways)})`,
      () => dice.pick(ways),
      () => either(`(${dice.pick(['gate', 'shop', 'field', 'locked', 'track'])} ${place()})`),
      () => either(`(${dice.pick(['fed', 'has-key', 'news'])} ${person()})`),
      () => either(at(person(), place())),
      () => `(assign (stamina ${person()}) ${dice.below(3)})`,
      (who = person()) => `(and (forall (?x - place) (not ${at(who, '?x')})) ${at(who, place())})`,
    ])();
  return { source, plain, features, people, change, goal: () => dice.pick(goals)() };
}
