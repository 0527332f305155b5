import { pow } from '../../base/maths';
import { Refusal } from '../../base/refusal';
import type { LevelRules, RegionDefinition } from '../../regions/definition';
import { type FocusRequest, isSameFocus, type SiteReading } from '../../regions/observer';
import type { Observation } from '../../regions/planning/site/views';
import type { LevelSwitch, Region } from '../../regions/region';
import { levelFor, OUT_OF_SIGHT, observe } from './observability';
import type { Sighting } from './readings';
import type { SavedDetail } from './saved-detail';
import { SiteAttention } from './site-attention';

/** Below this, what the observer saw is forgotten. */
const FAINT = 0.005;
const MEASURES = ['distance', 'visibility', 'centrality'] as const;
const IN_FULL_VIEW: SiteReading = { distance: 0, visibility: 1 };

/** What the observer makes of one region that runs at one level as a whole, and the level that this calls for. */
export class RegionDetail {
  /** From 0 to 1, as the project or the game set it. */
  importance: number;
  /** What seeing the region lately adds to that. */
  recentImportance = 0;
  readonly attention = new SiteAttention(() => this.rules.observer.memorySeconds);
  observation: Observation = { proximity: 0, visibility: 0, observability: 0 };
  /** The level to run at, whatever the observer and the budget. */
  pinnedLevel: number | undefined;
  /** The level that it is pinned to for good. */
  readonly fixedLevel: number | undefined;
  /** The level that it is held at, short of the one called for, by the budget or by alibis that are not ready. */
  ceiling: number | undefined;
  /** The most agents that the budget lets it have in focus. */
  focusLimit: number | undefined;
  /** The level that it waits for alibis to rise to, and how many of its steps have outdated the work on them. */
  awaited: { level: number; setbacks: number; preparedAtStep?: number } | undefined;
  /** It takes no steps for now, so that the work on its alibis is not outdated again. */
  isPaused = false;
  /** Its observability stays as it is until the next input. */
  isSettled = false;
  /** The level that the observer calls for. */
  private observedLevel = 1;
  /** The pin that a saved run keeps, which is the last one that was not temporary. */
  private lastingPin: number | undefined;
  /** The best reading of the region as a whole. */
  private reading: SiteReading = OUT_OF_SIGHT;
  /** The agents and places that the observers call for, and the focus that the region was last given. */
  private observedFocus: FocusRequest | undefined;
  private givenFocus: FocusRequest | undefined;
  /** How well the best reading with a focus sees what it names. It is only noted for the timeline. */
  private focusObservability = 0;
  /** How well the observer saw the region, and when. It halves with each `memorySeconds` since. */
  private memory = { strength: 0, time: 0 };

  constructor(
    readonly region: Region,
    readonly levelSwitch: LevelSwitch,
    { importance = 0, pinnedLevel, fixedLevel }: RegionDefinition,
    private readonly rulesOf: () => LevelRules,
  ) {
    this.importance = importance;
    this.fixedLevel = fixedLevel;
    this.lastingPin = pinnedLevel;
    this.pinnedLevel = fixedLevel ?? pinnedLevel;
  }

  get rules(): LevelRules {
    return this.rulesOf();
  }

  /** The level that runs. */
  get level(): number {
    return this.levelSwitch.level;
  }

  /** The level that the pin, or else the observer, calls for. */
  get wanted(): number {
    return this.pinnedLevel ?? this.observedLevel;
  }

  /** What should run at the finest level while the region itself is at level 1. A pin leaves nothing to the observer. */
  get wantedFocus(): FocusRequest | undefined {
    return this.observedFocus && this.pinnedLevel === undefined && this.level === 1 ? this.observedFocus : undefined;
  }

  /** Whether all or a part of the region runs at the finest level. */
  get takesFinestSteps(): boolean {
    return this.level === this.rules.thresholds.length || this.levelSwitch.focusing?.isOn === true;
  }

  get observability(): number {
    return this.observation.observability;
  }

  /** The level that is called for or soon may be. */
  get foreseen(): number {
    const { observer, thresholds } = this.rules;
    const near = levelFor(this.observability + observer.anticipation, 0, thresholds, 0);
    return this.pinnedLevel ?? Math.max(this.wanted, this.observability > 0 ? near : 1);
  }

  /** Milliseconds of computing for each world second, at the level that runs. */
  get cost(): number {
    return this.levelSwitch.costOf(this.level);
  }

  /** Takes what the observers see of the region, which holds until the next call. */
  see(sighting: Sighting, time: number): void {
    const reading = this.readingOfWhole(sighting);
    this.seeFocus(sighting);
    if (MEASURES.every((measure) => reading[measure] === this.reading[measure])) return;
    const { proximity, visibility } = observe(reading, this.rules.observer);
    this.attention.look((reading.centrality ?? 0) * proximity * visibility, time);
    this.memory = { strength: Math.max(this.remembered(time), this.sight()), time };
    this.reading = reading;
    this.isSettled = false;
    this.weigh(time);
  }

