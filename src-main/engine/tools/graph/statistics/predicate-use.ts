import { type Job, throwIfStopped } from '../../../base/job';
import type { Action, Domain } from '../../../pddl/model';
import { effectReadsOf, readsOf, writesOf } from '../../../pddl/walk';
import { factWords } from '../../../task/task';
import type { StateGraph } from '../state-graph';

const STATES_BETWEEN_POLLS = 1024;

/** How a predicate or a function takes part in a graph. The counts are of edges. */
export interface PredicateUse {
  name: string;
  /** The edges along which one of its facts or numbers changes. */
  changed: number;
  /** The edges whose action reads it in a condition or a value, also by way of derived predicates. */
  read: number;
  /** The edges whose action has it in an effect, whether or not that changes anything. */
  written: number;
  /** The names of those actions. */
  readers: string[];
  writers: string[];
}

/** Counts how each predicate and function is used, with the most often changed first. */
export function predicateUse(graph: StateGraph, domain: Domain, job: Job): PredicateUse[] {
  const names = [...new Set([...domain.predicates, ...domain.functions].map(({ name }) => name))];
  const changed = countChanges(graph, names, job);
  const edgesByName = countEdgesByName(graph);
  const actions = domain.actions.map((action) => ({
    name: action.name,
    reads: namesRead(action, domain),
    writes: new Set(Object.values(writesOf(action.effect)).flatMap((calls: { name: string }[]) => calls.map(nameOf))),
  }));
  const edgesOf = (users: string[]): number => users.reduce((sum, name) => sum + (edgesByName.get(name) ?? 0), 0);
  return names
    .map((name, index): PredicateUse => {
      const readers = actions.filter(({ reads }) => reads.has(name)).map(nameOf);
      const writers = actions.filter(({ writes }) => writes.has(name)).map(nameOf);
      return { name, changed: changed[index], read: edgesOf(readers), written: edgesOf(writers), readers, writers };
    })
    .sort((first, second) => second.changed - first.changed || second.read - first.read);
}

function nameOf({ name }: { name: string }): string {
  return name;
}

function namesRead({ precondition, effect }: Action, { rules }: Domain): Set<string> {
  const direct = [readsOf(precondition), effectReadsOf(effect)];
  const names = new Set(direct.flatMap(({ facts, numbers }) => [...facts, ...numbers].map(nameOf)));
  for (const name of names) {
    for (const { facts, numbers } of rules.filter((rule) => rule.name === name).map(({ body }) => readsOf(body))) {
      for (const call of [...facts, ...numbers]) names.add(call.name);
    }
  }
  return names;
}

function countEdgesByName(graph: StateGraph): Map<string, number> {
  const byAction = new Int32Array(graph.task.actions.length);
  for (let edge = 0; edge < graph.edges; edge++) byAction[graph.action(edge)]++;
  const byName = new Map<string, number>();
  graph.task.actions.forEach(({ name }, action) => {
    byName.set(name, (byName.get(name) ?? 0) + byAction[action]);
  });
  return byName;
}

/** Counts the changes of each of `names`. Changes of any other name are counted in one extra slot. */
function countChanges(graph: StateGraph, names: string[], job: Job): Int32Array {
  const { task } = graph;
  const slots = new Map(names.map((name, slot) => [name, slot]));
  const slotOf = ({ name }: { name: string }): number => slots.get(name) ?? names.length;
  const [factSlots, numberSlots] = [task.facts, task.numbers].map((calls) => Int32Array.from(calls, slotOf));
  const counts = new Int32Array(names.length + 1);
  const lastEdge = new Int32Array(names.length + 1).fill(-1);
  const [before, after] = [new Int32Array(task.words), new Int32Array(task.words)];
  const firstNumber = factWords(task);
  const note = (slot: number, edge: number): void => {
    if (lastEdge[slot] !== edge) counts[slot]++;
    lastEdge[slot] = edge;
  };
  for (let state = 0; state < graph.states; state++) {
    if (state % STATES_BETWEEN_POLLS === 0) {
      throwIfStopped(job);
      job.report({ label: 'Counting changes', fraction: state / graph.states });
    }
    graph.state(state, before);
    for (let edge = graph.edgeStart(state), end = graph.edgeEnd(state); edge < end; edge++) {
      graph.state(graph.target(edge), after);
      for (let word = 0; word < firstNumber; word++) {
        for (let bits = before[word] ^ after[word]; bits !== 0; bits &= bits - 1) {
          note(factSlots[(word << 5) + 31 - Math.clz32(bits & -bits)], edge);
        }
      }
      for (let word = firstNumber; word < firstNumber + 2 * numberSlots.length; word++) {
        if (before[word] !== after[word]) note(numberSlots[(word - firstNumber) >> 1], edge);
      }
    }
  }
  return counts;
}
