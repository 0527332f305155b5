import { type Job, LimitError } from '../../../base/job';
import { diagnosticText } from '../../../pddl/diagnostic';
import { loadProject } from '../../../project/loading/load';
import type { Level, Project } from '../../../project/project';
import type { ProjectSource } from '../../../project/source/source';
import { LevelGrounder } from '../../../regions/planning/grounded/hierarchy/grounded-project';
import type { GroundLevel } from '../../../regions/planning/grounded/level/ground-level';
import { allowedActions } from '../allowed-actions';
import { generateGraph } from '../generate';
import { groundForAgent } from './agent-level';
import { ExploredGraph } from './explored-graph';
import { Explorer } from './explorer';
import { packedState } from './packing';
import type { GraphRequest, LevelActions } from './views';

/** The last project that had no errors, and the graph of it that is being explored. */
export class GraphSession {
  private project: Project | undefined;
  private grounder: LevelGrounder | undefined;
  private open: Explorer | undefined;

  /** Throws the first error of a project, unless an earlier version of it stands in. */
  load(source: ProjectSource, isNew: boolean): LevelActions[] {
    const { project, diagnostics } = loadProject(source);
    if (project || isNew) [this.project, this.grounder] = [project, undefined];
    if (isNew) this.open = undefined;
    const loaded = this.project;
    if (!loaded) throw new Error(diagnostics.filter(({ severity }) => severity === 'error').map(diagnosticText)[0]);
    return loaded.levels.map(({ domain }) => ({
      actions: domain.actions.map((action) => ({ name: action.name, place: loaded.locate(action) })),
      hasAgents: loaded.settings.agents.length > 0 || domain.actions.some(({ agents }) => agents.length > 0),
    }));
  }

  level(number: number): Level {
    const level = this.project?.levels[number - 1];
    if (!level) throw new Error(`The project has no level ${number}.`);
    return level;
  }

  numberOf(domainFile: string): number {
    const level = this.project?.levels.find((each) => each.domainFile === domainFile);
    if (!level) throw new Error(`No level of the project is in ${domainFile}.`);
    return level.number;
  }

  get explorer(): Explorer {
    if (!this.open) throw new Error('Generate a graph first.');
    return this.open;
  }

  generate(request: GraphRequest, job: Job): Explorer {
    const { level, agents, agent } = this.ground(request, job);
    const { depth, maxStates, tree, readableStates = Number.POSITIVE_INFINITY } = request;
    const allowed = allowedActions(level, agents, { ...request, oneAgent: request.oneAgent && agent === undefined });
    const start = request.start && packedState(level, request.start);
    // Two large graphs need not be in memory at once.
    this.open = undefined;
    const options = { start, maxStates, tree, allowed, job };
    let graph = generateGraph(level.task, { ...options, depth });
    if (graph.states > readableStates && graph.limit !== 'stopped') {
      graph = generateGraph(level.task, { ...options, depth: Math.max(1, graph.depth(readableStates) - 1) });
    }
    this.open = new Explorer(new ExploredGraph(graph, allowed), level, { ...request, agent });
    this.open.groupIfSmall(job);
    return this.open;
  }

  private ground(
    { level: number, agent, start }: GraphRequest,
    job: Job,
  ): { level: GroundLevel; agents: string[]; agent?: string } {
    const { project } = this;
    if (!project?.levels[number - 1]) throw new Error(`The project has no level ${number}.`);
    this.grounder ??= new LevelGrounder(project);
    try {
      const { agents } = project.settings;
      if (agent !== undefined) return { ...groundForAgent(project, { number, wanted: agent, start }, job), agents };
      return { level: this.grounder.level(number, job), agents };
    } catch (error) {
      if (!(error instanceof LimitError) || error.limit !== 'size') throw error;
      const advice = agent === undefined ? 'Let only one agent act' : 'Try a problem with fewer objects';
      throw new Error(`This world is too large for a state graph: ${error.message}. ${advice}.`);
    }
  }
}
