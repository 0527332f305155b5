import type { ProjectSource } from '../../../src-main/engine/project/source/source';
import { Dice } from './dice';
import { withSettings } from './worlds';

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

/** The ways in which a world can be more than a sequence of actions at two levels. */
export const COMPLICATIONS = ['waiting', 'rules', 'tolerance', 'parallel turns', 'three levels'] as const;

/** A random world with one complication. Its predicates p0 and p1 belong to every level, and p2 and p3 do not. */
export function complicatedWorld(seed: number, complication: (typeof COMPLICATIONS)[number]): ProjectSource {
  const dice = new Dice(Math.imul(seed, 0x2545f491) + 1);
  const { files } = randomWorld(seed, complication === 'three levels' ? 3 : 2);
  const edit = (file: string, pattern: RegExp, replace: (text: string) => string) => {
    files[file] = files[file].replace(pattern, replace);
  };
  const atomOf = (name: string) => {
    const type = files['level-2.pddl'].match(`\\(${name}(?: \\?x - (\\w+))?\\)`)?.[1];
    return `(${name}${type ? ` ${type === 'thing' ? 'key' : dice.pick(['ann', 'bob'])}` : ''})`;
  };
  const literal = () => {
    const atom = atomOf(`p${dice.below(4)}`);
    return dice.chance(30) ? `(not ${atom})` : atom;
  };
  const timed = [6, 1].map((turnSeconds, index) => ({ domain: `level-${index + 1}.pddl`, turnSeconds }));
  if (complication === 'waiting') return withSettings({ files }, { levels: timed, lifetimes: { p2: 2, p3: 1 } });
  if (complication === 'rules') {
    const rules = [{ name: 'Rule', when: literal(), do: literal() }];
    return withSettings({ files }, { rules, ...(dice.chance(50) && { levels: timed }) });
  }
  if (complication === 'three levels') {
    // A burden hinders the finest level's actions. The middle level may overlook that, or lack ways to change it.
    const carry = (name: string, effect: string) => `(:action ${name} :parameters (?a - person) :effect ${effect})`;
    const overlooks = dice.chance(40);
    const ways = [carry('load', '(laden ?a)'), carry('unload', '(not (laden ?a))')];
    for (const file of ['level-2.pddl', 'level-3.pddl']) {
      const isFinest = file === 'level-3.pddl';
      edit(file, /:predicates/, (text) => `${text} (laden ?x - person)`);
      if (isFinest || !overlooks) edit(file, /:precondition \(and/g, (text) => `${text} (not (laden ?a))`);
      edit(file, /\)$/, () => `\n${isFinest || overlooks || dice.chance(20) ? ways.join(' ') : ''})`);
    }
    if (overlooks) edit('problem.pddl', /:init/, (text) => `${text} (laden ann) (laden bob)`);
    return { files };
  }
  if (complication === 'tolerance') {
    for (const [file, amount] of [
      ['level-1.pddl', 1],
      ['level-2.pddl', dice.pick([1, 0.98, 0.96])],
    ] as const) {
      const pour = `(:functions (water)) (:action pour :parameters (?a - person)
        :precondition (< (water) ${1.5 + (seed % 2)}) :effect (increase (water) ${amount}))`;
      edit(file, /\n(?=\(:action|\)$)/, () => `\n${pour}\n`);
      edit(file, /:equality/, (text) => `${text} :numeric-fluents`);
    }
    edit('problem.pddl', /:init/, (text) => `${text} (= (water) 0)`);
    return withSettings({ files }, { tolerance: { water: 0.05 } });
  }
  // Each holds one end of something that must not tilt, and the finer level may ask for more before they move it.
  const isSeen = dice.chance(50);
  for (const file of ['level-1.pddl', 'level-2.pddl']) {
    const isFine = file === 'level-2.pddl';
    const move = (name: string, from: string, to: string) => `(:action ${name} :parameters (?a - person)
      :precondition (and ${from} ${
        isFine && dice.chance(40)
          ? literal()
              .replace(/ann|bob/, '?a')
              .replace(/\(p\d key\)/, '(up ?a)')
          : ''
      })
      :effect (and ${to}))`;
    const moves = `${move('lift', '(not (up ?a))', '(up ?a)')} ${move('lower', '(up ?a)', '(not (up ?a))')}`;
    if (!isFine && !isSeen) continue;
    edit(file, /:predicates/, (text) => `${text} (up ?x - person)`);
    edit(file, /\)$/, () => `\n${moves})`);
  }
  if (!isSeen) edit('level-2.pddl', /:precondition \(and/, (text) => `${text} (up ?a)`);
  return withSettings({ files }, { never: ['(and (up ann) (not (up bob)))', '(and (up bob) (not (up ann)))'] });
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
