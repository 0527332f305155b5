import type { Refiner } from '../../../regions/planning/grounded/alibis/refiner/refiner';
import { isInScope, type SearchScope } from '../../../regions/planning/grounded/alibis/search/alibi-search';
import { membersOf } from '../../../regions/planning/grounded/level/joint-action';
import { SuccessorGenerator } from '../../../task/successors';
import type { GroundAction, State } from '../../../task/task';
import { applyInPlace, isApplicable } from '../../../task/transition';
import { Agreement } from './agreement';
import type { CheckProgress } from './check';
import { alibiOf, scopeOf } from './question';
import type { UnreadFacts } from './unread';

const MAX_KNOWN_ALIBIS = 512;
const UNRESTRICTED: SearchScope = { prohibitions: [] };

/**
 * Finds out whether every coarse action has an alibi from a finer state. Most states need no search, since an
 * alibi that was found for the action in another state is replayed and checked first.
 */
export class AlibiChecker {
  /** The coarse actions, followed by the joint ones. */
  private readonly actions: GroundAction[];
  /** The known alibis of each of those actions. One that works moves toward the front. */
  private readonly known: GroundAction[][][];
  private readonly successors: SuccessorGenerator;
  private readonly agreement: Agreement;
  private readonly applicable: Int32Array;
  private readonly after: State;
  private readonly end: State;
  private scope = UNRESTRICTED;

  /** With `unread`, it is given states without those facts, and an alibi must work whatever they are. */
  constructor(
    private readonly refiner: Refiner,
    private readonly progress: CheckProgress,
    private readonly unread?: UnreadFacts,
  ) {
    const { coarse, fine } = refiner.link;
    this.actions = [...coarse.task.actions, ...progress.joint];
    this.known = this.actions.map(() => []);
    this.successors = new SuccessorGenerator(coarse.task, progress.open);
    this.agreement = new Agreement(refiner.link, refiner.project.settings.allowExtra);
    this.applicable = new Int32Array(this.actions.length);
    this.after = new Int32Array(coarse.task.words);
    this.end = new Int32Array(fine.task.words);
  }

  /** A coarse action that has no alibi, or with `unread`, for which none was found that always works. */
  actionWithoutAlibi(state: State, isOpen?: (action: GroundAction) => boolean): GroundAction | undefined {
    const { coarse, projector } = this.refiner.link;
    const before = projector.project(state);
    const { actions } = this;
    let count = this.successors.applicable(before, this.applicable);
    for (let index = coarse.task.actions.length; index < actions.length; index++)
      if (isApplicable(coarse.task, before, actions[index])) this.applicable[count++] = index;
    for (let i = 0; i < count; i++) {
      const index = this.applicable[i];
      if (isOpen && !membersOf(actions[index]).every(isOpen)) continue;
      this.aim(state, before, actions[index]);
      if (!this.replaysKnown(state, this.known[index]) && !this.learns(state, index)) return actions[index];
    }
    return undefined;
  }

  private aim(state: State, before: State, action: GroundAction): void {
    const { after, refiner } = this;
    for (let word = 0; word < after.length; word++) after[word] = before[word];
    applyInPlace(refiner.link.coarse.task, after, action);
    this.agreement.aim(state, before, after);
    const isRestricted = refiner.rules.prohibitions.length + refiner.project.settings.controlled.length > 0;
    this.scope = isRestricted ? scopeOf(refiner, state, { actions: membersOf(action), before, after }) : UNRESTRICTED;
  }

  private replaysKnown(state: State, alibis: GroundAction[][]): boolean {
    for (let i = 0; i < alibis.length; i++) {
      const alibi = alibis[i];
      if (!this.replays(state, alibi)) continue;
      alibis[i] = alibis[i >> 1];
      alibis[i >> 1] = alibi;
      return true;
    }
    return false;
  }

  private replays(state: State, alibi: readonly GroundAction[]): boolean {
    const { end, scope, refiner } = this;
    const { prohibitions } = scope;
    const { task } = refiner.link.fine;
    if (alibi.length > 0 && !isApplicable(task, state, alibi[0])) return false;
    if (scope !== UNRESTRICTED && !alibi.every((step) => isInScope(step, scope))) return false;
    for (let word = 0; word < end.length; word++) end[word] = state[word];
    for (let step = 0; step < alibi.length; step++) {
      if (step > 0 && !isApplicable(task, end, alibi[step])) return false;
      applyInPlace(task, end, alibi[step]);
      if (prohibitions.length > 0 && refiner.search.breaksProhibition(end, prohibitions)) return false;
    }
    return this.agreement.accepts(end);
  }

  /** Each unread fact fares alone, so an alibi that works with all of them false and all true works always. */
  private learns(state: State, index: number): boolean {
    const { refiner, progress, unread } = this;
    if (progress.unsettled.has(index)) return true;
    const action = this.actions[index];
    const starts = unread ? [state, unread.withFactsTrue(state)] : [state];
    const worksFrom = (start: State, alibi: GroundAction[]): boolean => {
      this.aim(start, refiner.link.projector.project(start), action);
      return this.replays(start, alibi);
    };
    for (const start of starts) {
      progress.searches++;
      const alibi = alibiOf(refiner, start, action, progress.limits.effort);
      if (alibi === 'impossible') return false;
      if (alibi === 'undecided') progress.unsettled.add(index);
      else if (!starts.every((other) => other === start || worksFrom(other, alibi))) continue;
      else this.known[index].splice(MAX_KNOWN_ALIBIS - 1, 1, alibi);
      return true;
    }
    return false;
  }
}
