import { type Job, throwIfStopped, UNWATCHED } from '../base/job';
import { Refusal } from '../base/refusal';
import { roundedTime } from '../project/clock';
import type { WorldDefinition } from '../regions/definition';
import type { WorldEvent } from '../regions/events';
import { findRegion } from '../regions/find-region';
import type { Mode, Outcome, Region, RegionOptions } from '../regions/region';
import { DetailChooser, type DetailOptions } from './detail/detail-chooser';
import { FrameRation } from './detail/frame-ration';
import { type Input, InputLog, type LoggedInput } from './input-log';
import type { SavedMap } from './maps/map-run';
import { Maps } from './maps/maps';
import { StepSchedule } from './step-schedule';
import { totalCensus, totalCounters, totalOutcome } from './totals';
import { Cars } from './travel/cars';
import { Travel } from './travel/travel';
import type { TravellerState } from './travel/traveller';
import { WorkAhead } from './work-ahead';
import type { WorldState } from './world-state';

/** A world that does not save its inputs never needs its log again, so it keeps only so many entries. */
const MOST_KEPT_INPUTS = 10_000;

export interface WorldOptions extends DetailOptions, Pick<RegionOptions, 'remembersAll' | 'historyBytes'> {
  /** The project's by default. */
  seed?: number;
  /** `adaptive` by default. */
  mode?: Mode;
  job?: Job;
  /** Which events `takeEvents` gives. Without it none are made, and turns run in bulk where they can. */
  report?: { fromLevel: number; alibis: number };
  /** The log of an earlier run of the same project and seed, to play again. */
  inputs?: { entries: readonly LoggedInput[]; end?: number };
}

/** What a world goes on from, in place of a start. */
export interface Origin {
  /** The region with an index, or nothing where that one starts afresh. */
  region(index: number, options: RegionOptions): Region | undefined;
  state: WorldState;
  /** The maps of a planning world to copy, or those of a saved run. Without it they start afresh. */
  maps?: Maps | readonly SavedMap[];
  /** Without it the log begins now. */
  log?: InputLog;
  /** The events that had not been taken. */
  events?: readonly WorldEvent[];
}

interface Parts {
  definition: WorldDefinition;
  regions: readonly Region[];
  schedule: StepSchedule;
  travel: Travel;
  maps: Maps;
  detail: DetailChooser;
}

/**
 * One run of a project: its regions under one clock and one observer. A run is a pure function of the project, the
 * seed and the inputs. It changes only through `advanceTo` and `apply`, and every input goes into `inputs`.
 *
 * A region takes a step once the clock reaches the step's end, so it lags the clock by less than a step.
 */
export class World {
  readonly seed: number;
  readonly mode: Mode;
  readonly inputs: InputLog;
  private readonly workAhead = new WorkAhead(this);
  /** They are replaced together when the project is edited or a region is built again, so do not keep one for long. */
  private parts!: Parts;
  private readonly shared: RegionOptions;
  private clock = 0;
  private held = new Set<Region>();
  private readonly events: WorldEvent[];

  constructor(
    definition: WorldDefinition,
    private readonly options: WorldOptions = {},
    origin?: Origin,
  ) {
    const { seed = definition.settings.seed, mode = 'adaptive', job = UNWATCHED, report } = options;
    const { now, remembersAll, historyBytes } = options;
    const reporting = report && { ...report, emit: (event: WorldEvent) => void this.events.push(event) };
    this.shared = { seed, mode, job, now, reporting, remembersAll, historyBytes };
    this.events = report && origin?.events ? [...origin.events] : [];
    this.seed = seed;
    this.mode = mode;
    this.assemble(definition, origin);
    const limit = definition.saving.commands ? Number.POSITIVE_INFINITY : MOST_KEPT_INPUTS;
    this.inputs = origin?.log ?? new InputLog(limit, options.inputs);
    if (origin) this.resume(origin.state);
    else this.begin();
  }

  get definition(): WorldDefinition {
    return this.parts.definition;
  }

  get regions(): readonly Region[] {
    return this.parts.regions;
  }

