import { type Job, LimitError } from '../../../base/job';
import { Refusal } from '../../../base/refusal';
import { agentsOf } from '../../../project/agents';
import { soundProject } from '../../../project/loading/load';
import { edited } from '../../../project/loading/project-edit';
import { moveShapeOf } from '../../../project/movement';
import type { Project } from '../../../project/project';
import type { ProjectSource } from '../../../project/source/source';
import type { Clocks } from '../measuring/stopwatch';
import type { Believability, Measurements, Unmeasured } from './believability';
import { classify, type Likeness } from './classifier';
import { type DrivenWorld, WorldMaker } from './driven-world';
import { costOf, fairnessOf, PAYING_SAVING, type RunPair, type VisitedCost } from './figures';
import { findingsOf, methodText } from './findings';
import { runVisited, type Sighting, type VisitedRun } from './visited-run';
import { dayOf, type Visits, visitsIn } from './visits';

const USUAL_DAYS = 2;
export const USUAL_SEEDS = 20;
const FEWEST_SEEDS = 3;
/** Where a level only just fails to be fair or to pay, up to this many times the seeds tell whether that is chance. */
const SECOND_LOOK = 3;
/** Of more sites than this only a sample is run, and a smaller one where it would have more agents than this. */
const [MOST_SITES, MOST_AGENTS] = [6, 150];
/** The share of the time that the first run of each kind may take. Runs that need more are shortened. */
const FIRST_RUN_SHARE = 1 / 8;
/** A run lasts at least this many of the longest turns. */
const FEWEST_TURNS = 4;
/** The finest runs have seeds of their own, since runs of one seed would look more alike than those of a game. */
const FINEST_SEEDS = 1_000_000;

export interface MeasureOptions extends Clocks {
  job: Job;
  /** The elapsed milliseconds that it may take. It runs fewer seeds, and then shorter runs, to end by then. */
  milliseconds: number;
  /** It goes on past that time, until it is stopped, while it has too few seeds for any result. */
  persists?: boolean;
  /** The seeds wanted; 20 by default. They count up from `firstSeed`, by default the project's. */
  seeds?: number;
  firstSeed?: number;
  /** The world seconds of a run; two of the project's days by default. */
  seconds?: number;
  /** The project whose finest level is the yardstick; by default the one that is measured. */
  baseline?: ProjectSource;
}

/** Measures a sound project's level 1 against its finest. Once stopped, it gives what the seeds that had ended show. */
export function measureBelievability(source: ProjectSource, options: MeasureOptions): Believability | Unmeasured {
  const whole = soundProject(source);
  if (whole.geography.sites.every(({ crowd }) => crowd))
    return { unmeasured: 'a site with a crowd map always takes the turns of the finest level' };
  const trial = new Trial(source, whole, options);
  try {
    trial.run();
  } catch (error) {
    if (error instanceof Refusal)
      return { unmeasured: `an arrival failed: ${error.message.replace(/\.$/, '')}`, hasFailed: true };
    if (!(error instanceof LimitError)) throw error;
    if (error.limit === 'size') return { unmeasured: error.message };
  }
  return trial.result() ?? { unmeasured: `it was stopped, or its time ran out, before ${FEWEST_SEEDS} seeds had run` };
}

class Trial {
  private readonly pairs: RunPair[] = [];
  private readonly makers: Record<keyof RunPair, WorldMaker>;
  private readonly due: number;
  private visits: Visits;
  /** The run under way. */
  private world: DrivenWorld | undefined;

  constructor(
    source: ProjectSource,
    private readonly whole: Project,
    private readonly options: MeasureOptions,
  ) {
    const { now, milliseconds, baseline, seconds } = options;
    this.due = now() + milliseconds;
    const adaptive = new WorldMaker(measurable(source, this.whole));
    const finest = baseline ? new WorldMaker(measurable(baseline, soundProject(baseline), this.whole)) : adaptive;
    this.makers = { adaptive, finest };
    this.visits = visitsIn(this.whole, seconds ?? USUAL_DAYS * dayOf(this.whole));
  }

  run(): void {
    const { pairs } = this;
    const { job, seeds = USUAL_SEEDS } = this.options;
    job.report({ label: 'First runs', fraction: 0 });
    while (pairs.length === 0) this.tryFirstPair();
    const isFair = (margins: number): boolean => fairnessOf(pairs, margins).every((counter) => counter.isFair);
    const nearlyPays = ({ pays, saving }: VisitedCost): boolean => !pays && saving > Math.sqrt(PAYING_SAVING);
    const isInDoubt = (): boolean => (!isFair(1) && isFair(2)) || nearlyPays(costOf(pairs));
    for (let look = 1; look === 1 || (look <= SECOND_LOOK && isInDoubt()); look++) {
      const wanted = Math.max(look * seeds, FEWEST_SEEDS);
      while (pairs.length < wanted) {
        job.report({ label: `Visiting with seed ${pairs.length + 1} of ${wanted}`, fraction: pairs.length / wanted });
        pairs.push(this.pair(pairs.length));
      }
    }
  }

