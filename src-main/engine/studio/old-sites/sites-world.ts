import { type Job, throwIfStopped, UNWATCHED } from '../../base/job';
import { Random } from '../../base/random';
import { Refusal } from '../../base/refusal';
import { roundedTime } from '../../project/clock';
import { siteKey } from '../../project/loading/read-sites';
import type { Project, SiteDefinition } from '../../project/project';
import type { GroundedProject } from '../../regions/planning/grounded/hierarchy/grounded-project';
import { type OpenOptions, openSimulation } from '../../regions/planning/open-simulation';
import { CostMeter } from '../../regions/planning/site/cost-meter';
import type { SiteSimulation } from '../../regions/planning/site/site-simulation';
import type { SiteTurn } from '../../regions/planning/site/site-turn';
import type { SensorReading } from '../../regions/planning/site/views';
import { UNSEEN } from '../../world/detail/observability';
import { contends } from './budgeting';
import { findSite } from './find-site';
import { type Choice, LevelChoice } from './level-choice';
import { Ration } from './ration';
import { SiteRun } from './site-run';
import { type Passage, Travel } from './travel';

export type SiteEvent =
  | { kind: 'turn'; site: SiteRun; turn: SiteTurn }
  /** `waiting` lists the entries of the old level that had no alibi before. */
  | { kind: 'level'; site: SiteRun; from: number; waiting: readonly SiteTurn[] }
  | Passage;

export interface SitesOptions {
  /** The project's by default. */
  seed?: number;
  job?: Job;
  /** Milliseconds from any origin, to measure costs. Without it they are estimated from the levels' sizes. */
  now?(): number;
  /** A level rises only once `prepare` has found its alibis, so that no other call takes long. */
  sliced?: boolean;
  /**
   * A proposed turn is accepted when the clock reaches its end, and unless it has told actions it gives way to a change
   * of level. Otherwise its site waits for `accept`.
   */
  acceptsProposals?: boolean;
  /** Forgets nothing, whatever the project's horizon and the memory that it takes. */
  remembersAll?: boolean;
  /** About how much memory the histories of all sites may take together. */
  historyBytes?: number;
  /** Those of an earlier run, to follow in place of measured costs. */
  choices?: readonly Choice[];
  /** Groundings by project, to share between runs. Missing ones are added. */
  grounds?: Map<Project, GroundedProject>;
  onEvent?(event: SiteEvent): void;
  /** The coarsest level whose turns `onEvent` is told of (1). Turns that nobody is told of can run in bulk. */
  reportFromLevel?: number;
  /** Called when a site has taken one turn or many, with the world time at which it stood before. */
  onRun?(site: SiteRun, from: number): void;
}

/**
 * A run of all sites of a project under one clock. A site takes a turn once the clock reaches the turn's end, so it
 * lags by less than a turn. One whose level rises cuts its turn short, or else makes up for that at the new level.
 */
export class SitesWorld {
  readonly seed: number;
  readonly sites: readonly SiteRun[];
  readonly travel: Travel;
  readonly levels: LevelChoice;
  readonly grounds: Map<Project, GroundedProject>;
  /** World seconds. */
  time = 0;
  private readonly byName: Map<string | undefined, SiteRun>;

  /** `restored` gives the world of each site that a saved run has. */
  constructor(
    readonly project: Project,
    private readonly options: SitesOptions = {},
    restored?: (site: SiteDefinition, index: number, options: OpenOptions) => SiteSimulation | undefined,
  ) {
    const {
      seed = project.settings.seed,
      job,
      remembersAll,
      historyBytes,
      grounds = new Map<Project, GroundedProject>(),
    } = options;
    const meters = new Map<Project, CostMeter>();
    const shared = { job, remembersAll, historyBytes, grounds };
    this.seed = seed;
    this.grounds = grounds;
    this.sites = project.geography.sites.map((site, index) => {
      const fresh = (): SiteSimulation => {
        const own = project.settings.sites ? seedOfSite(seed, site.name) : seed;
        return Object.assign(openSimulation(site.project, { ...shared, seed: own }), { pinnedLevel: site.pinnedLevel });
      };
      const world = restored?.(site, index, shared) ?? fresh();
      const meter = meters.get(site.project) ?? new CostMeter(world.levelSizes);
      meters.set(site.project, meter);
      return new SiteRun(index, site, world, meter);
    });
    this.byName = new Map(this.sites.map((site) => [site.name, site]));
    this.travel = new Travel(project, this.sites, seed);
    this.levels = new LevelChoice(this.sites, project.settings.budget, options.sliced ?? false, options.choices);
    if (restored) return;
    for (const traveller of this.travel.travellers) this.travel.begin(traveller);
    this.review();
  }

