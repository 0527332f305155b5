import type { GroundCondition, Task } from './task';

/** A task's rules, looked up by their head. */
export interface RuleIndex {
  bodies: ReadonlyMap<number, readonly GroundCondition[]>;
  /** Holds every derived fact that can take part in its own derivation. */
  recursive: ReadonlySet<number>;
}

const indexes = new WeakMap<Task, RuleIndex>();

export function ruleIndexOf(task: Task): RuleIndex {
  let index = indexes.get(task);
  if (!index) {
    const bodies = new Map<number, GroundCondition[]>();
    const edges: [number, number][] = [];
    for (const { head, body } of task.strata.flat()) {
      if (bodies.get(head)?.push(body) === undefined) bodies.set(head, [body]);
      for (const fact of body.positive) if (fact >= task.basicFactCount) edges.push([fact, head]);
    }
    const fromCycles = withoutSources(edges);
    const between = withoutSources(fromCycles.map(([from, to]) => [to, from]));
    index = { bodies, recursive: new Set(between.flat()) };
    indexes.set(task, index);
  }
  return index;
}

/** Peels off nodes without incoming edges, and returns the edges that a cycle leads to. */
function withoutSources(edges: [number, number][]): [number, number][] {
  const incoming = new Map<number, number>();
  const targets = new Map<number, number[]>();
  for (const [from, to] of edges) {
    incoming.set(to, (incoming.get(to) ?? 0) + 1);
    if (targets.get(from)?.push(to) === undefined) targets.set(from, [to]);
  }
  const peeled = new Set([...targets.keys()].filter((node) => !incoming.has(node)));
  for (const node of peeled) {
    for (const to of targets.get(node) ?? []) {
      const left = (incoming.get(to) ?? 0) - 1;
      incoming.set(to, left);
      if (left === 0) peeled.add(to);
    }
  }
  return edges.filter(([from]) => !peeled.has(from));
}