  get detail(): DetailChooser {
    return this.parts.detail;
  }

  get travel(): Travel {
    return this.parts.travel;
  }

  /** The maps within a planning world. A world that is one map has that as its region, and none here. */
  get maps(): Maps {
    return this.parts.maps;
  }

  /** World seconds since the run began. */
  get time(): number {
    return this.clock;
  }

  /** The events that `takeEvents` would give now. */
  get pendingEvents(): readonly WorldEvent[] {
    return this.events;
  }

  /** The region with a name, which may be left out where there is only one. */
  region(name?: string): Region {
    return findRegion(this.regions, name);
  }

  get heldRegions(): ReadonlySet<Region> {
    return this.held;
  }

  /** Tells the world that the step under way at a region may now end at another time. */
  touch(region: Region): void {
    this.parts.schedule.touch(region);
  }

  isHeld(region: Region): boolean {
    return this.held.has(region);
  }

  /**
   * Brings a region, or by default all, as near to the clock as it can come without ending a step. Call it before reading
   * from a region. It never changes how the run goes on.
   */
  catchUp(region?: Region): void {
    for (const each of region ? [region] : this.regions) if (!this.held.has(each)) each.catchUp?.(this.clock);
  }

  /** Moves the clock, and runs every step that ends by then. Where it is stopped, `time` tells how far it came. */
  advanceTo(until: number): void {
    const { inputs } = this;
    const to = Math.max(roundedTime(until), this.clock);
    const seconds = to - this.clock;
    const ration = this.options.sliced ? new FrameRation(this.detail.all, seconds) : undefined;
    try {
      do {
        const { detail } = this;
        const { nextReading } = detail;
        this.runStepsTo(Math.min(to, nextReading, inputs.next?.time ?? to), ration);
        if (this.clock >= nextReading) detail.observe('path');
        this.replayDueInputs();
      } while (this.clock < to);
      if (ration) this.workAhead.afterFrame(seconds);
    } finally {
      inputs.reach(this.clock);
    }
  }

  /** Applies an input now, and logs it. Where it throws a `Refusal`, the run is as it was. */
  apply(input: Input): unknown {
    const result = this.perform(input);
    // An observer can change a level at once. Where no region has one, it counts only once a step runs.
    const unheededSince = this.detail.all.length === 0 ? Math.max(...this.regions.map(({ time }) => time)) : undefined;
    this.inputs.add({ time: this.clock, input, outcome: sentenceIn(result) }, unheededSince);
    return result;
  }

  /** Applies one of a region's own commands, directly or `through` whatever stands in front of this world. */
  command<Target extends Region, Name extends keyof Target['commands'] & string>(
    region: Target,
    name: Name,
    args: Parameters<Target['commands'][Name]>[0],
    through: Pick<World, 'apply'> = this,
  ): ReturnType<Target['commands'][Name]> {
    const input: Input = { kind: 'command', region: this.regions.indexOf(region), name, args };
    return through.apply(input) as ReturnType<Target['commands'][Name]>;
  }

  /** The events since the last call. */
  takeEvents(): WorldEvent[] {
    return this.events.splice(0);
  }

  /** The project's counters over all regions. One that no region has a word for so far is `null`. */
  counters(): Map<string, number | null> {
    this.catchUp();
    const ofMaps = this.maps.outcomes().flatMap(({ counters }) => Object.entries(counters));
    return new Map([...totalCounters(this.regions), ...ofMaps]);
  }

  /** How many sites or bodies run at each level, coarsest first. */
  census(): number[] {
    return totalCensus(this.regions);
  }

  outcome(): Outcome {
    this.catchUp();
    return totalOutcome([...this.regions.map((region) => region.outcome()), ...this.maps.outcomes()]);
  }

  /** All that the world itself holds of the run, beside its regions and its log. */
  state(): WorldState {
    const { clock: time, detail, regions, travel } = this;
    return {
      time,
      observer: detail.observer,
      ...detail.ceilings.save(),
      regions: regions.map((region) => ({
        detail: detail.find(region)?.save(),
        isHeld: this.isHeld(region) || undefined,
      })),
      travellers: travel.save(),
    };
  }

