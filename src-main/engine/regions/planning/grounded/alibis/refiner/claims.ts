import type { LevelCondition } from '../../../../../project/project';
import type { GroundEffect } from '../../../../../task/task';
import type { Revelation } from '../../../site/site-simulation';
import type { StateChange } from '../../../site/views';
import { absentBeside, type GroundTurn } from '../../history/history';
import { type GroundFormula, junction } from '../../level/formula';
import { effectOfChange } from '../../level/outside-change';
import { regressed } from '../../level/regress';
import type { Claim } from '../search/leg';
import { arrivalsAfter, askedOnArrival } from './arrival';
import type { Refiner } from './refiner';

/**
 * Works out what each waiting entry demands of the next finer level. If `isArrival`, the last turn also demands the
 * project's conditions on arrival.
 */
export function claimsOf(
  refiner: Refiner,
  entries: readonly GroundTurn[],
  revelations: readonly Revelation[],
  isArrival: boolean,
): Claim[] {
  const { rules } = refiner;
  const { fineLife } = rules;
  const lastTurn = entries.findLast(({ change }) => !change);
  const last = entries[entries.length - 1];
  const revealedAt = new Map<number, LevelCondition[]>();
  for (const { time, condition } of revelations) revealedAt.set(time, [...(revealedAt.get(time) ?? []), condition]);
  return entries.map((entry, index): Claim => {
    const { actions, told, before, after, change, start, end, absent } = entry;
    const claim: Claim = { actions, before, after, absent, events: rules.eventsIn(actions, told), alsoHolds: true };
    if (change?.kind === 'jump') return claim;
    if (change) return Object.assign(claim, { instant: true, effect: foreseenEffect(rules, entry) });
    const revealed = (end > start && revealedAt.get(end)) || [];
    const stated = revealed.filter((condition) => fineLife.canState(condition));
    const known = stated.length === 0 || heldBefore(rules, stated, changesAfter(entries, index));
    const arrivals = isArrival && entry === lastTurn ? arrivalsAfter(refiner, last) : [];
    const excusing = (agents: readonly string[]): GroundFormula => {
      const expected =
        arrivals.length === 0 ||
        askedOnArrival(refiner, arrivals, new Set([...absent, ...last.absent, ...agents]), known);
      return regressed(junction('and', [known, expected]), fineLife.tickTo(end));
    };
    return Object.assign(claim, {
      demands: [...stated, ...arrivals],
      alsoHolds: excusing([]),
      excusing: arrivals.length > 0 ? excusing : undefined,
      isWitnessed: revealed.length > 0,
      // What only coarser levels can state is kept true by agreeing with this entry's state.
      isSeen:
        (entry.level > 1 && entry.observability !== undefined) ||
        revealed.some(({ levels }) => levels.every((level) => level <= entry.level)),
      effect: fineLife.readsClock ? fineLife.tickTo(end) : undefined,
    });
  });
}

/** Returns the rules, fades and outside changes between a turn and the next one. */
function changesAfter(entries: readonly GroundTurn[], turn: number): readonly GroundTurn[] {
  let next = turn + 1;
  while (entries.at(next)?.change) next++;
  return entries.slice(turn + 1, next);
}

/**
 * Returns what must hold before the changes that follow a turn, so that the revelations about that moment are true. A
 * revelation that is itself one of the changes describes the state before it. A later one describes the state after
 * all.
 */
function heldBefore(
  rules: Refiner['rules'],
  revealed: LevelCondition[],
  changes: readonly GroundTurn[],
): GroundFormula {
  const matched = new Set<GroundTurn>();
  const formulas = revealed.map((condition) => {
    const own = changes.find(
      (entry) => entry.change?.condition === condition.text && entry.change.heldAt === entry.end && !matched.has(entry),
    );
    if (own) matched.add(own);
    return changes
      .slice(0, own && changes.indexOf(own))
      .reduceRight(
        (formula, entry) => regressed(formula, foreseenEffect(rules, entry)),
        rules.fineLife.formula(condition),
      );
  });
  return junction('and', formulas);
}

/**
 * Returns what a search can know in advance about a change: its unconditional parts, and the facts that it changed at
 * the coarser level.
 */
function foreseenEffect({ coarseLife, fineLife }: Refiner['rules'], entry: GroundTurn): GroundEffect | undefined {
  const { before, after, change } = entry;
  const effect = change && effectOfChange(fineLife.project, change);
  if (!effect) return undefined;
  const isLeaving = change.kind === 'retire';
  const { adds, deletes, updates } = fineLife.sureEffectOf(effect, absentBeside(entry, isLeaving ? 'before' : 'after'));
  const { factIndex, task, absences } = fineLife.level;
  const absence = (isLeaving || change.kind === 'spawn' ? absences.get(change.name ?? '') : undefined) ?? [];
  const changes = coarseLife.level.changes(before, after);
  const changed = (kind: StateChange['kind']): number[] =>
    changes
      .flatMap((each) => (each.kind === kind ? (factIndex.get(each.text) ?? []) : []))
      .filter((fact) => fact < task.basicFactCount);
  return {
    adds: [...adds, ...changed('added')].concat(isLeaving ? absence : []),
    deletes: [...deletes, ...changed('removed')].concat(isLeaving ? [] : absence),
    updates: Array.from({ length: change.times ?? 1 }, () => updates).flat(),
  };
}
