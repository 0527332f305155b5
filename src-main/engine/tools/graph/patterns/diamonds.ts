import type { StateGraph } from '../state-graph';
import type { Catalogue, PatternFinder, PatternGroup } from './catalogue';

/**
 * A diamond is two two-step paths from a state at depth d, through different states at d + 1, to one state at
 * d + 2, whatever other edges touch them.
 */
export function diamondFinder(graph: StateGraph, catalogue: Catalogue): PatternFinder {
  const { kinds, kindCount } = catalogue;
  const groupsByKinds = new Map<number, PatternGroup>();
  // The two-step paths from the entry at hand. `earlier` links those with one exit, beginning at `latest[exit]`.
  const [firsts, seconds, middles, exits, earlier]: number[][] = [[], [], [], [], []];
  const latest = new Int32Array(graph.states).fill(-1);

  function record(entry: number, one: number, other: number): void {
    const pair = (path: number): number => kinds[firsts[path]] * kindCount + kinds[seconds[path]];
    const key = pair(one) * kindCount * kindCount + pair(other);
    let group = groupsByKinds.get(key);
    if (!group) {
      group = catalogue.groupOf('diamond', [firsts[one], seconds[one], firsts[other], seconds[other]]);
      groupsByKinds.set(key, group);
    }
    if (!catalogue.tally(group)) return;
    group.instances.push({
      states: [entry, middles[one], middles[other], exits[one]],
      paths: [one, other].map((path) => [firsts[path], seconds[path]]),
    });
  }

  return (entry) => {
    const depth = graph.depth(entry);
    const firstMiddle = graph.layerStart(depth + 1);
    const firstExit = graph.layerStart(depth + 2);
    let count = 0;
    for (let first = graph.edgeStart(entry), last = graph.edgeEnd(entry); first < last; first++) {
      const middle = graph.target(first);
      if (middle < firstMiddle) continue;
      for (let second = graph.edgeStart(middle), end = graph.edgeEnd(middle); second < end; second++) {
        const exit = graph.target(second);
        if (exit < firstExit) continue;
        firsts[count] = graph.action(first);
        seconds[count] = graph.action(second);
        middles[count] = middle;
        exits[count] = exit;
        earlier[count] = latest[exit];
        for (let path = latest[exit]; path >= 0; path = earlier[path]) {
          if (middles[path] !== middle) record(entry, path, count);
        }
        latest[exit] = count++;
      }
    }
    for (let path = 0; path < count; path++) latest[exits[path]] = -1;
  };
}
