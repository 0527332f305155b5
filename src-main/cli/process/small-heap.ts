/**
 * V8 ends a process whose heap is full, and nothing in that process can catch it. Long work watches its memory, but a
 * small heap can fill between two looks. So a command with a small heap runs as a child, and its parent reports the end.
 */
import type { ChildProcess } from 'node:child_process';
import { LimitError } from '../../engine/base/job';
import { EXIT } from './exit-status';
import { printNote } from './output';

/** From this size on, most commands spend no time on a second process. */
const ROOMY_MEGABYTES = 1024;
/** These make the text of a whole history in one go, which can fill a heap of any size. */
const HUNGRY_COMMANDS = ['simulate', 'query'];
const HEAP_OPTION = /--max[-_]old[-_]space[-_]size[= ](\d+)/g;
/** How V8's report of a full heap begins. */
const CRASH_REPORT = /^(<--- Last few GCs|FATAL ERROR: .*(heap|memory)|# Fatal .*(OOM|out of memory))/i;
const PASSED_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

const parentId = process.env.ALIBI_PARENT_PROCESS;

/** The megabytes of heap that Node was given, if that may be too little for a command that no parent watches yet. */
export function smallHeap(command: string): number | undefined {
  // A game holds the server by its process id, so the server is never a child.
  if (parentId !== undefined || command === 'serve') return undefined;
  const options = [process.env.NODE_OPTIONS, ...process.execArgv].join(' ');
  const megabytes = Number([...options.matchAll(HEAP_OPTION)].at(-1)?.[1]);
  return megabytes > 0 && (megabytes < ROOMY_MEGABYTES || HUNGRY_COMMANDS.includes(command)) ? megabytes : undefined;
}

/** Runs this command again as a child, and takes its status. Rejects with a `LimitError` if its heap filled. */
export async function runAsChild(megabytes: number): Promise<void> {
  const child = process
    .getBuiltinModule('node:child_process')
    .spawn(process.execPath, [...process.execArgv, ...process.argv.slice(1)], {
      stdio: ['inherit', 'inherit', 'pipe'],
      env: { ...process.env, ALIBI_PARENT_PROCESS: String(process.pid) },
    });
  for (const signal of PASSED_SIGNALS) process.on(signal, () => child.kill(signal));
  const [hasCrashed] = await Promise.all([relayNotes(child), new Promise((ended) => child.on('close', ended))]);
  if (hasCrashed)
    throw new LimitError('size', `memory ran out: the heap of ${megabytes} MB is full; raise --max-old-space-size`);
  process.exitCode = child.exitCode ?? EXIT.undecided;
  if (child.signalCode) process.removeAllListeners(child.signalCode).kill(process.pid, child.signalCode);
}

/** Ends a child whose parent was killed, as nobody waits for its result. */
export function endIfOrphaned(): void {
  if (parentId !== undefined && String(process.ppid) !== parentId) process.exit(EXIT.undecided);
}

/** Passes on the child's standard error as far as a report of a full heap, and says whether there was one. */
async function relayNotes({ stderr }: ChildProcess): Promise<boolean> {
  let hasCrashed = false;
  if (!stderr) return false;
  for await (const line of process.getBuiltinModule('node:readline').createInterface({ input: stderr })) {
    hasCrashed ||= CRASH_REPORT.test(line);
    if (!hasCrashed && line !== '') printNote(line);
  }
  return hasCrashed;
}
