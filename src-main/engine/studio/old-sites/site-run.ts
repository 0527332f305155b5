import type { SiteDefinition } from '../../project/project';
import type { ProjectSettings } from '../../project/settings/schema';
import type { CostMeter } from '../../regions/planning/site/cost-meter';
import type { SiteSimulation } from '../../regions/planning/site/site-simulation';
import type { SensorReading } from '../../regions/planning/site/views';
import { levelFor, observe, UNSEEN } from '../../world/detail/observability';

/** Below this, what the observer saw is forgotten. */
const FAINT = 0.005;

/** One site of a running world: its own history, and what the observer makes of it. */
export class SiteRun {
  /** As the designer or the game set it. */
  importance: number;
  /** What seeing the site lately adds to that. */
  recentImportance = 0;
  /** How well the observer saw it, and when. It halves with each `memorySeconds` since. */
  memory = { strength: 0, time: 0 };
  reading: SensorReading = UNSEEN;
  /** The level that it is held at, short of the one called for, by the budget or by alibis that are not ready. */
  ceiling: number | undefined;
  /** The level that it waits for alibis to rise to, and how many of its turns have outdated work on them. */
  awaited: { level: number; setbacks: number; preparedAtTurn?: number } | undefined;
  /** It takes no turns for now, so that work on its alibis is not outdated again. */
  isPaused = false;
  /** The game held it when the clock last moved, in order to vet each of its turns. */
  isHeld = false;
  /** Its observability stays as it is until the next reading. */
  isSettled = false;
  private readonly observer: ProjectSettings['observer'];
  private readonly thresholds: number[];

  constructor(
    readonly index: number,
    readonly site: SiteDefinition,
    readonly world: SiteSimulation,
    /** Shared by the sites of one problem. */
    readonly meter: CostMeter,
  ) {
    const { settings, levels } = site.project;
    this.importance = site.importance;
    this.observer = { ...settings.observer, memorySeconds: settings.sites ? settings.observer.memorySeconds : 0 };
    this.thresholds = levels.map((level) => level.observability);
  }

  get name(): string {
    return this.site.name;
  }

  /** When the turn that is under way ends. */
  get turnEnd(): number {
    return this.world.turnEnd;
  }

  /** The level that the pin, or else the observer, calls for. */
  get wanted(): number {
    return this.world.pinnedLevel ?? this.world.drift.wanted;
  }

  get observability(): number {
    return this.world.observation?.observability ?? 0;
  }

  /** The level that is called for or soon may be. */
  get foreseen(): number {
    const near = levelFor(this.observability + this.observer.anticipation, 0, this.thresholds, 0);
    return this.world.pinnedLevel ?? Math.max(this.wanted, this.observability > 0 ? near : 1);
  }

  /** Milliseconds of computing for each world second, at the level that runs. */
  get cost(): number {
    return this.meter.costOf(this.world.level);
  }

  /** The reading holds until the next. Says whether it is news. */
  see(reading: SensorReading, time: number): boolean {
    if (reading.distance === this.reading.distance && reading.visibility === this.reading.visibility) return false;
    this.memory = { strength: Math.max(this.remembered(time), this.sight()), time };
    this.reading = { distance: reading.distance, visibility: reading.visibility };
    this.isSettled = false;
    return true;
  }

  setImportance(importance: number): void {
    this.importance = importance;
    this.isSettled = false;
  }

  /** Brings observability, and the level that it calls for, up to a time. */
  weigh(time: number): void {
    if (this.isSettled) return;
    const { world, observer } = this;
    this.recentImportance = Math.max(this.remembered(time) - this.sight(), 0);
    world.observation = observe(this.reading, observer, Math.min(this.importance + this.recentImportance, 1));
    world.drift.wanted = levelFor(this.observability, world.drift.wanted, this.thresholds, observer.hysteresis);
    this.isSettled = this.recentImportance === 0;
  }

  /** How well the site is seen now. Being near is not seeing. */
  private sight(): number {
    return this.reading.visibility > 0 ? observe(this.reading, this.observer).observability : 0;
  }

  private remembered(time: number): number {
    const { memorySeconds } = this.observer;
    const strength = memorySeconds > 0 ? this.memory.strength * 0.5 ** ((time - this.memory.time) / memorySeconds) : 0;
    return strength < FAINT ? 0 : strength;
  }
}
