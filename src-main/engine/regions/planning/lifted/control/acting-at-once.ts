/** Checks and applies one action between two turns. */

import { type Call, callText } from '../../../../pddl/model';
import { printCondition } from '../../../../pddl/printing/print';
import { substituteCondition } from '../../../../pddl/substitute';
import { callChecker } from '../../../../search/validate-plan';
import type { OutsideChange } from '../../site/views';
import { type Agent, OWN, PLAN } from '../agents/agent';
import { testTemplate } from '../code/actions';
import type { Log } from '../history/log';
import { listChange } from '../history/replay';
import { agentName, numberedCall } from '../machine/naming';
import { needsOf, partNeeds } from '../model/access';
import type { TurnLoop } from '../running/turn-loop';
import { travellersIn, withTravellers } from './hidden-travellers';

type NumberedCall = NonNullable<ReturnType<typeof numberedCall>>;

/** Returns why a call cannot be done now, if so. It changes nothing, and ends no trip. */
export function obstacleTo(run: TurnLoop, call: Call): string | undefined {
  const { machine, chooser, intent } = run;
  const { model } = machine;
  const numbered = numberedCall(model, call);
  if (!numbered) {
    const { domain, problem } = model.level;
    return callChecker(domain, problem.objects)(call)?.cause ?? 'its objects do not fit it';
  }
  const { schema, self, objects } = numbered;
  const absent = objects.find((object) => machine.absent[object] === 1);
  if (absent !== undefined) return `${agentName(model, absent)} is not in the world`;
  machine.setClock(run.turn);
  return withTravellers(run, concernedTravellers(run, numbered), () => {
    if (!intent.planner.applies[schema.index](self, objects)) return unmetIn(run, numbered, call).join(', ');
    return chooser.hasValues(self, schema, objects) ? undefined : 'it uses a number that has no value';
  });
}

/** Does a call to which there is no obstacle, and fires the rules that it sets off. Returns the changes that it logged. */
export function actAtOnce(run: TurnLoop, log: Log, call: Call, since?: number): OutsideChange[] {
  const { machine, rules, waiting, turn } = run;
  const numbered = numberedCall(machine.model, call) as NumberedCall;
  const agent = waiting.agentOf[numbered.self];
  const changes: OutsideChange[] = [{ kind: 'action', action: callText(call), ...(since !== undefined && { since }) }];
  run.comeIntoTheOpen([numbered.self, ...concernedTravellers(run, numbered).map(({ id }) => id)]);
  const wereDue = rules.dueNow();
  listChange(machine, changes[0]);
  run.applyOutsideWrites(false, true);
  log.addChange({ turn, change: changes[0] });
  if (agent) followUp(run, agent, numbered);
  rules.react(wereDue, ({ index, rule }) => {
    const change: OutsideChange = { kind: 'reaction', name: rule.name, effect: rule.effect.text };
    log.addChange({ turn, change, rule: index });
    changes.push(change);
  });
  return changes;
}

/** Lists the agents whose trips hide something that the call reads or writes. */
function concernedTravellers(run: TurnLoop, { schema, objects }: NumberedCall): Agent[] {
  if (!run.trips?.underWay) return [];
  const { precondition, effects, parameters } = schema;
  const atoms = [...needsOf(precondition), ...effects.flatMap((part) => [part, ...partNeeds(part, 0)])];
  return travellersIn(run, atoms, (variable) => objects[parameters.indexOf(variable)]);
}

function unmetIn({ machine }: TurnLoop, { schema, self, objects }: NumberedCall, { terms }: Call): string[] {
  const binding = new Map(schema.action.parameters.map(({ name }, at) => [name, terms[at]]));
  return schema.conjuncts.flatMap(({ formula, written }, at) => {
    const holds = machine.compiled(`conjunct ${schema.index} ${at}`, () =>
      testTemplate(machine.model, schema, [formula]),
    );
    return holds(self, objects) ? [] : `${printCondition(substituteCondition(written, binding))} does not hold`;
  });
}

/** An agent whose plan had the call next goes on with the rest, once it has checked that this still works. */
function followUp({ intent, waiting }: TurnLoop, agent: Agent, { schema, objects }: NumberedCall): void {
  const { plan } = agent;
  const isNext =
    plan?.next.schema === schema &&
    objects.every((each, at) => at === schema.actorAt || each === plan.next.objects[at]);
  if (isNext) plan.advance(1);
  if (plan?.isOver) intent.dropPlan(agent);
  intent.doubt(agent);
  waiting.wake(agent, (1 << OWN) | (1 << PLAN));
}
