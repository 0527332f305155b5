import { driverOf } from '../../api/call';
import { AlibiError } from '../../api/error';
import { Mirror } from '../../api/mirror';
import { readRecording } from '../../api/recording-file';
import { siteOf } from '../../api/regions';
import { WORLD_CALLS } from '../../api/world-calls';
import { Refusal } from '../../engine/base/refusal';
import { historyFile } from '../../engine/regions/planning/inspection/history-file';
import { checkOutputs, fileOfOption } from '../../files/outputs';
import { readRunFile } from '../../files/read';
import { saveFile } from '../../files/save';
import { EXIT } from '../process/exit-status';
import { CommandFailure, type OutputOptions, printResult } from '../process/output';
import { timedJob } from '../process/timed-job';

const MOST_LISTED_FAILURES = 20;

export interface ReplayOptions extends OutputOptions {
  until?: number;
  site?: string;
  history?: string;
  saveRun?: string;
}

export async function replay(path: string, options: ReplayOptions): Promise<void> {
  checkOutputs(
    [fileOfOption('--history', options.history), fileOfOption('--save-run', options.saveRun, 'run')],
    [{ path, role: 'the recording' }],
  );
  const { world, report } = played(path, options.until);
  const site = options.history === undefined ? undefined : siteOf(world, options.site);
  if (options.saveRun) await saveFile(options.saveRun, `${WORLD_CALLS.save.run(driverOf(world), {})}\n`);
  if (options.history && site) {
    site.simulation.findOwedAlibis(() => false);
    await saveFile(options.history, `${JSON.stringify(historyFile(site.simulation.history, timedJob()), null, 1)}\n`);
  }
  const { project, from, to, calls, failures, differsAfter } = report;
  printResult(options, report, () =>
    [
      `${project}: ${calls} ${calls === 1 ? 'call' : 'calls'} from ${from} s to ${to} s`,
      ...failures
        .slice(-MOST_LISTED_FAILURES)
        .map(({ time, call, params, error }) => `At ${time} s, ${call} ${JSON.stringify(params)} failed: ${error}`),
      differsAfter === undefined
        ? `The run is the same as the game's${options.until === undefined ? '' : ', as far as its checks reach'}.`
        : `The run differs from the game's some time after ${differsAfter} s. The game may have another version of Alibi Studio.`,
    ].join('\n'),
  );
  if (differsAfter !== undefined) process.exitCode = EXIT.no;
}

function played(path: string, until: number | undefined) {
  try {
    const { start, entries } = readRecording(readRunFile(path));
    const job = timedJob();
    const mirror = new Mirror(start, job.isShortOfMemory);
    const { world } = mirror;
    const from = world.time;
    if (until !== undefined && until < from) throw new Refusal(`this recording only begins at ${from} s`);
    const failures: { time: number; call: string; params: object; error: string }[] = [];
    let calls = 0;
    for (const entry of mirror.playAll(entries, job, until)) {
      if (!('call' in entry)) continue;
      const { call, params, error } = entry;
      if (error !== undefined) failures.push({ time: world.time, call, params, error });
      calls++;
    }
    const { differsAfter } = mirror;
    return { world, report: { project: world.definition.name, from, to: world.time, calls, failures, differsAfter } };
  } catch (error) {
    const isBad = error instanceof Refusal || error instanceof AlibiError;
    throw isBad ? new CommandFailure(`${path}: ${error.message}`) : error;
  }
}
