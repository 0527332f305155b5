import { LimitError } from '../../engine/base/job';
import type { PairVerdict, Verification } from '../../engine/tools/abstraction/verification/verdict';
import { verifyLevels } from '../../engine/tools/abstraction/verification/verify';
import { readProjectSource } from '../../files/project-folder';
import { openProject } from '../input/project-input';
import { EXIT } from '../process/exit-status';
import { type OutputOptions, printResult } from '../process/output';
import { timedJob } from '../process/timed-job';
import { historyText } from '../reports/history-text';

export interface VerifyCommandOptions extends OutputOptions {
  timeLimit: number;
  maxStates?: number;
}

const STATUS = { proved: EXIT.done, refuted: EXIT.no, undecided: EXIT.undecided };

export function verifyProject(path: string, options: VerifyCommandOptions): void {
  const project = openProject(path);
  const job = timedJob(options.timeLimit);
  try {
    report(verifyLevels(project, readProjectSource(path).source, { job, maxStates: options.maxStates }), options);
  } catch (error) {
    if (error instanceof LimitError) report({ verdict: 'undecided', counterexample: null, pairs: [] }, options);
    throw error;
  }
}

function report(verification: Verification, options: OutputOptions): void {
  const { verdict, pairs } = verification;
  const conclusion = pairs.length === 0 && verdict === 'proved' ? 'proved: a single level needs no alibis' : verdict;
  printResult(options, verification, () => [...pairs.flatMap(pairLines), conclusion].join('\n'));
  process.exitCode = STATUS[verdict];
}

function pairLines({ coarse, fine, verdict, summary, counterexample }: PairVerdict): string[] {
  const heading = `level ${coarse} against level ${fine}: ${verdict}. ${summary}`;
  if (!counterexample) return [heading];
  const { turns, obstacles, place, mend } = counterexample;
  const details = [
    ...historyText(turns).split('\n'),
    ...obstacles.map(({ fact, reason }) => `in the way: ${fact} ${reason}`),
    `the action: ${place.file}:${place.line}:${place.column}`,
    `mend: ${mend.text}`,
  ];
  return [heading, ...details.map((line) => `  ${line}`)];
}