  /** The name may be left out where there is only one site. */
  site(name?: string): SiteRun {
    return this.byName.get(name) ?? findSite(this.sites, name);
  }

  /** Takes a reading for each site, by its index, and picks the levels. A site without one is far away and unseen. */
  observe(readings: readonly (SensorReading | undefined)[]): void {
    for (const site of this.sites) if (site.see(readings[site.index] ?? UNSEEN, this.time)) site.weigh(this.time);
    this.pickLevels();
  }

  pin(site: SiteRun, level: number | undefined): void {
    const { length } = this.project.levels;
    if (level !== undefined && !(Number.isInteger(level) && level >= 1 && level <= length))
      throw new Refusal(`there is no level ${level}; this world has ${length}`);
    site.world.pinnedLevel = level;
    Object.assign(site.world.drift, { retryAtTurn: 0, retryWait: 1 });
    this.review();
  }

  setImportance(site: SiteRun, importance: number): void {
    if (!(importance >= 0 && importance <= 1)) throw new Refusal('importance goes from 0 to 1');
    site.setImportance(importance);
    this.review();
  }

  /** In milliseconds of computing for each world second. */
  setBudget(budget: number | undefined): void {
    if (budget !== undefined && !(budget >= 0)) throw new Refusal('a budget is 0 or more');
    this.levels.budget = budget;
    this.review();
  }

  /** Moves the clock, and runs every turn that ends by then, in the order of their ends, but none at `held` sites. */
  advanceTo(until: number, held?: ReadonlySet<SiteRun>): void {
    const { job = UNWATCHED, sliced } = this.options;
    const [from, to] = [this.time, Math.max(roundedTime(until), this.time)];
    const ration = sliced ? new Ration(this.sites, to - from) : undefined;
    const { sites } = this;
    for (const site of sites) site.isHeld = held?.has(site) ?? false;
    const endOf = (site: SiteRun, dues: number[] | undefined): number => {
      const waits = site.isPaused || site.isHeld || (site.world.proposal && !this.options.acceptsProposals);
      if (waits || ration?.isSpent(site)) return Number.POSITIVE_INFINITY;
      return dues && this.runsInBulk(site) ? endOfBulk(site, dues[site.index], to) : site.turnEnd;
    };
    const ends = new Float64Array(sites.length);
    this.pickLevels();
    for (;;) {
      const dues = !ration && this.isCalm ? this.travel.dueTimes() : undefined;
      let end = Number.POSITIVE_INFINITY;
      for (let index = 0; index < sites.length; index++) {
        ends[index] = endOf(sites[index], dues);
        if (ends[index] < end) end = ends[index];
      }
      if (end > to) break;
      throwIfStopped(job);
      for (let index = ends.indexOf(end); index >= 0; index = ends.indexOf(end, index + 1)) {
        // An earlier turn may have spent the ration.
        if (endOf(sites[index], dues) !== end) continue;
        if (this.runsInBulk(sites[index])) this.runBulk(sites[index], end);
        else this.runTurn(sites[index]);
        ration?.spend(sites[index]);
      }
      this.time = Math.max(this.time, end);
      this.review();
    }
    this.time = to;
  }

  /** Takes a site's proposed turn, or its next one, and lets travellers come and go. The clock does not move. */
  accept(site: SiteRun): SiteTurn {
    const turn = this.runTurn(site);
    this.review();
    return turn;
  }

  /**
   * Works ahead on the alibis of sites that are at or near a threshold, the most observed first, until time is up.
   * Says whether all is done. It changes no history.
   */
  prepare(isTimeUp: () => boolean): boolean {
    const urgency = (site: SiteRun): number => Number(site.awaited !== undefined) + site.observability;
    return this.sites
      .filter(({ awaited, foreseen, world }) => awaited || (foreseen > world.level && !world.failure))
      .sort((first, second) => urgency(second) - urgency(first))
      .every((site) => {
        const { awaited, foreseen, world } = site;
        if (awaited) awaited.preparedAtTurn = world.history.turnCount;
        const work = (): boolean => world.prepare(awaited?.level ?? foreseen, isTimeUp);
        return awaited ? this.findingAlibis(site, work) : work();
      });
  }

