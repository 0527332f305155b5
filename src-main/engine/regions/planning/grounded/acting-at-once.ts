import { Refusal } from '../../../base/refusal';
import { type Call, callText } from '../../../pddl/model';
import type { Rule } from '../../../project/project';
import { type State, sameState } from '../../../task/task';
import { failureView } from '../inspection/turn-views';
import type { SiteSimulation } from '../site/site-simulation';
import type { OutsideChange } from '../site/views';
import { actionOrObstacle } from './choosing/dictation';
import type { GroundedHistory } from './history/history';
import type { LevelLife } from './level/level-life';
import { afterChange, firingOf } from './level/outside-change';

/**
 * Does an action of the finest level between two turns, and fires the rules that it sets off. If a coarser level runs,
 * its alibis are found first. A `Refusal` leaves the history as it was.
 */
export function actAtOnce(simulation: SiteSimulation & GroundedHistory, call: Call, since?: number): OutsideChange[] {
  // A refusal must not take back the alibis that an earlier question is owed.
  simulation.findOwedAlibis(() => false);
  const { ground, history, absent } = simulation;
  const level = ground.levels.length;
  const life = ground.lives[level - 1];
  const { time } = history;
  const takeBack = history.isBehind(level) ? history.markAlibis() : undefined;
  const refusal = (why: string): Refusal => {
    takeBack?.();
    return new Refusal(`${callText(call)} cannot run: ${why}`);
  };
  const missing = call.terms.find((term) => absent.has(term));
  if (missing) throw refusal(`${missing} is not in the world`);
  const failure = simulation.lookBack(level);
  if (failure) throw refusal(`it needs level ${level}, but ${failureView(ground, failure).message}`);
  const before = life.atTime(history.stateAt(level), time);
  const action = actionOrObstacle(life.level, before, call);
  if (typeof action === 'string') throw refusal(action);

  const changes: OutsideChange[] = [{ kind: 'action', action: callText(call), ...(since !== undefined && { since }) }];
  const entry = { level, start: time, end: time };
  let after = life.level.afterTurn(before, [action]);
  history.addRoot({ ...entry, actions: [action], change: changes[0], after });
  for (const rule of ground.project.life.rules) {
    const next = rule.timing || afterFiring(life, rule, before) ? undefined : afterFiring(life, rule, after);
    if (!next) continue;
    const change: OutsideChange = { kind: 'reaction', name: rule.name, effect: rule.effect.text };
    after = next;
    history.addRoot({ ...entry, actions: [], change, after });
    changes.push(change);
  }
  return changes;
}

/** Returns the state to which a rule leads, if its condition holds and it changes something. */
function afterFiring(life: LevelLife, rule: Rule, state: State): State | undefined {
  const change = firingOf(life, rule, state, 1);
  const after = change && afterChange(life, state, change);
  return after && !sameState(after, state) ? after : undefined;
}