  /**
   * A copy that goes on exactly as this world would. `seedShift` gives it new luck. With `inputs`, the log of a run
   * that this one is an earlier state of, it goes on as that run did.
   */
  fork({ seedShift = 0, inputs }: { seedShift?: number; inputs?: InputLog } = {}): World {
    return new World(
      this.definition,
      { ...this.options, seed: this.seed + seedShift },
      {
        region: (index, options) => this.regions[index].fork({ ...options, seedShift }),
        state: this.state(),
        maps: this.maps,
        log: this.inputs.fork(inputs),
      },
    );
  }

  /**
   * Goes on under a definition, with the regions that `origin` gives. Without that they go on as they are, for which the
   * fingerprint must be the same. Where it throws, the world is as it was. To take over an edit, call `reloadWorld`.
   */
  adopt(definition: WorldDefinition, origin?: Origin): void {
    const { parts, held, events } = this;
    if (!origin) {
      this.parts = { ...parts, definition };
      for (const [index, region] of parts.regions.entries()) definition.regions[index].takeOver?.(region);
      return;
    }
    const { length } = events;
    try {
      this.held = new Set();
      this.assemble(definition, origin);
      this.resume(origin.state);
    } catch (error) {
      this.parts = parts;
      this.held = held;
      events.length = length;
      throw error;
    }
  }

  private assemble(definition: WorldDefinition, origin: Origin | undefined): void {
    const { shared } = this;
    const regions = definition.regions.map((each, index) => origin?.region(index, shared) ?? each.start(shared));
    const maps = new Maps(definition, regions, shared, origin?.state.time ?? 0, origin?.maps);
    const travel = new Travel(
      definition.travel,
      regions,
      this.seed,
      maps.roads && new Cars(maps.roads),
      (region) => this.touch(region),
      shared.reporting?.emit,
    );
    // The chooser reads the other parts from the world as it is made.
    this.parts = { ...this.parts, definition, regions, schedule: new StepSchedule(regions), travel, maps };
    this.parts.detail = new DetailChooser(this, this.options, (region) => travel.attend(region));
  }

  /** A region that has no room for a command gives way to a larger copy, once that has taken the command. */
  private performCommand(input: Extract<Input, { kind: 'command' }>): unknown {
    const { definition, regions } = this;
    const larger = definition.regions[input.region].enlarge?.(regions[input.region], input, this.shared);
    const result = (larger ?? regions[input.region]).commands[input.name](input.args as never);
    if (larger)
      this.adopt(definition, {
        region: (index) => (index === input.region ? larger : regions[index]),
        state: this.state(),
        maps: this.maps,
      });
    this.maps.crowds.get(this.regions[input.region])?.followFacts();
    return result;
  }

  private begin(): void {
    const { detail, definition } = this;
    this.travel.begin();
    if (this.mode === 'full') for (const each of detail.all) each.pin(definition.levelNames.length, false);
    detail.review();
    this.maps.begin();
    this.replayDueInputs();
  }

  private resume(state: WorldState): void {
    this.clock = state.time;
    this.detail.ceilings.restore(state);
    for (const [index, region] of this.regions.entries()) {
      const { detail, isHeld } = state.regions[index] ?? {};
      if (detail) this.detail.find(region)?.restore(detail);
      if (isHeld) this.held.add(region);
    }
    this.detail.restoreObserver(state.observer);
    this.travel.restore(state.travellers);
    this.maps.begin();
    this.inputs.reach(this.clock);
  }

