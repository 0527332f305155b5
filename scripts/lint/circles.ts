/** Finds circles of imports among files and among folders. */

import type { Import } from './imports';

/** Files or folders that import one another in a ring. */
export interface Circle {
  /** Each imports the next, and the last imports the first. */
  members: string[];
  /** The imports of the step that has the fewest, which is usually the step to remove. */
  weakest: Import[];
}

/** For each file or folder, the imports that lead to each other one. */
type Graph = Map<string, Map<string, Import[]>>;

export function fileCircles(imports: readonly Import[]): Circle[] {
  return circlesIn(graphOf(imports, ({ from, to }) => [from, to]));
}

/**
 * Finds circles among the subfolders of any folder. A subfolder counts with all that lies beneath it. The files that lie
 * directly in the folder count together as one more subfolder, which is written `folder/*`.
 */
export function folderCircles(imports: readonly Import[]): Circle[] {
  return circlesIn(
    graphOf(imports, ({ from, to }) => {
      const [source, target] = [from, to].map((file) => [...file.split('/').slice(0, -1), '*']);
      const depth = source.findIndex((part, index) => part !== target[index]);
      if (depth < 0) return undefined;
      return [source.slice(0, depth + 1).join('/'), target.slice(0, depth + 1).join('/')];
    }),
  );
}

function graphOf(imports: readonly Import[], endsOf: (each: Import) => [string, string] | undefined): Graph {
  const graph: Graph = new Map();
  for (const each of imports) {
    const ends = endsOf(each);
    if (!ends) continue;
    const [from, to] = ends;
    const steps = graph.get(from) ?? new Map<string, Import[]>();
    graph.set(from, steps.set(to, [...(steps.get(to) ?? []), each]));
  }
  return graph;
}

/** Reports one circle after another and removes its weakest step from the graph, until no circle is left. */
function circlesIn(graph: Graph): Circle[] {
  const circles: Circle[] = [];
  for (let members = findCircle(graph); members; members = findCircle(graph)) {
    const steps = members.map((from, index, all) => {
      const to = all[(index + 1) % all.length];
      return { from, to, imports: graph.get(from)?.get(to) ?? [] };
    });
    const weakest = steps.reduce((least, step) => (step.imports.length < least.imports.length ? step : least));
    graph.get(weakest.from)?.delete(weakest.to);
    circles.push({ members, weakest: weakest.imports });
  }
  return circles;
}

function findCircle(graph: Graph): string[] | undefined {
  const finished = new Set<string>();
  const path: string[] = [];
  const visit = (node: string): string[] | undefined => {
    if (finished.has(node)) return undefined;
    if (path.includes(node)) return path.slice(path.indexOf(node));
    path.push(node);
    for (const next of graph.get(node)?.keys() ?? []) {
      const circle = visit(next);
      if (circle) return circle;
    }
    path.pop();
    finished.add(node);
    return undefined;
  };
  for (const node of graph.keys()) {
    const circle = visit(node);
    if (circle) return circle;
  }
  return undefined;
}
