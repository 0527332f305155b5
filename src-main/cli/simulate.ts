import { historyFile, type TurnRecord } from '../engine/regions/planning/inspection/history-file';
import { worldStatus } from '../engine/regions/planning/inspection/turn-views';
import { whereaboutsOf } from '../engine/studio/old-sites/site-views';
import { totalCounters } from '../engine/studio/old-sites/totals';
import { forgottenText, historyText } from './history-text';
import { printNote, printResult } from './output';
import type { RunOptions } from './run-options';
import { failedGoalsText } from './run-report';
import { noAlibi, scheduledRun, writeRunFiles } from './scheduled-run';

export async function simulate(path: string, options: RunOptions): Promise<void> {
  const driven = scheduledRun(path, options);
  const { world, among } = driven;
  await writeRunFiles(driven, options);
  const history = historyFile(world.history);
  const { level, time, failure, anchors } = worldStatus(world);
  const { clock } = world.project.settings;
  const counters = Object.fromEntries(world.counters());
  const failedGoals = world.failedGoals();
  const sites = among && {
    site: among.name,
    totals: Object.fromEntries(totalCounters(among.all)),
    travellers: among.all.travel.travellers.map(whereaboutsOf),
  };
  printResult(
    options,
    { ...history, seed: world.seed, level, time, anchors, counters, failedGoals, failure, ...sites },
    () =>
      forgottenText(history, clock) +
      historyText(history.turns, clock, history.forgotten?.turns) +
      failedGoalsText(failedGoals, clock),
  );
  warnOfWhatIsUnexplained(history.turns);
  if (world.failure) throw noAlibi(world, world.failure);
}

function warnOfWhatIsUnexplained(turns: TurnRecord[]): void {
  const everyTurn = (turn: TurnRecord): TurnRecord[] => [turn, ...(turn.alibi ?? []).flatMap(everyTurn)];
  const all = turns.flatMap(everyTurn);
  const contradicted = new Set(all.flatMap(({ contradictions = [] }) => contradictions.map(({ text }) => text)));
  if (contradicted.size > 0) printNote(`alibi: warning: near alibis contradict ${[...contradicted].join(', ')}`);
  const anchors = all.filter(({ anchor }) => anchor).length;
  if (anchors > 0)
    printNote(`alibi: warning: ${anchors} unexplained ${anchors === 1 ? 'turn was' : 'turns were'} anchored`);
}
