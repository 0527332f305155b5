import { throwIfStopped } from '../../../../../base/job';
import type { Paced } from '../../../../../base/paced';
import { Random } from '../../../../../base/random';
import type { GroundAction, State } from '../../../../../task/task';
import type { GroundTurn, TurnDraft } from '../../history/history';
import type { LevelState } from '../../history/level-state';
import { formulaHolds } from '../../level/formula';
import type { RefinementQueue } from '../passes/pass';
import type { ScheduledAlibi } from '../passes/plan-scheduler';
import { Beats } from '../refiner/beats';
import type { Refiner } from '../refiner/refiner';
import type { SearchScope } from '../search/alibi-search';
import type { Claim } from '../search/leg';
import {
  type Agenda,
  AgendaPlanner,
  agendaOf,
  type Commitment,
  isMet,
  mayBePutOff,
  type ReplannedAgenda,
  withPutOff,
} from './agenda';
import { FreeChoice } from './free-choice';
import { ReportedChanges } from './reported-changes';

/** The share of the usual search limit for planning a commitment again. If that fails, the agent keeps its old plan. */
const RENEWAL_EFFORT = 0.1;
/** How often a beat is retried with fewer of the freely chosen actions, before all of them are dropped. */
const MOST_VETOES = 4;

/** The options of one attempt at living a turn. Agents are given by their lanes. */
export interface LivingOptions {
  /** If false, every agent counts as both `prompt` and `still`. */
  isFree: boolean;
  /** These agents meet their commitments as soon as they can. */
  prompt: ReadonlySet<number>;
  /** These agents do nothing except meet their commitments. */
  still: ReadonlySet<number>;
  /** The conditions on arrival ask nothing of these agents. */
  excused: readonly string[];
  /** If true, the rules that the coarser level reported fire only at the end of the turn. */
  rulesWait?: boolean;
  /**
   * Steps for the whole turn, used in place of a plan for each coarse action. They may have to wait for one another.
   */
  plan?: readonly GroundAction[];
  /** The number of the attempt. Each attempt draws different random numbers. */
  round: number;
}

/**
 * The result of living a turn. It is either an alibi, which `covers` the turn and perhaps the rules after it, or the
 * lanes that missed their commitments. In that case `cause` says whether a commitment had no plan, the time was too
 * short from the start, or something went wrong on the way.
 */
export type LivingResult =
  (ScheduledAlibi & { covers: number }) | { missed: number[]; cause: 'plan' | 'time' | 'upset' };

/** The state of a lived turn between two beats. */
interface Moment {
  levelState: LevelState;
  agenda: Agenda;
  reported: ReportedChanges;
  /** The entries that the latest beat added. */
  turns: TurnDraft[];
  /** True if the agenda's steps are known to work from here, in time and without waiting. */
  isSound: boolean;
}

/**
 * Makes a *lived* alibi, by simulating the finer level forwards through one coarse turn, one beat (finer turn) at a
 * time. The agents choose as they normally do at that level, among idle actions and the steps of their commitments.
 * There is always a plan for the remaining commitments. Its steps are forced when they fall due, and a free choice that
 * would break the plan is not made.
 */
export class LivedTurn {
  private readonly entry: GroundTurn;
  private readonly claim: Claim;
  private readonly beats: Beats;
  private readonly planner: AgendaPlanner;
  private readonly choice: FreeChoice;
  private readonly random: Random;
  private readonly told: ReadonlySet<GroundAction>;

  constructor(
    private readonly refiner: Refiner,
    private readonly queue: RefinementQueue,
    private readonly index: number,
    private readonly scope: SearchScope,
    private readonly options: LivingOptions,
  ) {
    const { fine, counterparts } = refiner.link;
    this.entry = queue.entries[index];
    const claim = queue.claims[index];
    const alsoHolds = options.excused.length > 0 ? claim.excusing?.(options.excused) : undefined;
    this.claim = alsoHolds === undefined ? claim : { ...claim, alsoHolds };
    this.beats = new Beats(this.entry.start, this.entry.end, fine.level.turnSeconds);
    this.planner = new AgendaPlanner(refiner, this.beats, scope);
    this.random = new Random(queue.seed, fine.number, Math.round(1000 * this.entry.start), options.round);
    this.choice = new FreeChoice(refiner, this.planner, scope, this.random);
    this.told = new Set((this.entry.told ?? []).flatMap((action) => counterparts.of(action)));
  }

