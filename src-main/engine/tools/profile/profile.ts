import { type Job, LimitError } from '../../base/job';
import { Refusal } from '../../base/refusal';
import { type Place, startOfFile } from '../../pddl/diagnostic';
import { timeText } from '../../project/clock';
import type { Project } from '../../project/project';
import type { WorldDefinition } from '../../regions/definition';
import { isLifted, LiftedSimulation } from '../../regions/planning/lifted/lifted-simulation';
import { PlanningDefinition } from '../../regions/planning/region/planning-definition';
import { SiteRegion } from '../../regions/planning/region/site-region';
import { World } from '../../world/world';
import { type Clocks, Stopwatch } from '../compare/measuring/stopwatch';
import { lengthOfRun } from '../compare/measuring/trial';
import type { Account } from './accounts';
import { InterimReporter } from './interim';
import { type ActionCost, type AlibiCost, type GoalCost, Probes } from './probes';
import { workingClock } from './working-clock';

export interface ProfileRequest {
  /** The length of the run. The default is two days, or 50 turns of the coarsest level where there is no clock. */
  seconds?: number;
  /**
   * With `visits`, the default, every site runs at level 1 but for four short visits at the finest. With `path` the
   * observer follows its stored path. A number is a level to stay at.
   */
  watch?: 'visits' | 'path' | number;
}

/** A goal that some agents found out of reach. */
export interface FailedGoal {
  text: string;
  place?: Place;
  times: number;
  agentCount: number;
  /** The agent who failed most often, why, and when that first happened. */
  agent: string;
  reason: string;
  firstAt: string;
}

/** Where the time of a run went. Times are milliseconds of the processor, and each list has the dearest first. */
export interface Profile {
  /** The world seconds that ran. */
  seconds: number;
  stopped: boolean;
  levelCount: number;
  milliseconds: number;
  /** True if the levels are grounded. An action's time is then a part of the alibis' time. */
  isGrounded: boolean;
  /** These add up to `milliseconds`. */
  parts: Record<'actions' | 'goals' | 'alibis' | 'trips' | 'rules' | 'other', number>;
  actions: ActionCost[];
  goals: GoalCost[];
  /** Each has the time of day of its rise, and the start of the domain whose turns it explains. */
  alibis: (AlibiCost & { at: string; place: Place })[];
  failedGoals: FailedGoal[];
  /** The actions that did not run, of the levels that the run reached. */
  neverRan: Pick<ActionCost, 'name' | 'level' | 'place'>[];
}

/** In a single day, whatever follows a night would seem never to happen. */
const USUAL_DAYS = 2;
const USUAL_TURNS = 50;
const VISITS = 4;
const SLICES_PER_VISIT = 12;
/** A quick run is repeated, up to so many times and for about so many milliseconds in all. */
const [MOST_ROUNDS, ROUNDS_MILLISECONDS] = [4, 3000];

type ProfileOptions = Required<ProfileRequest> & Clocks & { job: Job };

/** What one run gave. The same project and seed give the same lists, in the same order. */
interface Round {
  reached: number;
  /** The milliseconds that went into no account. */
  other: Account;
  probes: Probes;
  failedGoals: FailedGoal[];
}

/**
 * Runs a planning world afresh with the project's seed, and measures it. Where the run is repeated, each time is the
 * least that was measured, which leaves out compiling and most pauses for collecting garbage. A slow run reports
 * the profile so far as `interim`.
 */
export function profileRun(definition: WorldDefinition, request: ProfileRequest & Clocks & { job: Job }): Profile {
  if (!(definition instanceof PlanningDefinition)) throw new Refusal('only a planning world can be profiled');
  const { project, longestStep } = definition;
  const { watch = 'visits' } = request;
  const { clock } = project.settings;
  const levelCount = project.levels.length;
  if (typeof watch === 'number' && watch > levelCount)
    throw new Refusal(`there is no level ${watch}; this world has ${levelCount}`);
  if (watch === 'path' && definition.path.isEmpty) throw new Refusal('the project has no "observer.path" to follow');
  const usualSeconds = clock ? USUAL_DAYS * clock.daySeconds : USUAL_TURNS * longestStep;
  const options = { ...request, watch, seconds: lengthOfRun(definition, request.seconds ?? usualSeconds) };
  const stopwatch = new Stopwatch(request);
  const best = stopwatch.time(() => measure(project, options, true));
  for (let round = 1; round < MOST_ROUNDS && stopwatch.milliseconds < ROUNDS_MILLISECONDS; round++) {
    const again = best.reached < options.seconds ? undefined : stopwatch.time(() => measure(project, options));
    if (!again || again.reached < options.seconds) break;
    const repeated = accountsOf(again);
    for (const [index, account] of accountsOf(best).entries())
      account.milliseconds = Math.min(account.milliseconds, repeated[index].milliseconds);
  }
  return reported(project, options, best);
}

function accountsOf({ other, probes }: Round): Account[] {
  return [other, probes.trips, probes.rules, ...probes.allActions, ...probes.goals, ...probes.alibis];
}

function sumOf(accounts: Account[]): number {
  return accounts.reduce((total, { milliseconds }) => total + milliseconds, 0);
}