  /** The best reading of the region as a whole. Where it cannot keep a focus, a part stands for the whole. */
  readingOfWhole({ readings, sights }: Sighting): SiteReading {
    const keepsFocus = this.levelSwitch.focusing?.isPossible;
    const observability = (reading: SiteReading): number => observe(reading, this.rules.observer).observability;
    let best = sights.length > 0 && !keepsFocus ? IN_FULL_VIEW : OUT_OF_SIGHT;
    for (const reading of readings) {
      if (reading.focus && (keepsFocus || reading.focus.length === 0)) continue;
      if (best === OUT_OF_SIGHT || observability(reading) > observability(best)) best = reading;
    }
    return best;
  }

  /** Takes only the focus from what the observers see. A reading counts if it calls for the finest level. */
  seeFocus({ readings, sights }: Sighting): void {
    const { focusing } = this.levelSwitch;
    if (!focusing?.isPossible) return;
    const { observer, thresholds } = this.rules;
    const finest = thresholds.length;
    const isClose = (reading: SiteReading): boolean =>
      levelFor(
        observe(reading, observer).observability,
        focusing.isOn ? finest : 1,
        thresholds,
        observer.hysteresis,
      ) === finest;
    const partial = readings.filter(({ focus }) => focus);
    // An empty focus counts too, so that the turns stay short while an observer is near and happens to see nobody.
    const close = partial.filter(isClose);
    const names = close.flatMap(({ focus = [] }) => focus);
    this.observedFocus = close.length + sights.length > 0 ? { names, sights } : undefined;
    this.focusObservability = partial.reduce((most, each) => Math.max(most, observe(each, observer).observability), 0);
    this.levelSwitch.noteObservability(Math.max(this.observability, this.focusObservability));
  }

  /** Gives the region the focus that is wanted, within the limit. `beforeSwitch` is called before one begins. */
  followFocus(beforeSwitch: () => void): void {
    const { focusing } = this.levelSwitch;
    const { wantedFocus: wanted, focusLimit: limit } = this;
    if (!focusing || (!wanted && !focusing.isOn)) return;
    const request = wanted && { names: wanted.names, sights: wanted.sights, limit };
    if (request && focusing.isOn && isSameFocus(request, this.givenFocus)) return;
    if (!focusing.isOn) beforeSwitch();
    this.givenFocus = request;
    focusing.set(request);
  }

  pin(level: number | undefined, isTemporary: boolean): void {
    if (this.fixedLevel !== undefined) {
      if (level === undefined || level === this.fixedLevel) return;
      throw new Refusal(
        `${this.region.name} has a crowd map, so it always takes the turns of level ${this.fixedLevel}`,
      );
    }
    this.pinnedLevel = level;
    if (!isTemporary) this.lastingPin = level;
    this.levelSwitch.allowRetry();
  }

  setImportance(importance: number): void {
    this.importance = importance;
    this.isSettled = false;
  }

  /** Brings observability, and the level that it calls for, up to a time. */
  weigh(time: number): void {
    if (this.isSettled) return;
    const { observer, thresholds } = this.rules;
    this.recentImportance = Math.max(this.remembered(time) - this.sight(), 0);
    this.attention.weigh(time);
    this.noteObservation();
    this.observedLevel = levelFor(this.observability, this.observedLevel, thresholds, observer.hysteresis);
    this.isSettled = this.recentImportance === 0 && this.attention.isSettled;
  }

  save(): SavedDetail {
    const { level, observedLevel, lastingPin, importance, recentImportance, memory, reading, ceiling } = this;
    const { distance, visibility, centrality } = reading;
    const seen = {
      importance,
      recentImportance,
      memory,
      attention: this.attention.save(),
      reading: { distance, visibility, centrality },
    };
    return { level, observedLevel, pinnedLevel: lastingPin, ceiling, focusLimit: this.focusLimit, ...seen };
  }

  /** The project may have gained or lost levels since the save, which shifts their numbers. */
  restore(saved: SavedDetail): void {
    const renumbered = (level: number): number =>
      Math.min(Math.max(level + this.level - saved.level, 1), this.rules.thresholds.length);
    this.observedLevel = renumbered(saved.observedLevel);
    this.lastingPin = saved.pinnedLevel && renumbered(saved.pinnedLevel);
    this.pinnedLevel = this.fixedLevel ?? this.lastingPin;
    this.ceiling = saved.ceiling && renumbered(saved.ceiling);
    this.focusLimit = saved.focusLimit;
    this.importance = saved.importance;
    this.recentImportance = saved.recentImportance;
    this.memory = saved.memory;
    this.attention.restore(saved.attention);
    this.reading = saved.reading;
    this.noteObservation();
  }

  private noteObservation(): void {
    const importance = Math.min(this.importance + this.recentImportance, 1);
    this.observation = observe(this.reading, this.rules.observer, importance, this.attention.value);
    this.levelSwitch.noteObservability(Math.max(this.observability, this.focusObservability));
  }

  /** How well the region is seen now. Being near is not seeing. */
  private sight(): number {
    return this.reading.visibility > 0 ? observe(this.reading, this.rules.observer).observability : 0;
  }

  private remembered(time: number): number {
    const { memorySeconds } = this.rules.observer;
    const strength = memorySeconds > 0 ? this.memory.strength * pow(0.5, (time - this.memory.time) / memorySeconds) : 0;
    return strength < FAINT ? 0 : strength;
  }
}