  *live(levelState: LevelState): Paced<LivingResult> {
    const { entry, beats, options } = this;
    const reported = ReportedChanges.after(this.queue.entries, this.index);
    const begin: Moment = { levelState, agenda: this.firstAgenda(), reported, turns: [], isSound: false };
    let moment = this.after(begin, [], entry.start, Math.min(beats.startOf(0), entry.end));
    let renewal = yield* this.renewed(moment, 0, 1);
    // An action may have a plan only after another one is done, for instance because it would set off a rule.
    while ('unmet' in renewal && !renewal.isLate && renewal.unmet.some(mayBePutOff)) {
      const [{ action }] = renewal.unmet;
      const due = Math.max(...moment.agenda.commitments.flatMap((each) => (each.action ? each.due : [])));
      moment = { ...moment, agenda: withPutOff(moment.agenda, (each) => each.action === action, due) };
      renewal = yield* this.renewed(moment, 0, 1);
    }
    if ('agenda' in renewal) moment = { ...moment, agenda: renewal.agenda, isSound: true };
    else if (renewal.isLate) return this.missed(renewal.unmet, 'time');
    else if (!options.plan) return this.missed(renewal.unmet, 'plan');
    const turns = [...moment.turns];
    for (let beat = 0; beat < beats.count; beat++) {
      throwIfStopped(this.refiner.job);
      moment = yield* this.liveBeat(moment, beat);
      turns.push(...moment.turns);
    }
    moment = this.after(moment, [], Math.min(beats.startOf(beats.count), entry.end), entry.end);
    turns.push(...moment.turns);
    const unmet = moment.agenda.commitments.filter(({ steps }) => steps.length > 0);
    if (unmet.length > 0 || !this.agreesAtEnd(moment, moment.levelState.state)) return this.missed(unmet, 'upset');
    return this.finished({ turns, levelState: moment.levelState, overrun: 0 }, moment.reported);
  }

  /** Gives each commitment a random due beat within the turn. Its agent may still get to it sooner. */
  private firstAgenda(): Agenda {
    const { claim, beats, options, random } = this;
    const { lanes } = this.refiner.link.fine;
    const isPrompt = (action: GroundAction): boolean =>
      !this.options.isFree || action.terms.some((term) => options.prompt.has(lanes.laneOf(term)));
    const draw = (actions: readonly GroundAction[]): number => {
      const beat = random.below(beats.count);
      return actions.some(isPrompt) ? 0 : beat;
    };
    if (!options.plan) return agendaOf(claim, (action) => (action ? draw([action]) : beats.count - 1));
    return { coarse: claim.before, commitments: [{ steps: options.plan, due: draw(options.plan) }] };
  }

  private *liveBeat(moment: Moment, beat: number): Paced<Moment> {
    const { table } = this.refiner.link.fine;
    const [start, end] = [this.beats.startOf(beat), this.beats.startOf(beat + 1)];
    const state = this.refiner.rules.fineLife.atTime(moment.levelState.state, start);
    const next = this.planner.nextSteps(moment.agenda, moment.levelState, beat);
    const urgent = [...next].filter(([, { latest }]) => latest <= beat || !moment.isSound);
    const forced = urgent.flatMap(([, { step, isReady }]) =>
      isReady && table.isApplicable(state, step.index) ? step : [],
    );
    const resting = [...urgent.map(([lane]) => lane), ...this.options.still];
    const choice = this.options.isFree ? this.choice.choose(moment, state, start, next, forced, resting) : [];
    const taking = (chosen: readonly GroundAction[]): Moment => {
      const actions = this.refiner.link.fine.inAgentOrder([...forced, ...chosen]);
      return this.after(
        { ...moment, agenda: this.planner.afterSteps(moment.agenda, next, actions) },
        actions,
        start,
        end,
      );
    };
    let chosen = choice;
    for (let vetoes = 0; moment.isSound; vetoes++) {
      const trial = taking(chosen);
      const renewal = yield* this.renewed(trial, beat + 1, RENEWAL_EFFORT);
      if ('agenda' in renewal) return { ...trial, agenda: renewal.agenda, isSound: true };
      if (chosen.length === 0) break;
      chosen = vetoes < MOST_VETOES ? this.choice.vetoed(chosen, renewal.unmet, moment.agenda) : [];
    }
    const putOff = moment.isSound && forced.length > 0 && (yield* this.puttingOff(moment, beat, forced));
    if (putOff) return yield* this.liveBeat(putOff, beat);
    const idleActions = choice.filter((action) => this.refiner.idleActions.has(action));
    const last = taking(this.choice.clearOf(idleActions, moment.agenda.commitments));
    const renewal = yield* this.renewed(last, beat + 1, RENEWAL_EFFORT);
    return 'agenda' in renewal ? { ...last, agenda: renewal.agenda, isSound: true } : { ...last, isSound: false };
  }

