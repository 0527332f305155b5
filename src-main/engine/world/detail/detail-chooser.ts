import { Refusal } from '../../base/refusal';
import type { LevelRules, WorldDefinition } from '../../regions/definition';
import type { Observer, PlacedObserver } from '../../regions/observer';
import type { Region } from '../../regions/region';
import { AwakeDetails } from './awake-details';
import { contends } from './budgeting';
import { Ceilings } from './ceilings';
import type { Choice } from './choice';
import { type Sighting, sightingsOf, UNSEEN } from './readings';
import { RegionDetail } from './region-detail';

export interface DetailOptions {
  /** Milliseconds from any origin, to measure costs. Without it they are estimated. */
  now?(): number;
  /** A level rises only once `prepare` has found its alibis, so that no other call takes long. */
  sliced?: boolean;
  /** The choices of an earlier run, to follow in place of measured costs. */
  choices?: readonly Choice[];
}

/** What the chooser needs of its world. */
export interface Surroundings {
  readonly definition: WorldDefinition;
  readonly regions: readonly Region[];
  readonly time: number;
  /** `cost` is in milliseconds a world second. */
  readonly maps: { readonly cost: number | undefined };
  /** Whether the game takes the region's steps one by one, so that none may be cut short. */
  isHeld(region: Region): boolean;
  catchUp(region: Region): void;
  touch(region: Region): void;
}

/**
 * The one place that chooses detail. It holds the observer. A region that runs at one level as a whole gets its level
 * from here, by its pin, its observability and the budget. Any other region gets the observer, and details what it sees.
 */
export class DetailChooser {
  /** One for each region that has a `levelSwitch`. */
  readonly all: readonly RegionDetail[];
  readonly ceilings: Ceilings;
  private current: Observer;
  private readonly byRegion: Map<Region, RegionDetail>;
  private readonly awakeDetails: AwakeDetails;
  /** The indexes of the regions that the observers may have seen last. */
  private seen: readonly number[];

  constructor(
    private readonly world: Surroundings,
    private readonly options: DetailOptions,
    /** It is called when a region has ended a step early in order to rise. */
    private readonly onCut: (region: Region) => void,
  ) {
    const rulesOf = (): LevelRules => {
      if (!world.definition.levelRules) throw new Error('a region with a level switch needs level rules');
      return world.definition.levelRules;
    };
    const { definition, regions } = world;
    this.all = regions.flatMap((region, index) =>
      region.levelSwitch ? new RegionDetail(region, region.levelSwitch, definition.regions[index], rulesOf) : [],
    );
    this.byRegion = new Map(this.all.map((detail) => [detail.region, detail]));
    this.awakeDetails = new AwakeDetails(this.all);
    this.seen = [...regions.keys()];
    this.ceilings = new Ceilings(
      this.all,
      this.awakeDetails,
      definition.levelRules?.budget,
      options.sliced ?? false,
      options.choices,
    );
    this.current = definition.firstObserver;
  }

  /** Those whose level may have to change, or that run finest turns. */
  get awake(): readonly RegionDetail[] {
    return this.awakeDetails.list;
  }

  /** Call this when something other than the chooser may have changed a region's level or its alibis. */
  wake(region: Region): void {
    const detail = this.find(region);
    if (detail) this.awakeDetails.add(detail);
  }

  get observer(): Observer {
    return this.current;
  }

  /** Where the observer is at a time, or nothing while it is away. */
  readonly observerAt = (time: number): PlacedObserver | undefined => placed(this.current, this.world.definition, time);

  /** When the stored path next brings a reading, if the observer follows it. */
  get nextReading(): number {
    return this.current === 'path' ? this.world.definition.path.nextReading(this.world.time) : Number.POSITIVE_INFINITY;
  }

  /** Whether no level can change before the next input: no memory fades, and no region contends for a budget. */
  get isCalm(): boolean {
    const hasBudget = this.ceilings.budget !== undefined;
    return this.awake.every((detail) => detail.isSettled && !(hasBudget && (contends(detail) || detail.wantedFocus)));
  }

  /** Whether `prepare` may have work to do. */
  get canPrepare(): boolean {
    return this.awake.some(isWorthPreparing);
  }

  find(region: Region): RegionDetail | undefined {
    return this.byRegion.get(region);
  }

  of(region: Region): RegionDetail {
    const detail = this.find(region);
    if (!detail) throw new Refusal(`a ${this.world.definition.kind} world has no single level to choose`);
    return detail;
  }

  /** Takes the observer's readings, and picks the levels. */
  observe(observer: Observer): void {
    const { regions, time } = this.world;
    const sightings = this.sightingsOf(observer);
    // A stored path may name an agent that this run has not created.
    for (const [index, { readings }] of observer === 'path' ? [] : sightings)
      for (const { focus } of readings) if (focus) regions[index].levelSwitch?.focusing?.requireNames(focus);
    this.current = observer;
    for (const index of new Set([...this.seen, ...sightings.keys()])) {
      this.wake(regions[index]);
      this.find(regions[index])?.see(sightings.get(index) ?? UNSEEN, time);
    }
    this.seen = [...sightings.keys()];
    this.pickLevels();
  }

