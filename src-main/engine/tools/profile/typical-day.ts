import { type Job, LimitError } from '../../base/job';
import { substituteCondition } from '../../pddl/substitute';
import { agentsOf, agentsOfGoal } from '../../project/agents';
import { timeAtHour, timeOfDay } from '../../project/clock';
import { type LevelCondition, type Project, SELF } from '../../project/project';
import { openSimulation } from '../../regions/planning/open-simulation';
import { agentOfCall } from '../../regions/planning/site/action-views';
import type { SiteSimulation } from '../../regions/planning/site/site-simulation';
import { InterimReporter } from './interim';

/** What the agents of one kind did. Each list has an entry for each half hour from midnight, `null` where none ran. */
export interface KindOfDay {
  kind: string;
  /** How many of them were followed, and how many there are. */
  followed: number;
  count: number;
  /** By index in `goals`, the share of those agents for whom the goal held, whether or not it applied then. */
  held: (number | null)[][];
  /** The actions that they did, the most frequent first, as times for one agent in a day and in each half hour. */
  actions: { name: string; perDay: number; times: (number | null)[] }[];
}

export interface TypicalDay {
  /** The world days that ran. */
  days: number;
  /** The site that ran, in a world of several. */
  site?: string;
  kinds: KindOfDay[];
}

const SLOTS = 48;
const MOST_FOLLOWED = 30;

interface AgentRecord {
  /** The project's goals as conditions about this agent, with a gap for each that it does not have. */
  goals: (LevelCondition | undefined)[];
  /** The samples in which it was at the site, by slot. */
  present: number[];
  held: number[][];
  actions: Map<string, number[]>;
}

export interface DayRequest {
  /** Each is a type of agent or one agent. */
  kinds: string[];
  days: number;
  /** The index of a site. The default is the first. */
  site?: number;
  /** Once one whole day has run, the run ends after this long. */
  milliseconds?: number;
}

/**
 * Runs one site at the finest level for some days, or until the job is stopped, and tells what some agents of each kind
 * did at each time of day. Given a clock, a slow run reports the day so far as `interim`.
 */
export function typicalDay(whole: Project, request: DayRequest, job: Job, now?: () => number): TypicalDay {
  const { kinds, days, site = 0, milliseconds = Number.POSITIVE_INFINITY } = request;
  const { project, name } = whole.geography.sites[site] ?? whole.geography.sites[0];
  const reporter = new InterimReporter(job, now);
  const deadline = (now?.() ?? 0) + milliseconds;
  const { levels, settings } = project;
  const everyone = agentsOf(project);
  const groups = kinds.map((kind) => {
    const members = agentsOfGoal(levels, everyone, kind);
    const stride = Math.max(members.length / MOST_FOLLOWED, 1);
    const length = Math.min(members.length, MOST_FOLLOWED);
    return { kind, count: members.length, agents: Array.from({ length }, (_, at) => members[Math.floor(at * stride)]) };
  });
  const records = new Map(
    groups
      .flatMap(({ agents }) => agents)
      .map((agent): [string, AgentRecord] => [
        agent,
        { goals: goalsOf(project, agent), present: zeros(), held: settings.goals.map(zeros), actions: new Map() },
      ]),
  );
  let samples = 0;
  const soFar = (): TypicalDay => ({
    days: samples / SLOTS,
    site: whole.geography.sites.length > 1 ? name : undefined,
    kinds: groups.map(({ kind, count, agents }) => {
      const own = agents.flatMap((agent) => records.get(agent) ?? []);
      return { kind, count, followed: agents.length, ...summarised(own, settings.goals.length) };
    }),
  });
  const isEnough = (): boolean => samples >= SLOTS * days || (samples >= SLOTS && (now?.() ?? 0) > deadline);
  try {
    const simulation = openSimulation(project, { job: { ...job, report: () => {} } });
    simulation.setLevel(levels.length);
    const slotSeconds = (timeAtHour(24, settings.clock) - timeAtHour(0, settings.clock)) / SLOTS;
    while (!isEnough() && !job.shouldStop()) {
      follow(simulation, records, samples * slotSeconds, (samples + 1) * slotSeconds);
      samples++;
      reporter.report({ label: 'Running the world' }, soFar);
    }
  } catch (error) {
    if (!(error instanceof LimitError && error.limit === 'stopped')) throw error;
  }
  return soFar();
}

function goalsOf({ life, settings, levels }: Project, agent: string): AgentRecord['goals'] {
  return life.goals.slice(0, settings.goals.length).map(({ agents, goal }) => {
    if (!agents.includes(agent) || !goal.levels.includes(levels.length)) return undefined;
    const condition = substituteCondition(goal.condition, new Map([[SELF, agent]]));
    return { text: `${agent}: ${goal.text}`, condition, levels: goal.levels };
  });
}

function zeros(): number[] {
  return new Array(SLOTS).fill(0);
}

/** Runs one half hour. Goals are judged in the middle of it. */
function follow(simulation: SiteSimulation, records: Map<string, AgentRecord>, from: number, to: number): void {
  const { project } = simulation;
  const { settings } = project;
  const slotAt = (time: number): number => Math.floor((timeOfDay(time, settings.clock) / 24) * SLOTS) % SLOTS;
  const slot = slotAt((from + to) / 2);
  simulation.runTo((from + to) / 2);
  const state = simulation.present();
  const present = [...records].filter(([agent]) => !state.absent.has(agent));
  for (const [, record] of present) {
    record.present[slot]++;
    for (const [index, goal] of record.goals.entries()) if (goal && state.holds(goal)) record.held[index][slot]++;
  }
  simulation.runTo(to);
  for (const [agent, { actions }] of records) {
    for (const { call, time, level } of simulation.actionsWith(agent, from, to)) {
      if (time < from || time >= to || agentOfCall(project, level, call) !== agent) continue;
      const times = actions.get(call.name) ?? zeros();
      times[slot]++;
      actions.set(call.name, times);
    }
  }
}

function summarised(records: AgentRecord[], goalCount: number): Pick<KindOfDay, 'held' | 'actions'> {
  const total = (of: (record: AgentRecord) => number[] | undefined): number[] =>
    zeros().map((_, slot) => records.reduce((sum, record) => sum + (of(record)?.[slot] ?? 0), 0));
  const present = total((record) => record.present);
  const mean = (sums: number[]): (number | null)[] =>
    sums.map((sum, slot) => (present[slot] > 0 ? sum / present[slot] : null));
  const names = new Set(records.flatMap(({ actions }) => [...actions.keys()]));
  const actions = [...names].map((name) => {
    const times = mean(total((record) => record.actions.get(name)));
    return { name, times, perDay: times.reduce((sum: number, each) => sum + (each ?? 0), 0) };
  });
  return {
    held: Array.from({ length: goalCount }, (_, index) => mean(total(({ held }) => held[index]))),
    actions: actions.sort((first, second) => second.perDay - first.perDay),
  };
}
