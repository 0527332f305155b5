import type { ProjectSource } from '../../../src-main/engine/project/source/source';
import { Dice } from './dice';

/** A predicate exists from its level on. `of` is the type of its one parameter, if it has one. */
interface Predicate {
  name: string;
  of?: 'person' | 'thing';
  level: number;
}

interface Literal {
  predicate: Predicate;
  text: string;
}

const PARAMETERS = { '?a': 'person', '?b': 'person', '?t': 'thing' };

/**
 * A small typed STRIPS world with negation and equality. Each level is the next finer one without some predicates.
 * Actions with a second person often need something of that person which only they can bring about.
 */
export function randomWorld(seed: number, levelCount = 2): ProjectSource {
  const dice = new Dice(seed);
  const objects = { person: ['ann', 'bob'], thing: ['cup', 'key'].slice(dice.below(2)) };
  const predicates = dice.several(
    4,
    5,
    (index): Predicate => ({
      name: `p${index}`,
      of: dice.pick(['person', 'person', 'thing', undefined] as const),
      level: index < 2 ? 1 : 2 + dice.below(levelCount - 1),
    }),
  );
  const actions = dice.several(5, 8, (index) => randomAction(dice, `act${index}`, predicates));
  const facts = predicates.flatMap(({ name, of }) =>
    of ? objects[of].map((each) => `(${name} ${each})`) : [`(${name})`],
  );
  const files: Record<string, string> = {
    'problem.pddl': `(define (problem random) (:domain random)
      (:objects ${objects.person.join(' ')} - person ${objects.thing.join(' ')} - thing)
      (:init ${facts.filter(() => dice.chance(40)).join(' ')}) (:goal (and)))`,
  };
  const levels = Array.from({ length: levelCount }, (_, index) => {
    const domain = `level-${index + 1}.pddl`;
    files[domain] = domainText(index + 1, predicates, actions);
    return { domain };
  });
  files['alibi.json'] = JSON.stringify({
    format: 1,
    kind: 'planning',
    problem: 'problem.pddl',
    agents: ['person'],
    levels,
  });
  return { files };
}

function randomAction(dice: Dice, name: string, predicates: Predicate[]) {
  const literal = (variables: string[], negatedPercent: number): Literal => {
    const predicate = dice.pick(predicates);
    const fitting = variables.filter((variable) => PARAMETERS[variable] === predicate.of);
    const atom = `(${[predicate.name, ...(predicate.of ? [dice.pick(fitting)] : [])].join(' ')})`;
    return { predicate, text: dice.chance(negatedPercent) ? `(not ${atom})` : atom };
  };
  const needsHelp = dice.chance(35);
  const variables = needsHelp ? ['?a', '?b', '?t'] : ['?a', '?t'];
  const precondition = dice.several(0, 2, () => literal(needsHelp ? ['?b', '?t'] : variables, 30));
  const effect = dice.several(1, 2, () => literal(['?a', '?t'], 45));
  return { name, variables, needsHelp, precondition, effect };
}

function domainText(level: number, predicates: Predicate[], actions: ReturnType<typeof randomAction>[]) {
  const known = (literals: Literal[]) =>
    literals.filter(({ predicate }) => predicate.level <= level).map(({ text }) => text);
  const declared = predicates
    .filter((each) => each.level <= level)
    .map(({ name, of }) => `(${name}${of ? ` ?x - ${of}` : ''})`);
  const written = actions
    .filter(({ effect }) => known(effect).length > 0)
    .map(
      ({ name, variables, needsHelp, precondition, effect }) => `(:action ${name}
        :parameters (${variables.map((variable) => `${variable} - ${PARAMETERS[variable]}`).join(' ')})
        :precondition (and ${needsHelp ? '(not (= ?a ?b))' : ''} ${known(precondition).join(' ')})
        :effect (and ${known(effect).join(' ')}))`,
    );
  return `(define (domain random) (:requirements :strips :typing :negative-preconditions :equality)
    (:types person thing) (:predicates ${declared.join(' ')})\n${written.join('\n')})`;
}
