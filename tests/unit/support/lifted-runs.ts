import { callFromText, callText } from '../../../src-main/engine/pddl/model';
import type { Project } from '../../../src-main/engine/project/project';
import type { ProjectSource } from '../../../src-main/engine/project/source/source';
import type { Simulator } from '../../../src-main/engine/regions/planning/lifted/simulator';
import type { Dice } from './dice';
import { replay } from './replay.mjs';

/** Does one of the things that a game may do to a run between two turns, and mostly leaves errands on. */
export function meddle(simulator: Simulator, project: Project, dice: Dice, change?: () => string) {
  const kind = dice.pick(['nothing', 'nothing', 'set', 'force', 'rest', 'pool'] as const);
  simulator.useErrands(dice.chance(80));
  if (kind === 'set' && change) simulator.change({ kind, effect: change() });
  if (kind === 'rest') simulator.rest([dice.pick(simulator.agents)], simulator.turn + dice.below(9));
  if (kind === 'force') {
    const { acts } = simulator.stateAt().applicable();
    const forced = acts.length > 0 ? [dice.pick(acts).call] : [];
    if (!simulator.faultOf(forced)) simulator.step(simulator.propose({ forced }));
  }
  const [pool] = project.life.pools.values();
  if (kind !== 'pool' || !pool) return;
  const name = dice.pick(pool.members);
  if (simulator.absent.has(name))
    simulator.change({ kind: 'spawn', name, effect: pool.start?.text.replaceAll('?self', name) });
  else {
    const derived = project.levels.at(-1)?.domain.rules.map((rule) => rule.name);
    const facts = [...simulator.stateAt().changing()].filter(([text, value]) => {
      const call = callFromText(text);
      return value === true && call.terms.includes(name) && !derived?.includes(call.name);
    });
    simulator.change({ kind: 'retire', name, effect: `(and ${facts.map(([text]) => `(not ${text})`).join(' ')})` });
  }
}

/** What the independent replayer finds wrong with a whole run, but for a controlled agent's acting. */
export function faultsIn({ files }: ProjectSource, simulator: Simulator) {
  const level = JSON.parse(files['alibi.json']).levels.length;
  const entries = simulator.entries(0, simulator.turn).map(({ start, end, change, acts }) => ({
    level,
    start,
    end,
    change,
    actions: acts.map(({ call }) => ({ name: call.name, arguments: call.terms, text: callText(call) })),
  }));
  const busy = new Set(entries.flatMap(({ start, change }) => (change ? [] : start)));
  const { turn, turnSeconds } = simulator;
  const idle = Array.from({ length: turn }, (_, at) => ({
    level,
    start: at * turnSeconds,
    end: (at + 1) * turnSeconds,
  }))
    .filter(({ start }) => !busy.has(start))
    .map((each) => ({ ...each, actions: [] }));
  const history = [...entries, ...idle].sort((first, second) => first.start - second.start || first.end - second.end);
  const report = replay(files, history, Object.fromEntries(simulator.stateAt().changing()));
  const faults: string[] = report.faults.filter((fault: string) => !fault.includes(' is controlled'));
  return report.hurried > 0 ? [...faults, `${report.hurried} steps are hurried`] : faults;
}

/** All that a run tells of itself. */
export function outcomeOf(simulator: Simulator) {
  return {
    entries: simulator.entries(0, simulator.turn),
    state: simulator.stateAt().changing(),
    absent: simulator.absent,
    counters: simulator.counters(),
    failedGoals: simulator.failedGoals(),
    forgotten: simulator.forgotten,
  };
}
