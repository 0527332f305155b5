import { expect, test } from 'vitest';
import type { NamedState } from '../../../../../src-main/engine/pddl/interpreter/named-state';
import { callText, type Domain, type Effect } from '../../../../../src-main/engine/pddl/model';
import { printDomain, printProblem } from '../../../../../src-main/engine/pddl/printing/print';
import { conjuncts, effectReadsOf } from '../../../../../src-main/engine/pddl/walk';
import { loadProject } from '../../../../../src-main/engine/project/loading/load';
import type { Project } from '../../../../../src-main/engine/project/project';
import { groundProject } from '../../../../../src-main/engine/regions/planning/grounded/hierarchy/grounded-project';
import { verify } from '../../../../../src-main/engine/tools/abstraction/verification/verify';
import { effectParts } from '../../../../../src-main/engine/tools/domains/logic';
import { namesIn, throughRules, writtenBy } from '../../../../../src-main/engine/tools/domains/usage';
import { stateText } from '../../../support/brute-force';
import { Dice } from '../../../support/dice';
import { PlainLevel } from '../../../support/history-oracle';
import { randomTask } from '../../../support/random-task';

const MAX_STATES = 60;

/** Without one predicate or function and all that mentions it, and now and then without another condition or effect. */
function coarsened(domain: Domain, dice: Dice): Domain {
  const { name: hidden } = dice.pick([...domain.predicates, ...domain.functions]);
  const isKnown = (names: string[]) => !throughRules(domain, names).has(hidden);
  const stays = ({ name }: { name: string }) => isKnown([name]);
  const mentioned = (effect: Effect) => {
    const { facts, numbers } = effectReadsOf(effect);
    return [...writtenBy(effect), ...[...facts, ...numbers].map(({ name }) => name)];
  };
  return {
    ...domain,
    predicates: domain.predicates.filter(stays),
    functions: domain.functions.filter(stays),
    rules: domain.rules.filter(stays),
    actions: domain.actions.map((action) => ({
      ...action,
      precondition: {
        kind: 'and',
        parts: conjuncts(action.precondition).filter((part) => isKnown(namesIn(part)) && dice.chance(90)),
      },
      effect: {
        kind: 'and',
        parts: effectParts(action.effect).filter((part) => isKnown(mentioned(part)) && dice.chance(90)),
      },
    })),
  };
}

/** The definition, word for word, on the interpreter. Nothing for a world with too many states. */
function bruteForce({ levels, settings }: Project) {
  const [coarse, fine] = levels.map((level) => new PlainLevel(level));
  const after = ({ interpreter }: PlainLevel, state: NamedState) =>
    interpreter.applicableActions(state).flatMap((call) => {
      const outcome = interpreter.apply(state, call);
      return outcome.applicable ? [outcome.state] : [];
    });
  const states = new Map([[stateText(fine.state), fine.state]]);
  const nodes = new Map<string, { next: string[]; projected: NamedState }>();
  for (const [key, state] of states) {
    if (states.size > MAX_STATES) return undefined;
    const next = after(fine, state);
    for (const each of next) if (!states.has(stateText(each))) states.set(stateText(each), each);
    nodes.set(key, { next: next.map(stateText), projected: coarse.projectionOf(state) });
  }
  const exactPart = (state: NamedState) => {
    const facts = state.facts().filter(({ name }) => !settings.allowExtra.includes(name));
    return stateText(coarse.interpreter.state({ facts, values: state.values() }));
  };
  const agrees = (end: NamedState, said: NamedState) => {
    const held = end.facts().map(callText);
    return exactPart(end) === exactPart(said) && said.facts().every((fact) => held.includes(callText(fact)));
  };
  const hasAlibis = [...nodes].every(([key, { projected }]) => {
    const reachable = new Set([key]);
    for (const each of reachable) for (const next of nodes.get(each)?.next ?? []) reachable.add(next);
    const ends = [...reachable].flatMap((each) => nodes.get(each)?.projected ?? []);
    return after(coarse, projected).every((said) => ends.some((end) => agrees(end, said)));
  });
  return hasAlibis ? 'proved' : 'refuted';
}

test('verdicts equal brute force with quantifiers, conditional effects, rules and numbers', () => {
  const seen = { argument: 0, exhaustion: 0, ignoring: 0, refuted: 0 };
  for (let seed = 0; seed < 100; seed++) {
    const { domain, problem } = randomTask(seed);
    const dice = new Dice(seed);
    const coarse = coarsened(domain, dice);
    const sourceWith = (allowExtra: string[]) => ({
      files: {
        'coarse.pddl': printDomain(coarse),
        'fine.pddl': printDomain(domain),
        'problem.pddl': printProblem(problem),
        'alibi.json': JSON.stringify({
          format: 1,
          kind: 'planning',
          problem: 'problem.pddl',
          levels: [{ domain: 'coarse.pddl' }, { domain: 'fine.pddl' }],
          allowExtra,
        }),
      },
    });
    const generous = sourceWith([dice.pick(['p0', 'p1'])]);
    const source = coarse.rules.length === 0 && loadProject(generous).project ? generous : sourceWith([]);
    const { project } = loadProject(source);
    const expected = project && bruteForce(project);
    if (!project || !expected) continue;
    const [{ verdict, method, ignored }] = verify(groundProject(project), source).pairs;
    expect(verdict, `seed ${seed}`).toBe(expected);
    seen[method && ignored.length > 0 ? 'ignoring' : (method ?? 'refuted')]++;
  }
  expect(Math.min(...Object.values(seen)), JSON.stringify(seen)).toBeGreaterThan(3);
}, 60_000);
