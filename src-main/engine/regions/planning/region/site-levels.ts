import type { LevelSwitch } from '../../region';
import { failureView } from '../inspection/turn-views';
import type { SiteSimulation } from '../site/site-simulation';
import type { SiteCosts } from './site-costs';
import type { SiteEvents } from './site-events';
import type { SiteFocusing } from './site-focusing';
import type { TurnUnderWay } from './turn-under-way';

/** Changes the level of a site when the world asks. A rise needs an alibi for each coarse turn that has none yet. */
export class SiteLevels implements LevelSwitch {
  /** The message of the first rise that found no alibi. It stays when the failure itself is cleared. */
  firstFailure: string | undefined;

  constructor(
    private readonly simulation: SiteSimulation,
    private readonly turn: TurnUnderWay,
    private readonly events: SiteEvents,
    private readonly costs: SiteCosts,
    readonly focusing: SiteFocusing,
  ) {}

  get level(): number {
    return this.simulation.level;
  }

  get hasFailed(): boolean {
    return this.simulation.failure !== undefined;
  }

  get owesAlibis(): boolean {
    return this.simulation.owesAlibis;
  }

  get isSteered(): boolean {
    return this.simulation.control.isInUse;
  }

  get isHeldUp(): boolean {
    return this.simulation.isHeldUp;
  }

  findOwedAlibis(isTimeUp: () => boolean): boolean {
    return this.simulation.findOwedAlibis(isTimeUp);
  }

  get mayRetry(): boolean {
    return this.stepCount >= this.simulation.drift.retryAtTurn;
  }

  get stepCount(): number {
    return this.simulation.history.turnCount;
  }

  get agentCount(): number {
    return this.simulation.agentsAt(this.level).length;
  }

  costOf(level: number): number {
    return this.costs.costOf(level);
  }

  /** Asking for the level that runs clears a failure. An edited turn gives way to another level, unless it was told. */
  isReadyFor(level: number): boolean {
    if (level === this.level) return this.hasFailed && !this.turn.isEdited;
    return (level < this.level || this.mayRetry) && !this.turn.hasToldActions;
  }

  /** A turn that a game has edited is not cut, but runs again at the new level, where the game sees each turn. */
  cutStep(time: number): boolean {
    if (this.turn.isEdited) return false;
    this.turn.dropPreview();
    return this.simulation.cutTurn(time) !== undefined;
  }

  setLevel(level: number): void {
    this.turn.withdraw();
    this.events.aroundLevelChange(level, () => this.simulation.setLevel(level));
    this.events.notices();
    const { failure } = this.simulation;
    if (failure) this.firstFailure ??= failureView(this.simulation, failure).message;
  }

  prepare(level: number, isTimeUp: () => boolean): boolean {
    return this.simulation.prepare(level, isTimeUp);
  }

  thinkAhead(mustStop: (waiting: number) => boolean): boolean {
    return this.costs.timed(() => this.simulation.thinkAhead(mustStop));
  }

  allowRetry(): void {
    this.turn.willChange();
    this.simulation.allowRetry();
  }

  noteObservability(observability: number): void {
    this.simulation.noteObservability(observability);
  }
}
