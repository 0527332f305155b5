import type { Call, DerivedRule } from './model';
import { literalsOf } from './walk';

export interface Stratification {
  /** The strata in the order of evaluation. Each holds the rules of predicates that depend on one another. */
  strata: DerivedRule[][];
  /** Negated atoms whose predicate is in the stratum of their own rule. Empty for a checked domain. */
  conflicts: { rule: DerivedRule; atom: Call }[];
}

/** The nodes reached from `root` and not yet in `seen`, each after its successors. */
function postorder(root: string, successors: Map<string, string[]>, seen: Set<string>): string[] {
  if (seen.has(root)) return [];
  const order: string[] = [];
  const path = [{ node: root, next: 0 }];
  seen.add(root);
  while (path.length > 0) {
    const step = path[path.length - 1];
    const successor = successors.get(step.node)?.[step.next++];
    if (successor === undefined) {
      order.push(step.node);
      path.pop();
    } else if (!seen.has(successor)) {
      seen.add(successor);
      path.push({ node: successor, next: 0 });
    }
  }
  return order;
}

/** Groups rules by the strongly connected components of their dependencies (Kosaraju). */
export function stratify(rules: readonly DerivedRule[]): Stratification {
  const reads = new Map<string, string[]>(rules.map((rule) => [rule.name, []]));
  const readers = new Map<string, string[]>(rules.map((rule) => [rule.name, []]));
  const literals = rules.map((rule) => literalsOf(rule.body).filter(({ atom }) => reads.has(atom.name)));
  rules.forEach((rule, index) => {
    for (const { atom } of literals[index]) {
      reads.get(rule.name)?.push(atom.name);
      readers.get(atom.name)?.push(rule.name);
    }
  });
  const ordered = new Set<string>();
  const order = [...reads.keys()].flatMap((name) => postorder(name, readers, ordered)).reverse();
  const grouped = new Set<string>();
  const components = order.map((name) => postorder(name, reads, grouped)).filter((names) => names.length > 0);
  const stratumOf = new Map(components.flatMap((names, index) => names.map((name) => [name, index])));

  const result: Stratification = { strata: components.map(() => []), conflicts: [] };
  rules.forEach((rule, index) => {
    const stratum = stratumOf.get(rule.name) as number;
    result.strata[stratum].push(rule);
    for (const { atom, negated } of literals[index]) {
      if (negated && stratumOf.get(atom.name) === stratum) result.conflicts.push({ rule, atom });
    }
  });
  return result;
}