  private perform(input: Input): unknown {
    const { detail, regions, travel } = this;
    switch (input.kind) {
      case 'observe':
        return detail.observe(input.observer);
      case 'pin':
        return detail.pin(regions[input.region], input.level, input.isTemporary ?? false);
      case 'setImportance':
        return detail.setImportance(regions[input.region], input.importance);
      case 'setBudget':
        return detail.setBudget(input.budget);
      case 'hold':
        for (const index of input.regions) this.catchUp(regions[index]);
        this.held = new Set(input.regions.map((index) => regions[index]));
        return undefined;
      case 'accept':
        return this.accept(regions[input.region]);
      case 'send':
        return travel.send(this.travellerNow(input.traveller), regions[input.region]);
      case 'askBelongings':
        return travel.belongingsOf(this.travellerNow(input.traveller));
      case 'order':
        return this.maps.named(input.map).region.commands.order(input.order);
      case 'follow':
        return this.maps.follow(input.map, input.body);
      case 'command':
        this.catchUp(regions[input.region]);
        this.touch(regions[input.region]);
        detail.wake(regions[input.region]);
        return this.performCommand(input);
    }
  }

  private travellerNow(name: string): TravellerState {
    const traveller = this.travel.find(name);
    this.catchUp(traveller.site);
    return traveller;
  }

  /** A log may hold an input that its project, since edited, refuses. */
  private replayDueInputs(): void {
    const { inputs } = this;
    for (let entry = inputs.next; entry && entry.time <= this.clock; entry = inputs.next) {
      try {
        inputs.passNext(sentenceIn(this.perform(entry.input)));
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        inputs.passNext(`Refused: ${error.message}`);
      }
    }
  }

  /** Takes one step of a held region. The clock does not move. */
  private accept(region: Region): void {
    const { name, stepEnd } = region;
    if (stepEnd > this.clock)
      throw new Refusal(`the turn under way at ${name} ends at ${stepEnd} s, and it is only ${this.clock} s`);
    this.run(region, stepEnd);
    this.detail.review();
  }

  /** Runs the steps of all regions in the order of their ends, and reviews the levels after each such time. */
  private runStepsTo(to: number, ration: FrameRation | undefined): void {
    const { detail, travel, schedule } = this.parts;
    const { job = UNWATCHED } = this.options;
    let isCalm = false;
    const mayRun = (region: Region): boolean => {
      const own = detail.find(region);
      return !this.held.has(region) && !(own && (own.isPaused || ration?.isSpent(own)));
    };
    const endOf = (region: Region): number => {
      if (!mayRun(region)) return Number.POSITIVE_INFINITY;
      return isCalm && region.runsInBulk ? endOfBulk(region, travel.dueTime(region), to) : region.stepEnd;
    };
    schedule.reopen();
    detail.pickLevels();
    for (;;) {
      isCalm = !ration && detail.isCalm;
      const next = schedule.takeNext(to, endOf);
      if (!next) break;
      throwIfStopped(job);
      // An earlier step may have spent the ration.
      for (const region of next.due) {
        if (!mayRun(region)) continue;
        this.run(region, next.end);
        const own = detail.find(region);
        if (own) ration?.spend(own);
      }
      detail.review();
    }
    this.runMapsTo(to);
    this.clock = Math.max(this.clock, to);
  }

  private runMapsTo(time: number): void {
    const { observerAt, ceilings } = this.detail;
    this.maps.runTo(time, observerAt, ceilings.reach);
  }

  /** Runs the maps and then a region. Its agents then end and begin their walks, and travellers come and go there. */
  private run(region: Region, end: number): void {
    const crowd = this.maps.crowds.get(region);
    this.runMapsTo(end);
    crowd?.takeWalks();
    try {
      region.runTo(end, this.detail.observerAt);
    } finally {
      this.touch(region);
      this.clock = Math.max(this.clock, region.time);
    }
    crowd?.afterTurn();
    if (this.travel.attend(region)) crowd?.followFacts();
  }
}

/** The end of a region's last step by `to`, or of its first that ends at or after `due`, whichever is earlier. */
function endOfBulk({ stepEnd, stepSeconds }: Region, due: number, to: number): number {
  const last = Math.floor(roundedTime(to / stepSeconds));
  const end = roundedTime(Math.min(last, Math.ceil(roundedTime(due / stepSeconds))) * stepSeconds);
  return Math.max(stepEnd, end > to ? roundedTime((last - 1) * stepSeconds) : end);
}

function sentenceIn(result: unknown): string | undefined {
  return typeof result === 'string' ? result : undefined;
}
