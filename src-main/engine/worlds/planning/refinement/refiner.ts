import type { Job } from '../../../jobs/job';
import type { Project } from '../../../project/project';
import type { GroundAction, State } from '../../../task/task';
import type { Contradiction, RefinementFailure } from '../../views';
import type { LevelLink } from '../ground-world';
import { AlibiRules } from './alibi-rules';
import { AlibiSearch, type NoRoute, type Scope } from './alibi-search';
import { anchoredState } from './anchor';
import { ANYWHERE, type Claim, type Leg, type Route } from './leg';
import { nearestAlibi } from './near-alibi';
import { obstaclesTo } from './obstacles';
import { TurnExplainer } from './turn-explainer';

/** Shares of the state limit: for a quick proof that nothing can work, and for each of many tries. */
const PROOF_EFFORT = 0.005;
const TRIAL_EFFORT = 0.05;
/** Tries that may end undecided before the widest one gets the full limit. */
const PATIENCE = 3;

/** The alibi of the claims from `first` to `last`. */
export interface Explanation {
  first: number;
  last: number;
  start: State;
  /** Each plan ends with the claim `through`, whose effect follows it. */
  pieces: { through: number; plan: GroundAction[] }[];
  end: State;
  contradictions: Contradiction[];
  anchored?: boolean;
}

export interface Refinement {
  /** In order, from the first claim up to the one that failed. */
  explanations: Explanation[];
  failure?: { claim: number } & Pick<RefinementFailure, 'proved' | 'obstacles'>;
}

/** The parts of refinement that last from one queue to the next. */
export class Refiner {
  readonly rules: AlibiRules;
  readonly search: AlibiSearch;
  readonly explainer: TurnExplainer;

  constructor(
    readonly link: LevelLink,
    readonly project: Project,
    readonly job: Job,
  ) {
    this.rules = new AlibiRules(link, project);
    this.search = new AlibiSearch(link.fine, this.rules, project.settings.refinement, job);
    this.explainer = new TurnExplainer(link, this.rules, this.search);
  }

  /** Explains claims, oldest first, from the finer level's last state. It changes nothing. */
  refine(start: State, claims: readonly Claim[], options: RefineOptions = {}): Refinement {
    return new Ladder(this, start, claims, options).climb();
  }
}

export interface RefineOptions {
  /** By claim, finer actions that its alibi must do without. */
  banned?: ReadonlyMap<number, ReadonlySet<GroundAction>>;
  mayAnchor?: boolean;
}

type Span = [first: number, last: number];

/** One pass over a queue. Where a turn has no alibi, it tries ever dearer ways out. */
class Ladder {
  private readonly done: Explanation[] = [];
  /** The pairs of an earlier and a failing claim for which the earlier was already redone. */
  private readonly redone = new Set<string>();
  private undecided = 0;

  constructor(
    private readonly refiner: Refiner,
    private readonly start: State,
    private readonly claims: readonly Claim[],
    private readonly options: RefineOptions,
  ) {}

  climb(): Refinement {
    const { explainer, job, link } = this.refiner;
    for (let next = 0; next < this.claims.length; next = this.done[this.done.length - 1].last + 1) {
      job.report({ label: `Finding alibis at level ${link.fine.number}`, fraction: next / this.claims.length });
      const state = this.stateAfter(this.done.length);
      const scope = this.scope(state, [next, next]);
      const route = explainer.explain(state, this.claims[next], scope);
      if (typeof route !== 'string') {
        this.done.push(this.single(next, state, route));
        continue;
      }
      this.undecided = route === 'undecided' ? 1 : 0;
      if (this.near(next) || this.undo(next) || this.merge(next) || this.anchor(next)) continue;
      const obstacles = obstaclesTo(this.refiner, state, this.claims[next], scope);
      return { explanations: this.done, failure: { claim: next, proved: this.undecided === 0, obstacles } };
    }
    return { explanations: this.done };
  }

  private near(failing: number): boolean {
    const { link, explainer, search, project } = this.refiner;
    const { accuracy } = project.settings.refinement;
    if (accuracy >= 1) return false;
    const claim = this.claims[failing];
    const state = this.stateAfter(this.done.length);
    const route = nearestAlibi(link, explainer, search, state, claim, this.scope(state, [failing, failing]));
    if (!route) return false;
    const contradictions = link.projector.contradictions(route.end, claim.after);
    if (link.projector.accuracy(contradictions, claim.after) < accuracy) return false;
    this.done.push({ ...this.single(failing, state, route), contradictions });
    return true;
  }

  /** Finds other alibis for earlier turns, one of which may have spent what this turn needs. */
  private undo(failing: number): boolean {
    const floor = this.undoFloor();
    if (floor === this.done.length || this.isHopeless(floor, failing)) return false;
    if (this.redoCulprit(floor, failing)) return true;
    for (const back of widening(this.done.length - floor).slice(1)) {
      const from = this.done.length - back;
      const spans = [
        ...this.done.slice(from).map(({ first, last }): Span => [first, last]),
        [failing, failing] as Span,
      ];
      const found = this.findSpans(from, spans, TRIAL_EFFORT);
      if (typeof found !== 'string') return this.replaceFrom(from, found);
      if (found === 'undecided') break;
    }
    return false;
  }

