import { type Job, throwIfStopped } from '../../../base/job';
import { edited, type ProjectEdit } from '../../../project/loading/project-edit';
import type { Level } from '../../../project/project';
import type { ProjectSource } from '../../../project/source/source';
import { ExploredGraph } from './explored-graph';
import { Explorer } from './explorer';
import { GraphSession } from './graph-session';
import type { ComparedGraph, ComparedLevel, ComparisonRequest, GraphRequest } from './views';
import { withinSteps } from './within-steps';

const EXTENT = { maxStates: 200_000, windowSize: 500, historySteps: 0 };

/**
 * Generates the graphs of two levels from their initial states, to the same depth. A macro of one level counts for as
 * many steps as it stands for in the other, so that both graphs cover the same stretch of the story. The project is not
 * changed.
 */
export function compareGraphs(
  source: ProjectSource,
  { before, after, ...choice }: ComparisonRequest,
  job: Job,
): [before: ComparedGraph, after: ComparedGraph] {
  const sessions = new Map<ProjectEdit | undefined, GraphSession>();
  const sides = [before, after].map((side) => {
    let session = sessions.get(side.edit);
    if (!session) {
      session = new GraphSession();
      session.load(side.edit ? edited(source, side.edit) : source, true);
      sessions.set(side.edit, session);
    }
    return { side, session, level: session.level(session.numberOf(side.file)) };
  });
  const graphAt = (index: number, agent: string | undefined): ComparedGraph => {
    const { side, session, level } = sides[index];
    const request = { ...EXTENT, ...choice, agent, level: level.number };
    return graphOf(session, request, macroLengths(side, level, sides[1 - index].level), job);
  };
  const first = graphAt(0, choice.agent);
  return [first, graphAt(1, first.view.agent)];
}

/** Lists the macros that the other level lacks, and has all the steps of. */
function macroLengths({ added }: ComparedLevel, level: Level, other: Level): ComparedGraph['macros'] {
  const isInOther = (name: string): boolean => other.domain.actions.some((action) => action.name === name);
  const declared = level.macros.map(({ name, steps }) => ({ name, steps: steps.map((step) => step.name) }));
  return [...declared.filter(({ name }) => name !== added?.name), ...(added ? [added] : [])]
    .filter(({ name, steps }) => steps.length > 1 && !isInOther(name) && steps.every(isInOther))
    .map(({ name, steps }) => ({ name, length: steps.length }));
}

function graphOf(
  session: GraphSession,
  request: GraphRequest & { depth: number },
  macros: ComparedGraph['macros'],
  job: Job,
): ComparedGraph {
  const whole = session.generate(request, job);
  throwIfStopped(job);
  const { graph: generated, allowed } = whole.explored;
  const isCutShort = generated.limit !== undefined && generated.limit !== 'depth';
  // A budget ends the search in the middle of a depth, whose counts would be too low.
  const depth = isCutShort ? generated.depth(generated.expanded) : request.depth;
  const lengths = generated.task.actions.map(({ name }) => macros.find((macro) => macro.name === name)?.length ?? 1);
  const { graph, totals, rim } = withinSteps(generated, lengths, depth);
  const complete = rim.size === 0;
  while (complete && totals.length > 1 && totals[totals.length - 2].edges === graph.edges) totals.pop();
  const part = new Explorer(new ExploredGraph(graph, allowed), whole.level, whole.request);
  part.groupIfSmall(job);
  const view = part.view();
  for (const node of view.nodes) {
    if (node.state === undefined || !rim.has(node.state)) continue;
    node.marks.push('expandable');
    if (node.role === 'dead-end') node.role = 'frontier';
  }
  return { view: { ...view, complete, limit: complete ? undefined : (generated.limit ?? 'depth') }, totals, macros };
}