function measure(project: Project, options: ProfileOptions, isFirst = false): Round {
  const { seconds, job } = options;
  // The probes stay on what a definition's runs share, and so would its cached alibis.
  const definition = new PlanningDefinition(project);
  const now = workingClock(options);
  const probes = new Probes(project, now);
  const timeSteps: Job['timeSteps'] = (level, action, search) =>
    probes.books.time(probes.actions[level - 1].get(action) ?? { milliseconds: 0 }, search);
  const world = new World(definition, { job: { ...job, report: () => {}, timeSteps } });
  const sites = world.regions.filter((region) => region instanceof SiteRegion);
  for (const site of sites) probes.attach(site);
  const began = now();
  const reporter = new InterimReporter(job, isFirst ? now : undefined);
  const roundUntil = (reached: number): Round => {
    const milliseconds = now() - began - probes.books.overhead - reporter.spent;
    const round = { reached, other: { milliseconds: 0 }, probes, failedGoals: failedGoalsOf(sites) };
    const charged = sumOf(accountsOf(round)) - (isLifted(project) ? 0 : sumOf(probes.allActions));
    round.other.milliseconds = Math.max(milliseconds - charged, 0);
    return round;
  };
  const report = (time: number): void =>
    reporter.report({ label: `Running, ${timeText(time, project.settings.clock)}`, fraction: time / seconds }, () => {
      const round = roundUntil(time);
      probes.collect(sites);
      return reported(project, options, round);
    });
  const round = roundUntil(drive(world, definition, options, report));
  // This ends the trips under way, whose steps are counted only then.
  for (const { simulation } of sites)
    if (simulation instanceof LiftedSimulation) simulation.simulator.useErrands(false);
  probes.collect(sites);
  return round;
}

function reported(project: Project, { watch, seconds }: ProfileOptions, round: Round): Profile {
  const { reached, other, probes, failedGoals } = round;
  const { allActions, goals, alibis, trips, rules } = probes;
  const isGrounded = !isLifted(project);
  const dearestFirst = <Cost extends Account>(costs: Cost[]): Cost[] =>
    costs.toSorted((first, second) => second.milliseconds - first.milliseconds);
  const parts = {
    actions: isGrounded ? 0 : sumOf(allActions),
    goals: sumOf(goals),
    alibis: sumOf(alibis),
    trips: trips.milliseconds,
    rules: rules.milliseconds,
    other: other.milliseconds,
  };
  const finestReached = Math.max(1, ...allActions.map(({ level, runs }) => (runs > 0 ? level : 1)));
  const wasReached = (level: number): boolean =>
    !isGrounded || (typeof watch === 'number' ? level === watch : level <= finestReached);
  return {
    seconds: reached,
    stopped: reached < seconds,
    levelCount: project.levels.length,
    milliseconds: Object.values(parts).reduce((total, part) => total + part),
    isGrounded,
    parts,
    actions: dearestFirst(allActions).filter(({ runs }) => runs > 0 || !isGrounded),
    goals: dearestFirst(goals),
    alibis: dearestFirst(alibis).map((alibi) => ({
      ...alibi,
      at: timeText(alibi.time, project.settings.clock),
      place: startOfFile(project.levels[alibi.from - 1].domainFile),
    })),
    failedGoals,
    neverRan: allActions
      .filter(({ runs, level }) => runs === 0 && wasReached(level))
      .map(({ name, level, place }) => ({ name, level, place })),
  };
}

/** Runs a world under the observer that `watch` asks for, until the job is stopped. Returns the time reached. */
function drive(
  world: World,
  definition: PlanningDefinition,
  { watch, seconds, job }: ProfileOptions,
  report: (reached: number) => void,
): number {
  const pinAll = (level: number): void => {
    for (const region of world.regions.keys()) world.apply({ kind: 'pin', region, level });
  };
  const slices = VISITS * SLICES_PER_VISIT;
  let reached = 0;
  try {
    if (watch === 'path') world.apply({ kind: 'observe', observer: 'path' });
    else pinAll(watch === 'visits' ? 1 : watch);
    for (let slice = 1; slice <= slices && !job.shouldStop(); slice++) {
      const time = lengthOfRun(definition, (seconds * slice) / slices);
      // A large world is slow over a slice, so it reports after each of its first turns, and then ever less often.
      while (reached < time && !job.shouldStop()) {
        const next = Math.min(time, reached + Math.max(definition.longestStep, reached / 4));
        world.advanceTo(next);
        reached = next;
        report(reached);
      }
      if (watch !== 'visits') continue;
      if (slice % SLICES_PER_VISIT === 0) pinAll(definition.levelNames.length);
      else if (slice % SLICES_PER_VISIT === 1) pinAll(1);
    }
  } catch (error) {
    if (!(error instanceof LimitError && error.limit === 'stopped')) throw error;
  }
  return reached;
}

function failedGoalsOf(sites: SiteRegion[]): FailedGoal[] {
  const failures = sites.flatMap((site) => {
    const { life, settings } = site.simulation.project;
    return site.failedGoals().map((failure) => ({
      ...failure,
      place: failure.index === undefined ? undefined : life.goals[failure.index].place,
      firstAt: timeText(failure.first, settings.clock),
    }));
  });
  const goals = new Map<string, FailedGoal>();
  for (const { goal: text, place, agent, reason, firstAt, times } of failures.sort((a, b) => b.times - a.times)) {
    const key = JSON.stringify([text, place]);
    const goal = goals.get(key) ?? { text, place, agent, reason, firstAt, times: 0, agentCount: 0 };
    goal.times += times;
    goal.agentCount++;
    goals.set(key, goal);
  }
  return [...goals.values()].sort((first, second) => second.times - first.times);
}
