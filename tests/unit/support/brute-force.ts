import { Interpreter } from '../../../src-main/engine/pddl/interpreter/interpreter';
import type { NamedState } from '../../../src-main/engine/pddl/interpreter/named-state';
import { callText, type Domain, type Problem } from '../../../src-main/engine/pddl/model';

export function stateText(state: NamedState) {
  const numbers = state.values().map(({ fluent, value }) => `${callText(fluent)} = ${value}`);
  return [...state.facts().map(callText), ...numbers].sort().join(' ');
}

/** Dijkstra over the interpreter: the least cost, Infinity if there is no plan, or undefined past `maxStates`. */
export function leastCost(domain: Domain, problem: Problem, maxStates = 300) {
  const interpreter = new Interpreter(domain, problem);
  const open = [{ state: interpreter.state(problem), cost: 0 }];
  const closed = new Set<string>();
  for (let node = open.pop(); node; node = open.sort((a, b) => b.cost - a.cost).pop()) {
    const key = stateText(node.state);
    if (closed.has(key)) continue;
    if (interpreter.holds(node.state, problem.goal)) return node.cost;
    if (closed.add(key).size > maxStates) return undefined;
    for (const call of interpreter.applicableActions(node.state)) {
      const outcome = interpreter.apply(node.state, call);
      if (outcome.applicable) open.push({ state: outcome.state, cost: node.cost + outcome.cost });
    }
  }
  return Infinity;
}
