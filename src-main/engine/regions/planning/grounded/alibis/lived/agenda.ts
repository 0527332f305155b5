import type { GroundAction, State } from '../../../../../task/task';
import { deriveFacts } from '../../../../../task/transition';
import type { LevelState } from '../../history/level-state';
import type { GroundFormula } from '../../level/formula';
import { synchronise } from '../../level/synchronise';
import type { Beats } from '../refiner/beats';
import type { Refiner } from '../refiner/refiner';
import type { SearchScope } from '../search/alibi-search';
import type { Claim, KeptEvent } from '../search/leg';

/** Something that a lived alibi must still do, with finer steps that would do it from the present state. */
export interface Commitment {
  /**
   * The coarse action to explain. A commitment may have a condition for the end instead. With neither, its steps are
   * fixed.
   */
  action?: GroundAction;
  demands?: GroundFormula;
  /** The kept event that must be among the steps. It is cleared once it has happened. */
  event?: KeptEvent;
  steps: readonly GroundAction[];
  /** The beat in which the last step should be taken. */
  due: number;
  /** True once the last step was taken, or any step that the coarser level would have noticed. */
  isBegun?: boolean;
  wasPutOff?: boolean;
}

/** Everything that a lived alibi must still do. The steps of its commitments, in order, form a plan. */
export interface Agenda {
  /** The coarse state after the commitments that have been met so far. */
  coarse: State;
  commitments: readonly Commitment[];
}

/** The result of planning again: a new agenda with the finer state that it leads to, or the commitments that failed. */
export type ReplannedAgenda = { agenda: Agenda; end: State } | { unmet: Commitment[]; isLate: boolean };

/** The first step that one agent has on an agenda. */
export interface NextStep {
  step: GroundAction;
  commitment: Commitment;
  /** True if the step does not have to wait for an earlier step of the plan, and its agent is not busy. */
  isReady: boolean;
  /** The last beat in which the step can start without making a commitment late. */
  latest: number;
}

export function isMet({ action, isBegun, steps }: Commitment): boolean {
  return Boolean(action && isBegun && steps.length === 0);
}

/** Tells whether a commitment may be postponed. Each coarse action is postponed at most once. */
export function mayBePutOff({ action, wasPutOff }: Commitment): boolean {
  return action !== undefined && !wasPutOff;
}

/** Returns the agenda with some commitments moved behind the other actions. */
export function withPutOff(
  { coarse, commitments }: Agenda,
  isMoved: (each: Commitment) => boolean,
  due: number,
): Agenda {
  const moved = commitments.filter(isMoved).map((each) => ({ ...each, due, wasPutOff: true }));
  const kept = commitments.filter((each) => !isMoved(each));
  return {
    coarse,
    commitments: [...kept.filter(({ demands }) => !demands), ...moved, ...kept.filter(({ demands }) => demands)],
  };
}

/** Makes the agenda of a coarse turn. Its commitments are ordered by their due beats, and have no steps yet. */
export function agendaOf(
  { actions, events, before, alsoHolds }: Pick<Claim, 'actions' | 'events' | 'before' | 'alsoHolds'>,
  dueOf: (action?: GroundAction) => number,
): Agenda {
  const eventOf = new Map(events.map((event) => [event.coarse, event]));
  const commitments = actions
    .map((action): Commitment => ({ action, event: eventOf.get(action), steps: [], due: dueOf(action) }))
    .sort((first, second) => first.due - second.due);
  if (alsoHolds !== true) commitments.push({ demands: alsoHolds, steps: [], due: dueOf() });
  return { coarse: before, commitments };
}

/** Plans the commitments of one coarse turn, and places their steps on its beats. */
export class AgendaPlanner {
  constructor(
    private readonly refiner: Refiner,
    private readonly beats: Beats,
    private readonly scope: SearchScope,
  ) {}

