import { WORLD_CALLS as calls } from '../../api/world-calls';
import { historyFile, type TurnRecord } from '../../engine/regions/planning/inspection/history-file';
import { failureView } from '../../engine/regions/planning/inspection/turn-views';
import type { RunOptions } from '../input/run-options';
import { printNote, printResult } from '../process/output';
import { timedJob } from '../process/timed-job';
import { forgottenText, historyText } from '../reports/history-text';
import { failedGoalsText, requireAlibis } from '../reports/run-report';
import { scheduledRun, writeRunFiles } from './scheduled-run';

export async function simulate(path: string, options: RunOptions): Promise<void> {
  const run = scheduledRun(path, options);
  const { driver, site } = run;
  const { simulation, time } = site;
  await writeRunFiles(run, options);
  const history = historyFile(simulation.history, timedJob());
  const { level, project } = simulation;
  const { anchors } = simulation.history;
  const failure = simulation.failure && failureView(simulation, simulation.failure);
  const { clock } = project.settings;
  const counters = Object.fromEntries(site.counters());
  const failedGoals = site.failedGoals();
  const sites = project.settings.sites && {
    site: site.name,
    totals: calls.counters.run(driver, {}),
    travellers: calls.travellers.run(driver, {}),
  };
  printResult(
    options,
    { ...history, seed: simulation.seed, level, time, anchors, counters, failedGoals, failure, ...sites },
    () =>
      forgottenText(history, clock) +
      historyText(history.turns, clock, history.forgotten?.turns) +
      failedGoalsText(failedGoals, project.settings),
  );
  warnOfWhatIsUnexplained(history.turns);
  requireAlibis(site);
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
