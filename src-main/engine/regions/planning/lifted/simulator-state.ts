import { type Call, type Condition, callFromText, callText, type TypedName } from '../../../pddl/model';
import { type ClockSettings, isClockFunction } from '../../../project/clock';
import type { LevelCondition } from '../../../project/project';
import type { Snapshot } from '../../../project/snapshot';
import { type CallFilter, changesBetween, type SiteState } from '../site/site-state';
import type { StateChange } from '../site/views';
import type { HistoryPoint } from './model/entries';
import type { Simulator } from './simulator';

/**
 * The finest state at a point of a simulator's run. The errand level has the same predicates, so it shows the same
 * state.
 */
export class SimulatorState implements SiteState {
  private known: ReadonlyMap<string, number | true> | undefined;

  /** Without a point, it shows the present. */
  constructor(
    private readonly simulator: Simulator,
    private readonly point: HistoryPoint | undefined,
    readonly level: number,
    private readonly clock: ClockSettings,
  ) {}

  get absent(): ReadonlySet<string> {
    return this.state.absent;
  }

  snapshot(): Snapshot {
    return { ...this.state.snapshot(), level: this.level };
  }

  changing(): ReadonlyMap<string, number | true> {
    this.known ??= this.state.changing();
    return this.known;
  }

  has(fact: Call): boolean {
    return this.changingValue(fact, false) === true;
  }

  value(fluent: Call): number {
    const value = this.changingValue(fluent, true);
    return typeof value === 'number' ? value : Number.NaN;
  }

  holds({ condition }: LevelCondition): boolean {
    return this.state.holds(condition);
  }

  bindings(variables: readonly TypedName[], condition: Condition): string[][] {
    return this.state.bindings(variables, condition);
  }

  applicable(filter?: CallFilter): { calls: Call[]; total: number } {
    const { acts, total } = this.state.applicable(filter);
    return { calls: acts.map(({ call }) => call), total };
  }

  changesTo(later: SiteState): StateChange[] {
    return changesBetween(this.changing(), later.changing()).filter(
      ({ kind, text }) => kind !== 'number' || !isClockFunction(callFromText(text).name, this.clock),
    );
  }

  private changingValue(call: Call, isNumber: boolean): number | true | undefined {
    const { known, point, simulator } = this;
    const { universe, vocabulary } = simulator.parts.model;
    const layout = vocabulary.find(call.name, isNumber);
    if (known || !layout || vocabulary.isDerived(layout)) return this.changing().get(callText(call));
    const terms = call.terms.map((term) => universe.numberOf(term));
    return (point ? this.state : simulator.presentFor([{ layout, terms }])).changingValue(layout, terms);
  }

  /** A simulator has only one state object, which it moves to the point that was last asked for. */
  private get state(): ReturnType<Simulator['stateAt']> {
    return this.simulator.stateAt(this.point);
  }
}