  /**
   * Keeps the steps that still work from `levelState`, and plans the others again. All steps must start in `beat` or a
   * later beat of the turn. This searches, so it must be called within a step of the pacer.
   */
  renew({ coarse, commitments }: Agenda, levelState: LevelState, beat: number, effort?: number): ReplannedAgenda {
    const { separate, pacer, link, rules } = this.refiner;
    const at = pacer.resume(() => {
      const state = rules.fineLife.atTime(levelState.state, this.beats.startOf(beat));
      const draft = separate.draft(state, coarse, { ...this.scope, effort });
      const met = commitments.filter(isMet);
      for (const { action } of met) if (action) draft.applyCoarse(action);
      deriveFacts(link.coarse.task, draft.coarse);
      const open = commitments.filter((each) => !isMet(each));
      return {
        draft,
        coarse: draft.coarse.slice(),
        wrong: draft.tryOut([]) ? [] : met,
        open: [...open.filter(({ isBegun }) => isBegun), ...open.filter(({ isBegun }) => !isBegun)],
        renewed: [] as Commitment[],
        /** Where the steps of the commitment that is being planned begin. */
        from: undefined as number | undefined,
      };
    });
    const { draft, open, renewed } = at;
    if (at.wrong.length > 0) return { unmet: at.wrong, isLate: false };
    while (renewed.length < open.length) {
      const commitment = open[renewed.length];
      const { action, demands, event, steps } = commitment;
      if (at.from === undefined) {
        if (action) draft.applyCoarse(action);
        const stillWorks = action || demands ? steps.length > 0 && draft.tryOut(steps, demands) : draft.follow(steps);
        if (stillWorks) {
          renewed.push(commitment);
          continue;
        }
        at.from = draft.plan.length;
      }
      const isPlanned = action ? separate.explain(draft, action, event) : demands && separate.meet(draft, demands);
      if (!isPlanned) return { unmet: [commitment], isLate: false };
      renewed.push({ ...commitment, steps: draft.plan.slice(at.from) });
      at.from = undefined;
    }
    const agenda = { coarse: at.coarse, commitments: renewed };
    const late = new Set(
      this.soonest(agenda, levelState, beat)
        .slice(this.beats.count - beat)
        .flat(),
    );
    const unmet = late.size > 0 ? renewed.filter(({ steps }) => steps.some((step) => late.has(step))) : [];
    return unmet.length > 0 ? { unmet, isLate: true } : { agenda, end: draft.state };
  }

  /** Returns the next step of each agent, keyed by its lane. */
  nextSteps(agenda: Agenda, levelState: LevelState, beat: number): Map<number, NextStep> {
    const { ledger, lanes } = this.refiner.link.fine;
    const ready = new Set(this.soonest(agenda, levelState, beat).at(0));
    const last = this.beats.count - 1;
    const next = new Map<number, NextStep>();
    // The plan is laid out backwards, so the ledger's turns count from the last beat.
    ledger.clear();
    for (const commitment of agenda.commitments.toReversed()) {
      for (const step of commitment.steps.toReversed()) {
        const lane = lanes.ofAction[step.index];
        const following = next.get(lane);
        const latest = Math.min(
          commitment.due,
          last - ledger.earliestTurn(step.index),
          following ? following.latest - this.beatsTaken(step) : last,
        );
        ledger.record(step.index, last - latest);
        next.set(lane, { step, commitment, isReady: ready.has(step), latest });
      }
    }
    return next;
  }

  /** Returns the agenda after a beat. The steps taken are removed, and a commitment whose action was done is met. */
  afterSteps(agenda: Agenda, next: ReadonlyMap<number, NextStep>, actions: readonly GroundAction[]): Agenda {
    const { link, idleActions } = this.refiner;
    const changed = new Map<Commitment, Commitment>();
    for (const action of actions) {
      const own = next.get(link.fine.lanes.ofAction[action.index]);
      if (own?.step === action && own.isReady) {
        const before = changed.get(own.commitment) ?? own.commitment;
        const steps = before.steps.filter((_, at) => at !== before.steps.indexOf(action));
        const event = before.event?.actions.includes(action) ? undefined : before.event;
        const isBegun = before.isBegun || (!before.demands && (steps.length === 0 || !idleActions.has(action)));
        changed.set(own.commitment, { ...before, steps, event, isBegun });
      } else if (!idleActions.has(action)) {
        const met = agenda.commitments.find(
          (each) => each.action && !each.isBegun && link.counterparts.of(each.action).includes(action),
        );
        if (met) changed.set(met, { ...met, steps: [], event: undefined, isBegun: true });
      }
    }
    return { coarse: agenda.coarse, commitments: agenda.commitments.map((each) => changed.get(each) ?? each) };
  }

  /** Returns the lanes of the agents that a commitment names or has steps for. */
  lanesOf({ action, steps }: Commitment): number[] {
    const { lanes } = this.refiner.link.fine;
    const named = (action?.terms ?? []).map((term) => lanes.laneOf(term)).filter((lane) => lane >= 0);
    return [...named, ...steps.map(({ index }) => lanes.ofAction[index])];
  }

  /** Lists the steps for each beat from `beat` on, with every step starting as early as it can. */
  private soonest({ commitments }: Agenda, { state, busyUntil }: LevelState, beat: number): GroundAction[][] {
    const { link, rules } = this.refiner;
    const plan = commitments.flatMap(({ steps }) => steps);
    if (plan.length === 0) return [];
    return synchronise(link.fine, plan, {
      start: state,
      guards: rules.prohibitionsByVariable,
      turnsTaken: (step) => this.beatsTaken(step),
      firstTurn: (lane) => Math.max(this.beats.from(busyUntil.get(link.fine.lanes.names[lane]) ?? 0) - beat, 0),
    });
  }

  private beatsTaken(step: GroundAction): number {
    return this.beats.during(this.refiner.rules.fineLife.durationOf(step));
  }
}
