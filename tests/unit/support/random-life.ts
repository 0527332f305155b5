import type { Condition } from '../../../src-main/engine/pddl/model';
import { printCondition, printDomain, printEffect, printProblem } from '../../../src-main/engine/pddl/printing/print';
import { TypeHierarchy } from '../../../src-main/engine/pddl/type-hierarchy';
import { simpleEffects } from '../../../src-main/engine/pddl/walk';
import type { ProjectSource } from '../../../src-main/engine/project/source/source';
import { Dice } from './dice';
import { TaskMaker } from './random-task';
import { withSettings } from './worlds';

/** The seeds of a property test. Set `SEEDS=FIRST-LAST` to hunt among others. */
export function seeds(count: number): number[] {
  const [first, last] = process.env.SEEDS?.split('-').map(Number) ?? [1, count];
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

/**
 * A project of one level around a random task, with weights, durations, lifetimes, rules and perhaps a clock, whose day
 * has 24 turns. It has no goals, but `goals` makes some, and `change` makes an outside change of facts.
 */
export function randomLife(seed: number) {
  const dice = new Dice(Math.imul(seed, 0x2545f491) + 1);
  const hasClock = dice.chance(35);
  const maker = new TaskMaker(dice, { objects: 5, arity: dice.pick([2, 2, 3]), hasClock });
  const { domain, problem } = maker.make();
  const declared = domain.actions.flatMap(({ agents, parameters }) => (agents.length > 0 ? parameters[0].types : []));
  const hierarchy = new TypeHierarchy(domain);
  const agents = maker.objects.filter(
    ({ types }, index) => index === 0 || dice.chance(60) || hierarchy.fits(types, declared),
  );
  const some = <Item>(items: readonly Item[], percent: number) => items.filter(() => dice.chance(percent));
  const weight = () => dice.pick([0, 0.3, 1, 2.5]);
  const effect = () => printEffect(maker.anyEffect());
  const basic = domain.predicates.filter(({ name }) => !domain.rules.some((rule) => rule.name === name));
  const settings = {
    format: 1,
    kind: 'planning',
    problem: 'problem.pddl',
    agents: ['acts'],
    levels: [{ domain: 'domain.pddl' }],
    clock: hasClock ? { daySeconds: 24, start: dice.pick(['00:00', '05:30']) } : undefined,
    idleWeight: dice.pick([0, 0.5, 1, 6]),
    weights: Object.fromEntries(
      some(domain.actions, 50).map(({ name, parameters }) => [
        name,
        dice.chance(50)
          ? weight()
          : [{ when: printCondition(maker.anyCondition(parameters)), weight: weight() }, { weight: weight() }],
      ]),
    ),
    durations: Object.fromEntries(some(domain.actions, 25).map(({ name }) => [name, dice.pick([2, 2.5, 4])])),
    lifetimes: Object.fromEntries(some(basic, 25).map(({ name }) => [name, dice.pick([1, 2.5, 7])])),
    rules: dice.several(0, 3, (index) => {
      const timing = dice.pick([{}, { every: dice.pick([2, 3.5, 9]) }, hasClock ? { at: '07:00' } : { every: 5 }]);
      const isTimed = Object.keys(timing).length > 0;
      const when = !isTimed || dice.chance(40) ? printCondition(maker.anyCondition()) : undefined;
      return { name: `rule ${index}`, ...timing, when, do: effect() };
    }),
    counters: Object.fromEntries([
      ...domain.actions.map(({ name }) => [name, { action: name }]),
      ...some(domain.predicates, 40).map(({ name }) => [name, { fact: name }]),
    ]),
  };
  domain.predicates.push({ name: 'acts', parameters: [{ name: '?a', types: ['object'] }] });
  problem.facts.push(...agents.map(({ name }) => ({ name: 'acts', terms: [name] })));
  // Grounding drops the facts that can never change, and with them some interference. These unused actions prevent that.
  const written = domain.actions.flatMap((action) => simpleEffects(action.effect)).map((part) => part.effect);
  for (const { name, parameters } of basic) {
    const atom = { name, terms: parameters.map((parameter) => parameter.name) };
    if (!written.some((each) => each.kind !== 'numeric' && each.atom.name === name)) continue;
    for (const kind of ['add', 'delete'] as const) {
      const precondition: Condition = { kind: 'and', parts: [] };
      domain.actions.push({ name: `${kind}-${name}`, parameters, agents: [], precondition, effect: { kind, atom } });
      settings.weights[`${kind}-${name}`] = 0;
    }
  }
  const files = { 'domain.pddl': printDomain(domain), 'problem.pddl': printProblem(problem), 'alibi.json': '{}' };
  const source: ProjectSource = withSettings({ files }, settings);
  const goals = (hasOccasions: boolean) =>
    agents.flatMap(({ name, types }) =>
      dice.several(1, 2, () => {
        const condition = () => printCondition(maker.anyCondition([{ name: '?self', types }]));
        const hours = hasOccasions && hasClock && dice.chance(40) ? { from: '20:00', to: '09:00' } : {};
        return {
          agents: name,
          goal: condition(),
          when: hasOccasions && dice.chance(30) ? condition() : undefined,
          ...hours,
        };
      }),
    );
  const change = (): string => {
    const text = effect();
    return /\((assign|increase|decrease|scale|forall)/.test(text) ? change() : text;
  };
  return { source, change, goals };
}
