import { type Job, throwIfStopped } from '../engine/jobs/job';
import type { Call } from '../engine/pddl/model';
import type { Project } from '../engine/project/project';
import type { RefinementSettings } from '../engine/project/schema';
import type { GroundAction } from '../engine/task/task';
import { dictatedTurn } from '../engine/worlds/planning/dictation';
import { groundWorld } from '../engine/worlds/planning/ground-world';
import { historyFile, type TurnRecord } from '../engine/worlds/planning/history-file';
import { worldStatus } from '../engine/worlds/planning/inspection/turn-views';
import { PlanningWorld } from '../engine/worlds/planning/planning-world';
import { readScript, type Script } from '../engine/worlds/planning/script';
import { readTextFile } from '../files/read';
import { saveFile } from '../files/save';
import { EXIT } from './exit-status';
import { historyText } from './history-text';
import {
  CommandFailure,
  type OutputOptions,
  printDiagnostics,
  printNote,
  printResult,
  requireNoErrors,
} from './output';
import { openProject } from './project-input';
import type { Stage } from './schedule';
import { timedJob } from './timed-job';

export interface SimulateOptions extends OutputOptions, Partial<RefinementSettings> {
  schedule: Stage[];
  seed?: number;
  script?: string;
  history?: string;
  timeLimit?: number;
}

export async function simulate(path: string, options: SimulateOptions): Promise<void> {
  const project = withRefinement(openProject(path), options);
  const missing = options.schedule.find(({ level }) => level > project.levels.length);
  if (missing)
    throw new CommandFailure(`the schedule names level ${missing.level}, and the project has ${project.levels.length}`);
  const script = readScript(options.script ? readTextFile(options.script).text : '', options.script ?? '');
  requireNoErrors(script.diagnostics);

  const job = timedJob(options.timeLimit);
  const world = new PlanningWorld(groundWorld(project, job), { seed: options.seed, job });
  run(world, options.schedule, script, job);

  const history = historyFile(world.history);
  if (options.history) await saveFile(options.history, `${JSON.stringify(history, null, 1)}\n`);
  const { level, time, failure, anchors } = worldStatus(world);
  printResult(options, { ...history, seed: world.seed, level, time, anchors, failure }, () =>
    historyText(history.turns),
  );
  warnOfWhatIsUnexplained(history.turns);
  if (failure) throw new CommandFailure(failure.message, failure.proved ? EXIT.no : EXIT.undecided);
  const unused = script.turns.at(history.turns.length);
  const message = 'the schedule ends before this turn of the script';
  if (unused) printDiagnostics([{ ...script.placeOf(unused[0]), severity: 'warning', code: 'unused-turn', message }]);
}

function withRefinement(project: Project, options: Partial<RefinementSettings>): Project {
  const given = project.settings.refinement;
  const { search = given.search, depthCutoff = given.depthCutoff, accuracy = given.accuracy } = options;
  return { ...project, settings: { ...project.settings, refinement: { ...given, search, depthCutoff, accuracy } } };
}

/** Stops at the first refinement that fails. */
function run(world: PlanningWorld, schedule: Stage[], script: Script, job: Job): void {
  for (const { level, turns } of schedule) {
    if (world.setLevel(level)) return;
    for (let turn = 0; turn < turns; turn++) {
      throwIfStopped(job);
      const calls = script.turns.at(world.history.roots.length);
      world.step(calls && scriptedActions(world, calls, script));
    }
  }
}

/** `(idle)` dictates a turn in which nobody acts, unless the domain has an action of that name. */
function scriptedActions({ running, state }: PlanningWorld, calls: Call[], script: Script): GroundAction[] {
  const dictation = dictatedTurn(
    running,
    state,
    calls.filter((call) => call.name !== 'idle' || running.declarationOf(call)),
  );
  if ('actions' in dictation) return dictation.actions;
  printDiagnostics([
    { ...script.placeOf(dictation.call), severity: 'error', code: 'bad-turn', message: dictation.fault },
  ]);
  throw new CommandFailure('');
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
