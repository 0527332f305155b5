import { type Job, throwIfStopped } from '../../../base/job';
import { edited, type ProjectEdit } from '../../../project/loading/project-edit';
import type { ProjectSource } from '../../../project/source/source';
import { depthCounts } from '../statistics/statistics';
import { GraphSession } from './graph-session';
import type { ComparedGraph, ComparedLevel, ComparisonRequest } from './views';

const EXTENT = { maxStates: 200_000, windowSize: 500, historySteps: 0 };

/** Generates the graphs of two levels from their initial states, to the same depth. The project is not changed. */
export function compareGraphs(
  source: ProjectSource,
  { before, after, depth, oneAgent }: ComparisonRequest,
  job: Job,
): [before: ComparedGraph, after: ComparedGraph] {
  const sessions = new Map<ProjectEdit | undefined, GraphSession>();
  const graphOf = ({ file, edit }: ComparedLevel): ComparedGraph => {
    let session = sessions.get(edit);
    if (!session) {
      session = new GraphSession();
      session.load(edit ? edited(source, edit) : source, true);
      sessions.set(edit, session);
    }
    const level = session.numberOf(file);
    const explorer = session.generate({ ...EXTENT, level, depth, oneAgent }, job);
    throwIfStopped(job);
    const { graph } = explorer.explored;
    const isCutShort = graph.limit !== undefined && graph.limit !== 'depth';
    // A budget ends the search in the middle of a depth, whose counts would be too low.
    const depths = depthCounts(graph).slice(0, isCutShort ? graph.depth(graph.expanded) + 1 : undefined);
    let [states, edges] = [0, 0];
    const totals = depths.map((own, index) => {
      states += own.states;
      edges += index > 0 ? depths[index - 1].edges : 0;
      return { states, edges };
    });
    // The edges that leave the last states of a complete graph are found one depth later.
    if (graph.complete && edges < graph.edges) totals.push({ states, edges: graph.edges });
    return { view: explorer.view(), totals };
  };
  return [graphOf(before), graphOf(after)];
}
