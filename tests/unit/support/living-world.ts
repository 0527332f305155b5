import type { ProjectSource } from '../../../src-main/engine/project/source/source';
import { Dice } from './dice';
import { action, sourceOf } from './worlds';

const PEOPLE = ['ann', 'bob', 'cat', 'dan'];
const PLACES = ['home', 'yard', 'mill', 'field', 'inn'];

/**
 * A random farm at two levels, of an hour and of three minutes. Only the finer one has places, so it alone can follow
 * the routine. By the seed it has long actions, a cooldown, a gate that opens within the hour, and a rule that caps a number.
 */
export function livingWorld(seed: number, settings: object = {}): ProjectSource {
  const dice = new Dice(seed);
  const [hasCooldown, hasGate, hasCap] = [dice.chance(40), dice.chance(40), dice.chance(50)];
  const deeds = (isFine: boolean) => {
    const fine = (text: string) => (isFine ? text : '');
    return [
      action(
        'reap',
        fine(`(at ?p field) ${hasCooldown ? '(not (tired ?p))' : ''}`),
        `(increase (grain) 2) ${fine('(tired ?p)')}`,
      ),
      action('grind', `(>= (grain) 1) ${fine('(at ?p mill) (unlocked)')}`, '(decrease (grain) 1) (has-flour ?p)'),
      action(
        'give',
        `(has-flour ?p) (not (has-flour ?q)) ${fine('(at ?p ?l) (at ?q ?l)')}`,
        '(not (has-flour ?p)) (has-flour ?q)',
        `?q - person ${fine('?l - place')}`,
      ),
      action('bake', `(has-flour ?p) ${fine('(at ?p home) (has-apron ?p)')}`, '(not (has-flour ?p))'),
    ].join(' ');
  };
  const shared = '(:functions (grain)) (:predicates (has-flour ?p - person)';
  const coarse = `(:types person) ${shared}) ${deeds(false)}`;
  const fine = `(:types person place) (:constants ${PLACES.join(' ')} - place)
    ${shared} (at ?p - person ?l - place) (path ?a ?b - place) (tired ?p - person) (has-apron ?p - person) (unlocked) (drunk ?p - person))
    ${deeds(true)}
    ${action('walk', '(at ?p ?a) (path ?a ?b)', '(not (at ?p ?a)) (at ?p ?b)', '?a ?b - place')}
    ${action('dress', '(at ?p home) (not (has-apron ?p))', '(has-apron ?p)')}
    ${action('undress', '(has-apron ?p)', '(not (has-apron ?p))')}
    ${action('drink', '(at ?p inn)', '(drunk ?p)')}
    ${action('nap', '(at ?p yard)', '')}`;
  const paths = PLACES.slice(1).flatMap((place, index) => {
    const other = PLACES[dice.below(index + 1)];
    return [`(path ${place} ${other})`, `(path ${other} ${place})`];
  });
  const init = [...paths, ...PEOPLE.map((person) => `(at ${person} ${dice.pick(PLACES)})`), '(unlocked) (= (grain) 2)'];
  const gate = [
    { name: 'The mill is locked', at: '09:00', do: '(not (unlocked))' },
    { name: 'The mill opens', at: '09:15', do: '(unlocked)' },
  ];
  return sourceOf([coarse, fine], `(:objects ${PEOPLE.join(' ')} - person) (:init ${init.join(' ')})`, {
    levels: [3600, 180].map((turnSeconds, index) => ({ domain: `level-${index + 1}.pddl`, turnSeconds })),
    clock: { start: '06:00' },
    durations: { reap: dice.pick([180, 500, 900]), bake: dice.pick([180, 1200]), nap: 400 },
    lifetimes: { tired: 600 },
    rules: [
      ...(hasGate ? gate : []),
      ...(hasCap ? [{ name: 'Mice', when: '(> (grain) 6)', do: '(assign (grain) 6)' }] : []),
    ],
    goals: [{ agents: 'ann', from: '08:00', to: '11:00', goal: '(at ?self inn)' }],
    weights: { give: 0.2, undress: 0.2 },
    never: ['(drunk bob)'],
    ...settings,
  });
}
