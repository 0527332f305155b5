import { nearestName } from '../../engine/base/nearest-name';
import { callText } from '../../engine/pddl/model';
import { agentsOf } from '../../engine/project/agents';
import type { Level, Project } from '../../engine/project/project';
import { proposeAgents } from '../../engine/project/propose-agents';
import { projectSchema } from '../../engine/project/settings/schema';
import { PROJECT_FORMAT } from '../../engine/project/settings/schema-parts';
import { GroundLevel } from '../../engine/regions/planning/grounded/level/ground-level';
import { ground } from '../../engine/task/grounding/ground';
import { allowedActions } from '../../engine/tools/graph/allowed-actions';
import { groundForAgent } from '../../engine/tools/graph/explorer/agent-level';
import { graphml } from '../../engine/tools/graph/export/graphml';
import { generateGraph, type StateGraph } from '../../engine/tools/graph/generate';
import { findPatterns, type PatternGroup } from '../../engine/tools/graph/patterns/patterns';
import { graphStatistics } from '../../engine/tools/graph/statistics/statistics';
import { checkOutputs, fileOfOption } from '../../files/outputs';
import { saveFile } from '../../files/save';
import { readTaskFiles } from '../input/input';
import { chosenLevel } from '../input/level-input';
import { checkProjectOutputs } from '../input/output-files';
import { openProject } from '../input/project-input';
import { EXIT } from '../process/exit-status';
import { CommandFailure, type OutputOptions, printResult } from '../process/output';
import { timedJob } from '../process/timed-job';
import { type GraphReport, graphText } from '../reports/graph-text';

export interface GraphCommandOptions extends OutputOptions {
  level?: number;
  depth?: number;
  maxStates?: number;
  timeLimit?: number;
  tree?: boolean;
  agent?: string;
  oneAgent?: boolean;
  agents?: string[];
  ignore?: string[];
  patterns?: boolean;
  graphml?: string;
  light?: boolean;
}

type World = Pick<Project, 'levels' | 'settings'>;

const MOST_GROUPED_INSTANCES = 10_000;
const LIMIT_NOTES = {
  states: 'the budget of states ran out; raise --max-states, or set --depth',
  memory: 'the graph outgrew its memory; set --depth or a lower --max-states',
  stopped: 'the time ran out; raise --time-limit, or set --depth',
};

export async function graph(path: string, problem: string | undefined, options: GraphCommandOptions): Promise<void> {
  if (options.light && options.graphml === undefined) throw new CommandFailure('--light needs --graphml');
  const outputs = [fileOfOption('--graphml', options.graphml)];
  if (problem === undefined) checkProjectOutputs(path, outputs);
  else
    checkOutputs(outputs, [
      { path, role: 'the domain' },
      { path: problem, role: 'the problem' },
    ]);
  const world = problem === undefined ? openProject(path) : bareWorld(path, problem);
  const { level, allowed } = prepare(world, options);
  const { depth, maxStates, tree, light } = options;
  const made = generateGraph(level.task, { depth, maxStates, tree, allowed, job: timedJob(options.timeLimit) });
  const job = timedJob();
  const patterns = options.patterns
    ? findPatterns(made, { job, maxInstances: MOST_GROUPED_INSTANCES }).groups
    : undefined;
  if (options.graphml !== undefined) await saveFile(options.graphml, graphml(made, level, { light, patterns, job }));
  const { states, edges, complete, limit } = made;
  const statistics = graphStatistics(made, level.level.domain, job);
  const report: GraphReport = { states, edges, complete, limit, ...statistics, patterns: patternRows(made, patterns) };
  printResult(options, report, () => graphText(report));
  if (limit && limit !== 'depth') throw new CommandFailure(LIMIT_NOTES[limit], EXIT.undecided);
}

function bareWorld(domainFile: string, problemFile: string): World {
  const files = { problem: 'problem.pddl', levels: [{ domain: 'domain.pddl' }] };
  const task = readTaskFiles(domainFile, problemFile);
  const agents = proposeAgents(task.domain);
  const settings = projectSchema.parse({ format: PROJECT_FORMAT, kind: 'planning', agents, ...files });
  return { settings, levels: [{ ...task, number: 1, domainFile, macros: [], observability: 0, turnSeconds: 1 }] };
}

function prepare(world: World, options: GraphCommandOptions): { level: GroundLevel; allowed: Uint8Array } {
  const chosen = chosenLevel(world, options.level);
  const { domain, problem } = chosen;
  const ignore = options.ignore && knownNames(options.ignore, domain.actions, 'action');
  const agents = options.agents ? knownNames(options.agents, agentKindsOf(chosen), 'type') : world.settings.agents;
  const acting = { levels: world.levels, settings: { ...world.settings, agents } };
  const agentNames = agentsOf(acting);
  if (options.agent !== undefined) {
    const known = [...domain.constants, ...problem.objects].filter(({ name }) => agentNames.has(name));
    const [wanted] = knownNames([options.agent], known, 'agent', 'level');
    const { level } = groundForAgent(acting, { number: chosen.number, wanted }, timedJob(options.timeLimit));
    return { level, allowed: allowedActions(level, agents, { ignore }) };
  }
  if (options.oneAgent && agentNames.size === 0) {
    throw new CommandFailure('--one-agent needs agents; name their types with --agents');
  }
  const level = new GroundLevel(chosen, ground(domain, problem, { job: timedJob(options.timeLimit) }), agentNames);
  return { level, allowed: allowedActions(level, agents, { oneAgent: options.oneAgent, ignore }) };
}

function agentKindsOf({ domain }: Level): { name: string }[] {
  return [...domain.types, ...domain.predicates.filter(({ parameters }) => parameters.length === 1)];
}

function knownNames(typed: string[], declared: { name: string }[], what: string, owner = 'domain'): string[] {
  const known = declared.map(({ name }) => name);
  return typed.map((text) => {
    const name = text.toLowerCase().normalize('NFC');
    if (known.includes(name)) return name;
    const nearest = nearestName(name, known);
    throw new CommandFailure(`the ${owner} has no ${what} "${text}"${nearest ? `; did you mean "${nearest}"?` : ''}`);
  });
}

function patternRows({ task }: StateGraph, groups: PatternGroup[] | undefined): GraphReport['patterns'] {
  return groups?.map(({ shape, actions, count, instances: [{ paths }] }) => ({
    shape,
    actions,
    count,
    example: paths.map((path) => path.map((action) => callText(task.actions[action]))),
  }));
}
