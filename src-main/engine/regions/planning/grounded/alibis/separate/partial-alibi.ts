import { factWords, type GroundAction, type State } from '../../../../../task/task';
import type { LevelLink } from '../../hierarchy/grounded-project';
import { formulaHolds, type GroundFormula } from '../../level/formula';
import type { AlibiRules } from '../search/alibi-rules';
import { bindingIn, isInScope, type SearchScope } from '../search/alibi-search';

/**
 * An alibi that is being built: its plan so far, and one state for each of the two levels, which are changed in place.
 * A step costs time only for what its actions touch, however large the site is.
 */
export class PartialAlibi {
  readonly plan: GroundAction[] = [];
  readonly state: State;
  readonly coarse: State;
  /** The coarse variables that changed since the two levels last agreed. */
  readonly owed: number[] = [];
  /** The finer variables that the steps being tried have written, with their old words, so that they can be undone. */
  private readonly written: number[] = [];
  private readonly saved: number[] = [];
  private readonly isNarrowed: boolean;
  private readonly hasRules: boolean;
  /** Holds 1 for each action that names an absent agent. */
  private readonly barred: Uint8Array | undefined;

  constructor(
    private readonly link: LevelLink,
    private readonly rules: AlibiRules,
    start: State,
    coarseStart: State,
    readonly scope: SearchScope,
  ) {
    this.state = start.slice();
    this.coarse = coarseStart.slice();
    this.isNarrowed = Boolean(scope.banned?.size || scope.bystanders?.length);
    this.barred = scope.absent?.size ? link.fine.lanes.actionsNaming(scope.absent) : undefined;
    this.hasRules = link.fine.task.facts.length > link.fine.task.basicFactCount;
  }

  /**
   * Applies a coarse action to the coarse state. Facts are not derived, since a turn's actions do not read each
   * other's.
   */
  applyCoarse(action: GroundAction): void {
    const { table, ledger } = this.link.coarse;
    table.applyEffects(this.coarse, action.index);
    ledger.pushWrites(action.index, this.owed);
  }

  /**
   * Adds the steps to the plan if they can run, stay in scope and make the levels agree. Otherwise it changes nothing.
   */
  tryOut(steps: readonly GroundAction[], alsoHolds: GroundFormula = true): boolean {
    const { state, written, saved, link } = this;
    written.length = 0;
    saved.length = 0;
    let fits = true;
    for (let at = 0; fits && at < steps.length; at++) fits = this.run(steps[at]);
    if (
      fits &&
      link.projector.agreesAfter(state, this.coarse, written, this.owed) &&
      formulaHolds(link.fine, state, alsoHolds)
    ) {
      for (let at = 0; at < steps.length; at++) this.plan.push(steps[at]);
      this.owed.length = 0;
      return true;
    }
    for (let at = saved.length - 2; at >= 0; at -= 2) state[saved[at]] = saved[at + 1];
    if (this.hasRules) link.fine.derivation.update(state, written);
    return false;
  }

  /** Runs as many of the steps as it can, without regard to the coarse state, and returns whether all of them ran. */
  follow(steps: readonly GroundAction[]): boolean {
    return steps.every((step) => this.run(step));
  }

  /** Appends a plan that a search of the whole level found. */
  adopt(steps: readonly GroundAction[], end: State): void {
    for (const step of steps) this.plan.push(step);
    this.state.set(end);
    this.owed.length = 0;
  }

  private run(step: GroundAction): boolean {
    const { state, written, saved, scope } = this;
    const { fine } = this.link;
    const { index } = step;
    if (!fine.table.isApplicable(state, index)) return false;
    if (this.barred?.[index] || (this.isNarrowed && !isInScope(step, scope))) return false;
    const first = written.length;
    const facts = fine.task.facts.length;
    fine.ledger.pushWrites(index, written);
    for (let at = first; at < written.length; at++) {
      const word = written[at] < facts ? written[at] >> 5 : factWords(fine.task) + 2 * (written[at] - facts);
      saved.push(word, state[word]);
      if (written[at] >= facts) saved.push(word + 1, state[word + 1]);
    }
    fine.table.applyEffects(state, index);
    if (this.hasRules) fine.derivation.update(state, written.slice(first));
    return scope.prohibitions.length === 0 || !this.breaksProhibition(written.slice(first));
  }

  private breaksProhibition(variables: number[]): boolean {
    const concerned = variables.flatMap((variable) => this.rules.prohibitionsReading(variable));
    return bindingIn(this.scope, concerned).some(({ formula }) => formulaHolds(this.link.fine, this.state, formula));
  }
}
