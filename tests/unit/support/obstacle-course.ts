import type { ProjectSource } from '../../../src-main/engine/project/source/source';
import { Dice } from './dice';
import { action, sourceOf } from './worlds';

const PLACES = ['t0', 't1', 't2', 't3', 't4', 't5'];
const END = 't5';

/** What one kind of obstacle adds to a course. `step` is a condition of each step, and `trace` an effect of it. */
interface Obstacle {
  step?: string;
  trace?: string;
  actions: string;
  facts: string;
  goal?: string;
}

function obstacles(dice: Dice): Obstacle[] {
  const anywhere = () => dice.pick(PLACES);
  const ahead = () => dice.pick(PLACES.slice(1));
  const some = (fact: () => string) => dice.several(1, 3, fact).join(' ');
  return [
    {
      step: '(not (shut ?y))',
      actions: action('open', '(at ?p ?x) (way ?x ?y) (shut ?y)', '(not (shut ?y))', '?x ?y - place'),
      facts: some(() => `(shut ${ahead()})`),
    },
    {
      step: '(forall (?k - key) (imply (lock ?k ?y) (has ?p ?k)))',
      actions: action('take', '(at ?p ?x) (lies ?k ?x)', '(not (lies ?k ?x)) (has ?p ?k)', '?k - key ?x - place'),
      facts: ['k1', 'k2'].map((key) => `(lock ${key} ${ahead()}) (lies ${key} ${anywhere()})`).join(' '),
    },
    {
      step: '(not (barred ?y))',
      actions: action('pull', '(at ?p ?x) (lever ?x ?y)', '(not (barred ?y))', '?x ?y - place'),
      facts: some(() => ((gate) => `(barred ${gate}) (lever ${anywhere()} ${gate})`)(ahead())),
    },
    {
      step: '(not (sealed ?y))',
      trace: '(forall (?z - place) (when (plate ?y ?z) (not (sealed ?z))))',
      actions: '',
      facts: some(() => ((gate) => `(sealed ${gate}) (plate ${anywhere()} ${gate})`)(ahead())),
    },
    {
      step: '(not (seated ?p))',
      actions: `${action('sit', '', '(seated ?p)')} ${action('stand', '', '(not (seated ?p))')}
        ${action('eat', '(seated ?p) (at ?p ?x) (inn ?x)', '(fed ?p)', '?x - place')}`,
      facts: `(inn ${anywhere()})`,
      goal: '(fed ?self) (seated ?self)',
    },
    {
      step: '(imply (ford ?y) (mounted ?p)) (imply (hut ?y) (not (mounted ?p)))',
      actions: `${action('mount', '(at ?p ?x) (stable ?x)', '(mounted ?p)', '?x - place')}
        ${action('dismount', '', '(not (mounted ?p))')}`,
      facts: `(stable ${anywhere()}) (ford ${ahead()}) (hut ${ahead()})`,
    },
    {
      actions: `${action('enrol', '(at ?p ?x) (school ?x)', '(assign (marks ?p) 0)', '?x - place')}
        ${action('study', '(< (marks ?p) 2)', '(increase (marks ?p) 1)')}`,
      facts: `(school ${anywhere()})`,
      goal: '(>= (marks ?self) 2)',
    },
    {
      step: '(not (box ?y))',
      actions: action(
        'push',
        '(at ?p ?x) (way ?x ?y) (way ?y ?z) (not (= ?x ?z)) (box ?y)',
        '(not (at ?p ?x)) (at ?p ?y) (not (box ?y)) (box ?z)',
        '?x ?y ?z - place',
      ),
      facts: `(box ${ahead()})`,
      goal: dice.chance(50) ? `(box ${anywhere()})` : undefined,
    },
    {
      trace: '(when (puddle ?y) (wet ?p))',
      actions: action('dry', '(at ?p ?x) (stove ?x)', '(not (wet ?p))', '?x - place'),
      facts: `(puddle ${ahead()}) (stove ${anywhere()})`,
      goal: dice.chance(70) ? '(not (wet ?self))' : '(wet ?self)',
    },
    {
      step: '(> (fuel ?p) 0)',
      trace: '(decrease (fuel ?p) 1)',
      actions: action('refuel', '(at ?p ?x) (pump ?x)', '(assign (fuel ?p) 3)', '?x - place'),
      facts: `(= (fuel ann) 2) ${some(() => `(pump ${anywhere()})`)}`,
    },
  ];
}

/** A row of places with a shortcut or two, on which Ann must get past doors, locks, gates, boxes, fords and the like. */
export function obstacleCourse(seed: number): { source: ProjectSource; goal: string } {
  const dice = new Dice(seed);
  const chosen = obstacles(dice).filter(() => dice.chance(25));
  const all = (part: keyof Obstacle) => chosen.map((each) => each[part] ?? '').join(' ');
  const ways = [
    ...PLACES.slice(1).map((place, at) => [PLACES[at], place]),
    ...dice.several(0, 2, () => [dice.pick(PLACES), dice.pick(PLACES)]).filter(([from, to]) => from !== to),
  ].map(([from, to]) => `(way ${from} ${to}) (way ${to} ${from})`);
  const domain = `(:types person place key)
    (:predicates (at ?p - person ?x - place) (way ?x ?y - place) (shut ?x - place) (lock ?k - key ?x - place)
      (lies ?k - key ?x - place) (has ?p - person ?k - key) (barred ?x - place) (lever ?x ?y - place) (box ?x - place)
      (puddle ?x - place) (stove ?x - place) (wet ?p - person) (pump ?x - place) (sealed ?x - place) (plate ?x ?y - place)
      (seated ?p - person) (fed ?p - person) (inn ?x - place) (mounted ?p - person) (stable ?x - place) (ford ?x - place)
      (hut ?x - place) (school ?x - place))
    (:functions (fuel ?p - person) (marks ?p - person))
    ${action('step', `(at ?p ?x) (way ?x ?y) ${all('step')}`, `(not (at ?p ?x)) (at ?p ?y) ${all('trace')}`, '?x ?y - place')}
    ${all('actions')}`;
  const problem = `(:objects ann - person k1 k2 - key ${PLACES.join(' ')} - place)
    (:init (at ann t0) ${ways.join(' ')} ${all('facts')})`;
  const goal = all('goal');
  return {
    source: sourceOf([domain], problem),
    goal: goal.includes('box') ? `(and ${goal})` : `(and (at ?self ${END}) ${goal})`,
  };
}
