import type { LevelCondition } from '../../../project/project';
import type { GroundEffect } from '../../../task/task';
import type { Change, OutsideChange } from '../../views';
import { type Formula, junction } from '../formula';
import type { Turn } from '../history';
import { effectOfChange } from '../life/outside-change';
import type { Claim } from './leg';
import type { Refiner } from './refiner';

/** A condition that held at the end of the turn that ended at `time`. */
export interface Revelation {
  time: number;
  condition: LevelCondition;
}

/** What a level's waiting entries ask of the next finer level. On `isArrival` the last turn asks for more. */
export function claimsOf(
  { rules }: Refiner,
  entries: readonly Turn[],
  revelations: readonly Revelation[],
  isArrival: boolean,
): Claim[] {
  const { fineLife } = rules;
  const lastTurn = entries.findLast(({ change }) => !change);
  return entries.map((entry): Claim => {
    const { actions, told, before, after, change, start, end } = entry;
    const claim = { actions, before, after, events: rules.eventsIn(actions, told), alsoHolds: true };
    if (change?.kind === 'jump') return claim;
    if (change) return { ...claim, instant: true, effect: foreseenEffect(rules, entry, change) };
    const revealed = revelations.filter(({ time }) => time === end && end > start).map(({ condition }) => condition);
    const demands = [
      ...revealed,
      ...(isArrival && entry === lastTurn ? arrivalsAfter(rules, entries[entries.length - 1]) : []),
    ];
    const stated = demands.filter((condition) => fineLife.canState(condition));
    return {
      ...claim,
      demands: stated,
      alsoHolds: junction(
        'and',
        stated.map((condition): Formula => fineLife.formula(condition)),
      ),
      isWitnessed: revealed.length > 0,
      isSeen: entry.level > 1 && entry.observability !== undefined,
      effect: fineLife.readsClock ? fineLife.tickTo(end) : undefined,
    };
  });
}

/** What a search can know of a change beforehand: its unconditional parts, and the facts that it changed at the coarser level. */
function foreseenEffect(
  { coarseLife, fineLife }: Refiner['rules'],
  { before, after }: Turn,
  change: OutsideChange,
): GroundEffect | undefined {
  const effect = effectOfChange(fineLife.project, change);
  if (!effect) return undefined;
  const { adds, deletes, updates } = fineLife.effectOf(effect);
  const { factIndex, task } = fineLife.level;
  const changes = coarseLife.level.changes(before, after);
  const changed = (kind: Change['kind']): number[] =>
    changes
      .flatMap((each) => (each.kind === kind ? (factIndex.get(each.text) ?? []) : []))
      .filter((fact) => fact < task.basicFactCount);
  return { adds: [...adds, ...changed('added')], deletes: [...deletes, ...changed('removed')], updates };
}

/** Those that apply, and that the coarser level has not decided already. */
function arrivalsAfter({ coarseLife }: Refiner['rules'], { after, end }: Turn): LevelCondition[] {
  return coarseLife.project.life.arrivals
    .filter((arrival) => !coarseLife.canState(arrival.holds) && coarseLife.applies(arrival, after, end))
    .map(({ holds }) => holds);
}
