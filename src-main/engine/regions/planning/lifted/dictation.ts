import { Interpreter } from '../../../pddl/interpreter/interpreter';
import { type Call, callText } from '../../../pddl/model';
import { printCondition } from '../../../pddl/printing/print';
import { timeText } from '../../../project/clock';
import { withoutAbsent } from '../../../project/presence';
import { callChecker } from '../../../search/validate-plan';
import type { CallFault } from '../site/site-simulation';
import { WORLD_AGENT } from '../site/views';
import { LiftedState } from './lifted-state';
import { agentName, numberedCall } from './machine/naming';
import { needsOf, partNeeds } from './model/access';
import type { ForcedCall, TurnLoop } from './running/turn-loop';

/** Returns the agents whose trips could hide something that the calls read or write, or `undefined` for all. */
export function moversConcerned({ machine, trips }: TurnLoop, calls: readonly Call[]): number[] | undefined {
  const movers: number[] = [];
  for (const { schema, self, objects } of calls.flatMap((call) => numberedCall(machine.model, call) ?? [])) {
    const { precondition, effects, parameters } = schema;
    const atoms = [...needsOf(precondition), ...effects, ...effects.flatMap((part) => partNeeds(part, 0))];
    const hidden = trips ? trips.analysis.moversBehind(atoms, (variable) => objects[parameters.indexOf(variable)]) : [];
    if (hidden === undefined) return undefined;
    movers.push(self, ...hidden);
  }
  return movers;
}

/**
 * Checks that some calls can form the next turn. Returns them in numbered form, or the first call that fails and why.
 * It ends the trips that they concern.
 */
export function ordersFor(run: TurnLoop, acts: readonly { call: Call; told?: boolean }[]): ForcedCall[] | CallFault {
  const { chooser, machine, intent } = run;
  const { model } = machine;
  const orders: ForcedCall[] = [];
  const admits = ({ agent, schema, objects }: ForcedCall): boolean => {
    const isAdmitted = chooser.admit(agent, schema, objects);
    agent.schema = undefined;
    return isAdmitted;
  };
  const actors = new Set<number>();
  run.comeIntoTheOpen(
    moversConcerned(
      run,
      acts.map(({ call }) => call),
    ),
  );
  chooser.beginTurn(true);
  for (const { call, told = false } of acts) {
    const numbered = numberedCall(model, call);
    const agent = numbered && run.waiting.agentOf[numbered.self];
    const absent = numbered?.objects.find((object) => machine.absent[object] === 1);
    const cannotRun = (why: string, where = ''): CallFault => ({
      call,
      fault: `${callText(call)} cannot run${where}: ${why}`,
    });
    if (absent !== undefined) return cannotRun(`${agentName(model, absent)} is not in the world`);
    if (agent && agent.freeAt > run.turn)
      return cannotRun(
        `${agentName(model, agent.id)} is busy until ${timeText(model.timeAt(agent.freeAt), model.project.settings.clock)}`,
      );
    const applies = numbered && agent && intent.planner.applies[numbered.schema.index](agent.id, numbered.objects);
    if (!applies || !chooser.hasValues(agent.id, numbered.schema, numbered.objects))
      return cannotRun(whyNot(run, call).join(', '), ` at level ${model.level.number}`);
    if (actors.has(agent.id)) {
      const name = agentName(model, agent.id);
      return { call, fault: `${name === WORLD_AGENT ? 'the world' : name} already acts in this turn` };
    }
    const order = { agent, schema: numbered.schema, objects: numbered.objects, isTold: told };
    if (!admits(order)) {
      const rival = orders.findIndex((other) => {
        chooser.beginTurn(true);
        return admits(other) && !admits(order);
      });
      const others = rival < 0 ? 'the other actions' : callText(acts[rival].call);
      return { call, fault: `${callText(call)} interferes with ${others}, so they cannot share a turn` };
    }
    orders.push(order);
    actors.add(agent.id);
  }
  return orders;
}

function whyNot({ machine }: TurnLoop, call: Call): string[] {
  const state = new LiftedState(machine);
  const { domain, problem } = withoutAbsent(machine.model.level, state.absent);
  const fault = callChecker(domain, problem.objects)(call);
  if (fault) return [fault.cause];
  const interpreter = new Interpreter(domain, problem);
  const outcome = interpreter.apply(interpreter.state(state.snapshot()), call);
  if (outcome.applicable || outcome.reason !== 'precondition') return ['it uses a number that has no value'];
  return outcome.unmet.map((condition) => `${printCondition(condition)} does not hold`);
}