  /** Redoes the last alibi before which the failing turn was still within reach, and leaves the later ones to be found again. */
  private redoCulprit(floor: number, failing: number): boolean {
    let [hopeful, hopeless] = [floor, this.done.length];
    if (!this.isHopeless(hopeless, failing)) return false;
    while (hopeless - hopeful > 1) {
      const middle = (hopeful + hopeless) >> 1;
      if (this.isHopeless(middle, failing)) hopeless = middle;
      else hopeful = middle;
    }
    const { first, last } = this.done[hopeful];
    const pair = `${first} ${failing}`;
    if (this.redone.has(pair)) return false;
    this.redone.add(pair);
    const found = this.findSpans(
      hopeful,
      [
        [first, last],
        [last + 1, failing],
      ],
      TRIAL_EFFORT,
    );
    return typeof found !== 'string' && this.replaceFrom(hopeful, found.slice(0, 1));
  }

  /** Explains the failing turn together with as few of its neighbours as it can. */
  private merge(failing: number): boolean {
    const floor = this.undoFloor();
    const windows = widening(this.claims.length - 1 - failing)
      .filter((ahead) => !this.claims[failing + ahead].instant && !this.isHopeless(floor, failing + ahead))
      .flatMap((ahead) => widening(this.done.length - floor).map((back) => ({ back, ahead })))
      .filter(({ back, ahead }) => back + ahead > 0)
      .sort((first, second) => first.back + first.ahead - (second.back + second.ahead));
    for (const [index, { back, ahead }] of windows.entries()) {
      const isWidest = index === windows.length - 1;
      if (this.undecided > PATIENCE && !isWidest) continue;
      const from = this.done.length - back;
      const span: Span = [this.done.at(from)?.first ?? failing, failing + ahead];
      const found = this.findSpans(from, [span], isWidest ? 1 : TRIAL_EFFORT);
      if (typeof found !== 'string') return this.replaceFrom(from, found);
    }
    return false;
  }

  private anchor(failing: number): boolean {
    if (!this.options.mayAnchor) return false;
    const state = this.stateAfter(this.done.length);
    const end = anchoredState(this.refiner.link, state, this.claims[failing], this.refiner.job);
    if (end) this.done.push({ ...this.single(failing, state, { plans: [[]], end }), anchored: true });
    return end !== undefined;
  }

  /** Alibis from here on may be undone: a near one or an anchor was a last resort already. */
  private undoFloor(): number {
    return this.done.findLastIndex(({ anchored, contradictions }) => anchored || contradictions.length > 0) + 1;
  }

  /** Whether a quick search proves that no alibi can lead from the first `kept` explanations to the claim. */
  private isHopeless(kept: number, claim: number): boolean {
    const state = this.stateAfter(kept);
    const span: Span = [kept === 0 ? 0 : this.done[kept - 1].last + 1, claim];
    const legs = this.legsOf(span).map(({ leg }) => leg);
    return this.refiner.search.find(state, legs, { ...this.scope(state, span), effort: PROOF_EFFORT }) === 'impossible';
  }

  /** One search for an alibi of each span, following the first `kept` explanations. */
  private findSpans(kept: number, spans: Span[], effort: number): Explanation[] | NoRoute {
    let state = this.stateAfter(kept);
    const legsBySpan = spans.map((span) => this.legsOf(span));
    const scope = { ...this.scope(state, [spans[0][0], spans[spans.length - 1][1]]), effort };
    const route = this.refiner.search.find(
      state,
      legsBySpan.flat().map(({ leg }) => leg),
      scope,
    );
    if (route === 'undecided') this.undecided++;
    if (typeof route === 'string') return route;
    const plans = [...route.plans];
    return spans.map(([first, last], index) => {
      const start = state;
      const pieces = legsBySpan[index].map(({ through, leg }) => {
        const plan = plans.shift() ?? [];
        state = this.refiner.link.fine.after(state, plan, leg.effect);
        return { through, plan };
      });
      return { first, last, start, pieces, end: state, contradictions: [] };
    });
  }

  /** Only a span's last claim must be agreed with, but no event, effect or condition on the way is merged away. */
  private legsOf([first, last]: Span): { through: number; leg: Leg }[] {
    const { explainer } = this.refiner;
    const legs: { through: number; leg: Leg }[] = [];
    for (let through = first; through < last; through++) {
      const claim = this.claims[through];
      const isBinding = claim.events.length > 0 || claim.effect || claim.instant || claim.alsoHolds !== true;
      if (!isBinding && !this.claims[through + 1].instant) continue;
      legs.push({ through, leg: { ...claim, target: explainer.alsoHolding(ANYWHERE, claim) } });
    }
    return [...legs, { through: last, leg: explainer.legOf(this.claims[last]) }];
  }

  private scope(state: State, [first, last]: Span): Scope {
    const coarseStates = this.claims.slice(first, last + 1).map(({ after }) => after);
    const bans = [...(this.options.banned ?? [])].filter(([claim]) => claim >= first && claim <= last);
    return {
      taboos: this.refiner.rules.taboosFrom(state, coarseStates),
      banned: new Set(bans.flatMap(([, actions]) => [...actions])),
    };
  }

  private single(claim: number, start: State, { plans, end }: Route): Explanation {
    return { first: claim, last: claim, start, pieces: [{ through: claim, plan: plans[0] }], end, contradictions: [] };
  }

  private stateAfter(explanations: number): State {
    return explanations === 0 ? this.start : this.done[explanations - 1].end;
  }

  private replaceFrom(from: number, explanations: Explanation[]): true {
    this.done.splice(from, this.done.length, ...explanations);
    return true;
  }
}

/** 0, 1, … 8, then doubling, up to and with `most`. */
function widening(most: number): number[] {
  const sizes: number[] = [];
  for (let size = 0; size < most; size = size < 8 ? size + 1 : size * 2) sizes.push(size);
  return [...sizes, most];
}
