import { readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { UNWATCHED } from '../../src-main/engine/base/job';
import { soundProject } from '../../src-main/engine/project/loading/load';
import { edited } from '../../src-main/engine/project/loading/project-edit';
import type { ProjectSource } from '../../src-main/engine/project/source/source';
import { ground } from '../../src-main/engine/task/grounding/ground';
import { proposeLevels } from '../../src-main/engine/tools/abstraction/proposals/propose';
import { countStates } from '../../src-main/engine/tools/abstraction/proposals/state-counter';
import { type Bench, sharedPath } from './bench';

/** A task is enumerable if it has at most this many reachable states, and they can be counted in this time. */
const ENUMERABLE = 1_000_000;
const SECONDS_TO_COUNT = 10;
const SECONDS_FOR_A_DOMAIN = 12;

interface Entry {
  domain: string;
  problem: string;
}

/** Time of this process alone, so that other work on the machine matters little. */
function cpuMilliseconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

function coarsestStates(source: ProjectSource) {
  const [{ domain, problem }] = soundProject(source).levels;
  const end = cpuMilliseconds() + 1000 * SECONDS_TO_COUNT;
  return countStates(ground(domain, problem), ENUMERABLE, { ...UNWATCHED, shouldStop: () => cpuMilliseconds() > end });
}

/** Goes up through a domain's tasks by the size of their files, until one has too many states. */
function largestEnumerable(folder: string, entries: Entry[]) {
  const size = ({ problem }: Entry) => statSync(join(folder, problem)).size;
  let largest: { problem: string; source: ProjectSource; states: number } | undefined;
  for (const entry of entries.toSorted((first, second) => size(first) - size(second))) {
    const [domain, problem] = [entry.domain, entry.problem].map((file) => readFileSync(join(folder, file), 'utf8'));
    const source = { files: { 'd.pddl': domain, 'p.pddl': problem }, bare: { domain: 'd.pddl', problem: 'p.pddl' } };
    const { states, complete } = coarsestStates(source);
    if (!complete) break;
    if (states > (largest?.states ?? 0)) largest = { problem: entry.problem, source, states };
  }
  return largest;
}

/** What `alibi abstract --strict` keeps, and the states of its coarsest level. */
function derive(source: ProjectSource) {
  const options = { clock: cpuMilliseconds, seconds: SECONDS_FOR_A_DOMAIN, strict: true, alternatives: false };
  const { proposals, complete } = proposeLevels(source, soundProject(source), options);
  const kept = proposals.filter(({ recommended }) => recommended);
  const edit = kept.at(-1)?.edit;
  const tally = (verdict: string) => proposals.filter((each) => !each.recommended && each.verdict === verdict).length;
  const levels = kept.map(({ title, allowExtra }) => title + (allowExtra.length > 0 ? ` (extra: ${allowExtra})` : ''));
  const none = `none: ${tally('refuted')} refuted, ${tally('undecided')} undecided, ${tally('proved')} of no use`;
  const count = edit && coarsestStates(edited(source, edit));
  if (count && !count.complete) throw new Error('the derived level could not be counted');
  return {
    states: count?.states,
    text: (levels.join('; ') || none) + (complete ? '' : '; out of time'),
  };
}

export function run(bench: Bench) {
  const folder = sharedPath('ipc');
  if (!folder) return bench.skip('competition tasks', 'the shared folder is absent');
  const entries: Entry[] = JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8'));
  const shares: number[] = [];
  for (const name of new Set(entries.map(({ problem }) => dirname(problem)))) {
    const began = cpuMilliseconds();
    const task = largestEnumerable(
      folder,
      entries.filter(({ problem }) => dirname(problem) === name),
    );
    if (!task) {
      bench.note(`${name}: no task is enumerable`);
      continue;
    }
    const { states = task.states, text } = derive(task.source);
    shares.push(states / task.states);
    const seconds = ((cpuMilliseconds() - began) / 1000).toFixed(0);
    bench.note(
      `${task.problem}: ${task.states} -> ${states} states (${((100 * states) / task.states).toPrecision(3)}%), ${text}, ${seconds} s`,
    );
  }
  bench.figure('domains with half the states or fewer', shares.filter((share) => share <= 0.5).length, { atLeast: 6 });
  bench.figure('domains with a tenth of the states or fewer', shares.filter((share) => share <= 0.1).length, {
    atLeast: 3,
  });
}