  /**
   * Postpones the actions that are due now to the end of the turn. This helps where they would set off a rule too soon.
   */
  private *puttingOff(moment: Moment, beat: number, forced: readonly GroundAction[]): Paced<Moment | undefined> {
    const isDueNow = (each: Commitment): boolean =>
      mayBePutOff(each) && each.steps.length === 1 && forced.includes(each.steps[0]);
    if (!moment.agenda.commitments.some(isDueNow)) return undefined;
    const agenda = withPutOff(moment.agenda, isDueNow, this.beats.count - 1);
    const renewal = yield* this.renewed({ ...moment, agenda }, beat, RENEWAL_EFFORT);
    return 'agenda' in renewal ? { ...moment, agenda: renewal.agenda } : undefined;
  }

  /** Returns the moment after a finer turn, and after the rules and fades that follow it. */
  private after(moment: Moment, actions: readonly GroundAction[], start: number, end: number): Moment {
    if (end <= start) return { ...moment, turns: [] };
    const told = this.told.size > 0 ? actions.filter((action) => this.told.has(action)) : [];
    const firesNow = end < this.entry.end && !this.options.rulesWait;
    const { turns, levelState, happenings } = this.queue.scheduler.scheduleBeat(
      moment.levelState,
      { start, end, actions, told },
      (rule) => (moment.reported.has(rule) ? (firesNow ? 'now' : 'later') : 'unreported'),
    );
    const reported = moment.reported.without(happenings);
    const after = { ...moment, levelState, turns, reported };
    if (reported === moment.reported) return after;
    // The remaining commitments must now be met on top of what the rule did.
    const coarse = this.refiner.link.projector.project(levelState.state, moment.agenda.coarse);
    return { ...after, agenda: { coarse, commitments: moment.agenda.commitments.filter((each) => !isMet(each)) } };
  }

  /**
   * Plans the moment's agenda again from the start of a beat, and checks that it still leads to the coarse turn's
   * outcome.
   */
  private *renewed(moment: Moment, beat: number, effort: number): Paced<ReplannedAgenda> {
    const { pacer, search } = this.refiner;
    const { agenda, levelState, turns } = moment;
    if (turns.some(({ change, after }) => !change && search.breaksProhibition(after, this.scope.prohibitions)))
      return { unmet: [], isLate: false };
    if (agenda.commitments.length === 0) return yield* pacer.step(() => ({ agenda, end: levelState.state }));
    const renewal = yield* pacer.step(() => this.planner.renew(agenda, levelState, beat, effort));
    return 'unmet' in renewal || this.agreesAtEnd(moment, renewal.end) ? renewal : { unmet: [], isLate: false };
  }

  private agreesAtEnd({ reported }: Moment, state: State): boolean {
    const { link, rules } = this.refiner;
    if (!formulaHolds(link.fine, state, this.claim.alsoHolds)) return false;
    if (!reported.hasFiredEarly) return link.projector.disagreements(state, this.claim.after).length === 0;
    const atEnd = rules.fineLife.atTime(state, this.entry.end);
    const changed = reported.atEnd(rules.fineLife, atEnd).at(-1)?.after ?? atEnd;
    return link.projector.disagreements(changed, reported.entries[reported.entries.length - 1].after).length === 0;
  }

  private finished(scheduled: ScheduledAlibi, reported: ReportedChanges): LivingResult {
    const { scheduler } = this.queue;
    const { end } = this.entry;
    const isBroken = (turn: TurnDraft): boolean =>
      !turn.change &&
      turn.actions.length > 0 &&
      this.refiner.search.breaksProhibition(turn.after, this.scope.prohibitions);
    if (scheduled.turns.some(isBroken)) return { missed: [], cause: 'upset' };
    if (!reported.hasFiredEarly) return { ...scheduled, covers: 1 };
    const { fineLife } = this.refiner.rules;
    for (const { change } of reported.atEnd(fineLife, fineLife.atTime(scheduled.levelState.state, end)))
      scheduler.scheduleChange(scheduled, change, end);
    return { ...scheduled, covers: 1 + reported.entries.length };
  }

  private missed(unmet: readonly Commitment[], cause: 'plan' | 'time' | 'upset'): LivingResult {
    return { missed: [...new Set(unmet.flatMap((each) => this.planner.lanesOf(each)))], cause };
  }
}
