import { loadProject } from '../../../../../src-main/engine/project/loading/load';
import { groundProject } from '../../../../../src-main/engine/regions/planning/grounded/hierarchy/grounded-project';
import { ground } from '../../../../../src-main/engine/task/grounding/ground';
import { generateGraph } from '../../../../../src-main/engine/tools/graph/generate';
import { readProjectSource } from '../../../../../src-main/files/project-folder';
import { taskOf } from '../../../support/pddl-text';

export function worldAt(path: string) {
  return groundProject(loadProject(readProjectSource(path).source).project);
}

export const rovers = () => worldAt('resources/examples/rovers');

/** The graph of a walk along edges between numbered places, from place 0. */
export function walkGraph(edges: [number, number][], options = {}) {
  const places = [...new Set([0, ...edges.flat()])].map((place) => `p${place}`).join(' ');
  const roads = edges.map(([from, to], index) => `(road r${index} p${from} p${to})`).join(' ');
  const { domain, problem } = taskOf(
    `(define (domain walk) (:predicates (at ?p) (road ?r ?p ?q))
       (:action go :parameters (?r ?p ?q) :precondition (and (at ?p) (road ?r ?p ?q))
         :effect (and (not (at ?p)) (at ?q))))`,
    `(define (problem walk) (:domain walk) (:objects ${places} ${edges.map((_, index) => `r${index}`).join(' ')})
       (:init (at p0) ${roads}) (:goal (and)))`,
  );
  return generateGraph(ground(domain, problem), options);
}

export function edgesOf(graph: ReturnType<typeof generateGraph>) {
  return Array.from({ length: graph.states }, (_, from) =>
    Array.from({ length: graph.edgeEnd(from) - graph.edgeStart(from) }, (_, index) => {
      const edge = graph.edgeStart(from) + index;
      return { from, to: graph.target(edge), action: graph.action(edge) };
    }),
  ).flat();
}
