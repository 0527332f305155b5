import { printProblem } from '../../engine/pddl/printing/print';
import type { Level } from '../../engine/project/project';
import { kindOf } from '../../engine/project/source/source';
import { historyPlan, levelFiles, problemFrom } from '../../engine/tools/graph/export/pddl-export';
import { readHistory } from '../../engine/tools/graph/history-reader';
import { exportPaths, saveExport } from '../../files/export-folder';
import { fileOfOption, ownFiles } from '../../files/outputs';
import { readProjectSource } from '../../files/project-folder';
import { readTextFile } from '../../files/read';
import { chosenLevel } from '../input/level-input';
import { openProject } from '../input/project-input';
import { CommandFailure, type OutputOptions, printDiagnostics, printResult, requireNoErrors } from '../process/output';
import { timedJob } from '../process/timed-job';

export interface ExportOptions extends OutputOptions {
  out: string;
  level?: number;
  history?: string;
  group?: string;
}

export async function exportLevel(path: string, options: ExportOptions): Promise<void> {
  const folder = readProjectSource(path);
  if (kindOf(folder.source) === 'crowd') {
    if (options.level ?? options.history) throw new CommandFailure('--level and --history are not for a crowd');
    return (await import('./crowd')).exportGroup(path, options);
  }
  if (options.group !== undefined) throw new CommandFailure('--group is only for a crowd');
  const inputs = [...ownFiles(folder), fileOfOption('--history', options.history)];
  // Replaying a history can take long, so its files are checked first.
  if (options.history !== undefined)
    exportPaths(options.out, ['domain.pddl', 'problem.pddl', 'history.plan', 'end.pddl'], inputs);
  const project = openProject(path);
  const level = chosenLevel(project, options.level);
  const texts = { ...levelFiles(level), ...(options.history !== undefined && historyFiles(level, options.history)) };
  const files = await saveExport(options.out, texts, inputs);
  printResult(options, { level: level.number, files }, () => files.join('\n'));
}

function historyFiles(level: Level, path: string): Record<string, string> {
  const history = readHistory(readTextFile(path).text, path, level.number);
  requireNoErrors(history.diagnostics);
  const plan = historyPlan(level, history.turns, timedJob());
  if ('text' in plan) return { 'history.plan': plan.text, 'end.pddl': printProblem(problemFrom(level, plan.end)) };
  printDiagnostics([{ ...history.placeOf(plan.call), severity: 'error', code: 'bad-history', message: plan.fault }]);
  throw new CommandFailure('');
}