  result(): Believability | undefined {
    const { pairs, visits, whole } = this;
    if (pairs.length < FEWEST_SEEDS) return undefined;
    const counters = fairnessOf(pairs);
    const measurements: Measurements = {
      seeds: pairs.length,
      seconds: visits.seconds,
      visits: visits.due.length + 1,
      sites: { measured: this.makers.adaptive.project.geography.sites.length, all: whole.geography.sites.length },
      cost: costOf(pairs),
      counters,
      countsDeeds: !hasCounters(whole),
      isFair: counters.every(({ isFair }) => isFair),
      state: this.likeness('state'),
      story: this.likeness('story'),
    };
    const { clock } = whole.settings;
    return { ...measurements, findings: findingsOf(measurements, clock), method: methodText(measurements, clock) };
  }

  /** Runs the first seed, or shortens the runs to half of what this one got through in its share of the time. */
  private tryFirstPair(): void {
    const { options, whole, visits } = this;
    const longestTurn = Math.max(...whole.levels.map(({ turnSeconds }) => turnSeconds));
    const shortest = FEWEST_TURNS * longestTurn;
    try {
      this.pairs.push(this.pair(0, visits.seconds > shortest ? FIRST_RUN_SHARE * options.milliseconds : undefined));
    } catch (error) {
      if (!(error instanceof LimitError && error.limit === 'stopped') || this.isOver()) throw error;
      const half = (this.world?.time ?? 0) / 2;
      this.visits = visitsIn(whole, Math.max(Math.floor(half / longestTurn) * longestTurn, shortest));
    }
  }

  /** The two kinds take turns in going first, since the first pays for what both then find cached. */
  private pair(index: number, allowed = Number.POSITIVE_INFINITY): RunPair {
    const finestFirst = index % 2 === 0 ? this.visit('finest', index, allowed) : undefined;
    const adaptive = this.visit('adaptive', index, allowed);
    return { adaptive, finest: finestFirst ?? this.visit('finest', index, allowed) };
  }

  /** Throws as if stopped once the run, without its start, has taken `allowed` milliseconds. */
  private visit(kind: keyof RunPair, index: number, allowed: number): VisitedRun {
    const { options, visits } = this;
    const { now, processorTime, firstSeed = this.whole.settings.seed } = options;
    const maker = this.makers[kind];
    const seed = firstSeed + index + (kind === 'finest' ? FINEST_SEEDS : 0);
    let end = this.deadline;
    const shouldStop = (): boolean => options.job.shouldStop() || now() > end;
    if (shouldStop()) throw new LimitError('stopped', 'stopped');
    this.world = maker.start({ seed, job: { ...options.job, shouldStop, report: () => {} } });
    end = Math.min(end, now() + allowed);
    const away = kind === 'finest' ? maker.project.levels.length : 1;
    return runVisited(this.world, maker.project, { now, processorTime, visits, seed: firstSeed + index, away });
  }

  private get deadline(): number {
    return this.options.persists && this.pairs.length < FEWEST_SEEDS ? Number.POSITIVE_INFINITY : this.due;
  }

  private isOver(): boolean {
    return this.options.job.shouldStop() || this.options.now() > this.deadline;
  }

  private likeness(evidence: keyof Sighting): Likeness {
    const { pairs, visits } = this;
    const { settings, geography } = this.makers.adaptive.project;
    const occasions = pairs[0].adaptive.sightings.flatMap((_, arrival) =>
      geography.sites.map(({ name }, site) => ({
        time: visits.due.at(arrival) ?? visits.seconds,
        site: settings.sites ? name : undefined,
        adaptive: pairs.map(({ adaptive }) => adaptive.sightings[arrival][site][evidence]),
        finest: pairs.map(({ finest }) => finest.sightings[arrival][site][evidence]),
      })),
    );
    return classify(occasions);
  }
}

function hasCounters({ settings }: Project): boolean {
  return Object.keys(settings.counters).length > 0;
}

/**
 * The project with counters for its deeds where the `measured` one has none, and with only some of many sites. Those with
 * a crowd map are left out, as they never run at level 1.
 */
function measurable(source: ProjectSource, project: Project, measured = project): Project {
  const counted = hasCounters(measured) ? project : soundProject(withDeedCounters(source, project));
  const sites = counted.geography.sites.filter(({ crowd }) => !crowd);
  if (sites.length <= MOST_SITES && sites.length === counted.geography.sites.length) return counted;
  const count = Math.max(Math.min(Math.floor(MOST_AGENTS / agentsOf(counted).size), MOST_SITES, sites.length), 1);
  const sample = Array.from({ length: count }, (_, index) => sites[Math.floor((index * sites.length) / count)]);
  return { ...counted, geography: { sites: sample, travellers: [] } };
}

function withDeedCounters(source: ProjectSource, { levels }: Project): ProjectSource {
  const { actions } = levels[levels.length - 1].domain;
  const deeds = actions.filter((action) => !moveShapeOf(action));
  const counters = (deeds.length > 0 ? deeds : actions).map(({ name }) => [name, { action: name }]);
  return edited(source, { files: [], settings: [{ path: ['counters'], value: Object.fromEntries(counters) }] });
}
