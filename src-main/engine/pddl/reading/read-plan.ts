import type { PlanStep } from '../model';
import type { Read } from '../syntax/read-result';
import { headOf, type SyntaxNode, type Word, wordText } from '../syntax/syntax';
import { type ReadContext, readWith } from './parts/read-context';
import { callsAmong } from './read-calls';

const NUMBER = /^(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/;

/** What follows a time, up to the next time or the end of the line. */
interface Stretch {
  time?: number;
  nodes: SyntaxNode[];
}

/** Gives each colon a word of its own, so that `1:`, `1 :` and `1:move` are read alike. Durations keep theirs. */
function separateColons(node: SyntaxNode): SyntaxNode[] {
  const match = node.kind === 'word' ? /^([^:[]*):(.*)$/.exec(node.text) : null;
  if (!match || (match[1] !== '' && !NUMBER.test(match[1]))) return [node];
  const colon = node.start + match[1].length;
  const words: Word[] = [
    { kind: 'word', text: match[1], start: node.start, end: colon },
    { kind: 'word', text: ':', start: colon, end: colon + 1 },
    { kind: 'word', text: match[2], start: colon + 1, end: node.end },
  ];
  return words.filter(({ text }) => text !== '');
}

function stretchesOf({ tree }: ReadContext): Stretch[] {
  const nodes = tree.roots.flatMap(separateColons);
  const stretches: Stretch[] = [];
  let line = 0;
  for (let index = 0; index < nodes.length; index++) {
    const node = nodes[index];
    const last = stretches.at(-1);
    if (wordText(node) === 'step' && NUMBER.test(wordText(nodes[index + 1]) ?? '')) continue;
    if (NUMBER.test(wordText(node) ?? '') && wordText(nodes[index + 1]) === ':') {
      stretches.push({ time: Number(wordText(node)), nodes: [] });
      index++;
    } else if (last && (last.nodes.length === 0 || tree.lines.line(node.start) === line)) last.nodes.push(node);
    else stretches.push({ nodes: [node] });
    line = tree.lines.line(node.end);
  }
  return stretches;
}

function stepsOf(reading: ReadContext, { time, nodes }: Stretch): PlanStep[] {
  if (time === undefined || nodes.length === 0) return callsAmong(reading, nodes);
  const span = { start: nodes[0].start, end: nodes[nodes.length - 1].end };
  // FF writes "0: MOVE A B".
  const isBare = nodes.every(({ kind }) => kind === 'word');
  const calls = callsAmong(reading, isBare ? [{ kind: 'list', items: nodes, closed: true, ...span }] : nodes);
  return calls.map((call) => Object.assign(call, { time }));
}

/** Returns the steps of `(define (plan NAME) (:steps ...))`, as story planners write it, without those only intended. */
function definedSteps([root, second]: readonly SyntaxNode[]): SyntaxNode[] | undefined {
  if (second || root?.kind !== 'list' || headOf(root) !== 'define' || headOf(root.items[1]) !== 'plan') return;
  return root.items
    .flatMap((section) => (section.kind === 'list' && headOf(section) === ':steps' ? section.items.slice(1) : []))
    .filter((step) => headOf(step) !== 'non-executed');
}

/**
 * Reads the steps of a plan. If each has a time, such as `2.5:`, they are sorted by it, as the planning competitions
 * do.
 */
export function readPlan(text: string, file: string): Read<PlanStep[]> {
  return readWith(text, file, (reading) => {
    const defined = definedSteps(reading.tree.roots);
    if (defined) return callsAmong(reading, defined);
    const steps = stretchesOf(reading).flatMap((stretch) => stepsOf(reading, stretch));
    if (steps.every(({ time }) => time !== undefined)) steps.sort((a, b) => (a.time ?? 0) - (b.time ?? 0));
    return steps;
  });
}