  /** Puts the observer of a saved run back. Call it once the regions have their own readings and pins again. */
  restoreObserver(observer: Observer): void {
    this.current = observer;
    const sightings = this.sightingsOf(observer);
    for (const [index, region] of this.world.regions.entries()) {
      const detail = this.find(region);
      detail?.seeFocus(sightings.get(index) ?? UNSEEN);
      if (detail) this.followFocus(detail);
    }
  }

  pin(region: Region, level: number | undefined, isTemporary: boolean): void {
    const { length } = this.world.definition.levelNames;
    if (level !== undefined && !(Number.isInteger(level) && level >= 1 && level <= length))
      throw new Refusal(`there is no level ${level}; this world has ${length}`);
    this.of(region).pin(level, isTemporary);
    this.wake(region);
    this.review();
  }

  setImportance(region: Region, importance: number): void {
    if (!(importance >= 0 && importance <= 1)) throw new Refusal('importance goes from 0 to 1');
    this.of(region).setImportance(importance);
    this.wake(region);
    this.review();
  }

  setBudget(budget: number | undefined): void {
    if (budget !== undefined && !(budget >= 0)) throw new Refusal('a budget is 0 or more');
    this.ceilings.budget = budget;
    this.review();
  }

  /** Weighs every region afresh after the project's rules have changed. The levels follow at the next input or step. */
  unsettle(): void {
    for (const detail of this.all) {
      this.awakeDetails.add(detail);
      detail.isSettled = false;
      detail.weigh(this.world.time);
    }
  }

  /** Memory fades only where a step ends or an input comes, so that it does not matter how time is cut into calls. */
  review(): void {
    for (const detail of this.awake) detail.weigh(this.world.time);
    this.pickLevels();
  }

  /** Brings each region to the level that is called for, as far as the budget and its alibis allow. */
  pickLevels(): void {
    this.ceilings.review(this.world.time, this.world.maps.cost);
    for (const detail of this.awake) {
      this.world.touch(detail.region);
      this.follow(detail, Math.min(detail.wanted, detail.ceiling ?? detail.wanted));
      this.followFocus(detail);
    }
    this.awakeDetails.dropIdle();
  }

  /**
   * Works ahead on the alibis of regions that are at or near a threshold, the most observed first, until time is up.
   * Any time that is left goes into the plans for the next finest turns. Says whether all is done. It changes no history.
   */
  prepare(isTimeUp: () => boolean): boolean {
    return (
      this.prepareAlibis(isTimeUp) &&
      this.awake.every(({ levelSwitch }) => levelSwitch.findOwedAlibis?.(isTimeUp) ?? true) &&
      this.awake.every((detail) => !detail.takesFinestSteps || (detail.levelSwitch.thinkAhead?.(isTimeUp) ?? true))
    );
  }

  private prepareAlibis(isTimeUp: () => boolean): boolean {
    const urgency = (detail: RegionDetail): number => Number(detail.awaited !== undefined) + detail.observability;
    return this.awake
      .filter(isWorthPreparing)
      .sort((first, second) => urgency(second) - urgency(first))
      .every((detail) => {
        const { awaited, foreseen, levelSwitch } = detail;
        if (awaited) awaited.preparedAtStep = levelSwitch.stepCount;
        const work = (): boolean => levelSwitch.prepare(awaited?.level ?? foreseen, isTimeUp);
        return awaited ? this.findingAlibis(detail, work) : work();
      });
  }

  private follow(detail: RegionDetail, level: number): void {
    const { region, levelSwitch } = detail;
    if (level !== detail.level) this.world.catchUp(region);
    if (!levelSwitch.isReadyFor(level)) return;
    if (level <= detail.level) {
      levelSwitch.setLevel(level);
      return;
    }
    if (!this.world.isHeld(region) && levelSwitch.cutStep(this.world.time)) this.onCut(region);
    this.findingAlibis(detail, () => levelSwitch.setLevel(level));
  }

  private followFocus(detail: RegionDetail): void {
    detail.followFocus(() => this.world.catchUp(detail.region));
  }

  private sightingsOf(observer: Observer): Map<number, Sighting> {
    const { definition, regions, time } = this.world;
    return sightingsOf(this.all.length > 0 ? placed(observer, definition, time) : undefined, definition, regions);
  }

  private findingAlibis<Result>(detail: RegionDetail, work: () => Result): Result {
    const { now = () => 0 } = this.options;
    const started = now();
    const result = work();
    this.ceilings.budgeting.chargeAlibis(detail, now() - started);
    return result;
  }
}

function placed(observer: Observer, { path }: WorldDefinition, time: number): PlacedObserver | undefined {
  if (observer === 'path') return path.at(time);
  return observer === 'away' ? undefined : observer;
}

function isWorthPreparing({ awaited, foreseen, level, levelSwitch }: RegionDetail): boolean {
  return awaited !== undefined || (foreseen > level && !levelSwitch.hasFailed);
}
