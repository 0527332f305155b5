import { Refusal } from '../../../../base/refusal';
import { type Call, callText } from '../../../../pddl/model';
import { printCondition } from '../../../../pddl/printing/print';
import { timeText } from '../../../../project/clock';
import { callChecker } from '../../../../search/validate-plan';
import type { GroundAction, State } from '../../../../task/task';
import { isApplicable } from '../../../../task/transition';
import { agentOfCall } from '../../site/action-views';
import type { CallFault, SiteSimulation } from '../../site/site-simulation';
import { WORLD_AGENT } from '../../site/views';
import { interfere } from '../level/footprint';
import type { GroundLevel } from '../level/ground-level';

/** A simulation with the level that is running and that level's present state. */
type RunningLevel = SiteSimulation & { readonly running: GroundLevel; readonly state: State };

export type Dictation = { actions: GroundAction[] } | CallFault;

/** Checks that some calls can form a turn in a state. Returns their actions, or the first call that fails and why. */
export function dictatedTurn(
  level: GroundLevel,
  state: State,
  calls: readonly Call[],
  obstacleTo?: (action: GroundAction) => string | undefined,
): Dictation {
  const actions: GroundAction[] = [];
  const actors = new Set<string>();
  level.ledger.clear(state);
  for (const call of calls) {
    const action = level.findAction(call);
    const obstacle = action && obstacleTo?.(action);
    if (obstacle) return { call, fault: `${callText(call)} cannot run: ${obstacle}` };
    if (!action || !isApplicable(level.task, state, action)) {
      return {
        call,
        fault: `${callText(call)} cannot run at level ${level.number}: ${whyNot(level, state, call).join(', ')}`,
      };
    }
    const agent = level.agentOf(action);
    if (actors.has(agent)) {
      return { call, fault: `${agent === WORLD_AGENT ? 'the world' : agent} already acts in this turn` };
    }
    const rival =
      level.ledger.earliestTurn(action.index) > 0 &&
      actions.find((other) => interfere(level.footprints.of(other), level.footprints.of(action)));
    if (rival)
      return { call, fault: `${callText(call)} interferes with ${callText(rival)}, so they cannot share a turn` };
    actions.push(action);
    actors.add(agent);
    level.ledger.record(action.index, 0);
  }
  return { actions: level.inAgentOrder(actions) };
}

/** Returns why a call cannot run in the next turn because an agent is absent or busy, if that is so. */
export function whyUnavailable(simulation: SiteSimulation, call: Call): string | undefined {
  const absent = call.terms.find((term) => simulation.absent.has(term));
  if (absent) return `${absent} is not in the world`;
  const { project, level } = simulation;
  const agent = agentOfCall(project, level, call);
  if (!simulation.isBusy(agent)) return undefined;
  return `${agent} is busy until ${timeText(simulation.busyUntil(agent), project.settings.clock)}`;
}

export function dictationIn(simulation: RunningLevel, calls: readonly Call[]): Dictation {
  return dictatedTurn(simulation.running, simulation.state, calls, (action) => whyUnavailable(simulation, action));
}

/** Returns the ground actions of some calls. Throws a `Refusal` unless they can form a turn now. */
export function turnOf(simulation: RunningLevel, calls: readonly Call[]): GroundAction[] {
  const dictation = dictationIn(simulation, calls);
  if ('fault' in dictation) throw new Refusal(dictation.fault);
  return dictation.actions;
}

/** Returns the ground action of a call, or else why it cannot run in a state. */
export function actionOrObstacle(level: GroundLevel, state: State, call: Call): GroundAction | string {
  const action = level.findAction(call);
  return action && isApplicable(level.task, state, action) ? action : whyNot(level, state, call).join(', ');
}

function whyNot(level: GroundLevel, state: State, call: Call): string[] {
  const fault = callChecker(level.level.domain, level.level.problem.objects)(call);
  if (fault) return [fault.cause];
  const { interpreter, named } = level.interpret(state);
  const outcome = interpreter.apply(named, call);
  if (outcome.applicable || outcome.reason !== 'precondition') return ['it uses a number that has no value'];
  return outcome.unmet.map((condition) => `${printCondition(condition)} does not hold`);
}