  /** Whether the site's turns need no objects, since nobody is told of them and none was edited. */
  runsInBulk({ world }: SiteRun): boolean {
    return world.knowsFinest && !world.proposal && !this.reports(world.level);
  }

  private reports(level: number): boolean {
    const { onEvent, reportFromLevel = 1 } = this.options;
    return onEvent !== undefined && level >= reportFromLevel;
  }

  /** Whether no level can change before the next input: no memory fades, and no site contends for a budget. */
  private get isCalm(): boolean {
    const hasBudget = this.levels.budget !== undefined;
    return this.sites.every((site) => site.isSettled && !(hasBudget && contends(site)));
  }

  private runBulk(site: SiteRun, end: number): void {
    const { now } = this.options;
    const { world } = site;
    const { time: from, turnCount } = world.history;
    const started = now?.();
    try {
      world.runTo(end);
    } finally {
      // Where it was stopped, the clock tells how far it came.
      this.time = Math.max(this.time, world.history.time);
    }
    if (now && started !== undefined)
      site.meter.record(world.level, (now() - started) / (world.history.turnCount - turnCount));
    this.finish(site, from);
  }

  private runTurn(site: SiteRun): SiteTurn {
    const { now } = this.options;
    const { world } = site;
    const started = world.proposal ? undefined : now?.();
    const turn = world.step();
    if (now && started !== undefined) site.meter.record(turn.level, now() - started);
    this.finish(site, turn.start, turn);
    return turn;
  }

  /** Tells of what a site has just run, and lets travellers come and go. */
  private finish(site: SiteRun, from: number, turn?: SiteTurn): void {
    const { onEvent = ignore, onRun } = this.options;
    onRun?.(site, from);
    if (turn && this.reports(turn.level)) onEvent({ kind: 'turn', site, turn });
    this.travel.attend(site, onEvent);
  }

  private findingAlibis<Result>(site: SiteRun, work: () => Result): Result {
    const { now = () => 0 } = this.options;
    const started = now();
    const result = work();
    this.levels.budgeting.chargeAlibis(site, now() - started);
    return result;
  }

  /** Memory fades only where a turn ends or an input comes, so that it does not matter how time is cut into calls. */
  private review(): void {
    for (const site of this.sites) site.weigh(this.time);
    this.pickLevels();
  }

  private pickLevels(): void {
    this.levels.review(this.time);
    for (const site of this.sites) this.follow(site, Math.min(site.wanted, site.ceiling ?? site.wanted));
  }

  /** While a turn is proposed the level waits. A refinement that failed is tried again ever more rarely. */
  private follow(site: SiteRun, level: number): void {
    const { world } = site;
    const from = world.level;
    if (level === from && !world.failure) return;
    if (level > from && world.history.turnCount < world.drift.retryAtTurn) return;
    if (world.proposal && (level === from || !this.options.acceptsProposals || world.proposal.told?.length)) return;
    // What a game has edited or wants to vet is run at the new level, where it sees each turn.
    const short = level > from && !world.proposal && !site.isHeld ? world.cutTurn(this.time) : undefined;
    if (short) this.finish(site, short.start, short);
    world.proposal = undefined;
    const { onEvent } = this.options;
    const waiting = onEvent && level > from ? world.awaitingRise() : [];
    if (level > from) this.findingAlibis(site, () => world.setLevel(level));
    else world.setLevel(level);
    if (world.level !== from || world.failure) onEvent?.({ kind: 'level', site, from, waiting });
  }
}

/** The end of a site's last turn by `to`, or of its first that ends at or after `due`, whichever is earlier. */
function endOfBulk({ turnEnd, world: { turnSeconds } }: SiteRun, due: number, to: number): number {
  const last = Math.floor(roundedTime(to / turnSeconds));
  const end = roundedTime(Math.min(last, Math.ceil(roundedTime(due / turnSeconds))) * turnSeconds);
  return Math.max(turnEnd, end > to ? roundedTime((last - 1) * turnSeconds) : end);
}

function ignore(): void {}

/** By name, so that adding a site leaves the others' runs as they were. */
function seedOfSite(seed: number, name: string): number {
  return new Random(seed, ...Array.from(siteKey(name), (letter) => letter.codePointAt(0) ?? 0)).below(2 ** 32);
}
