import { type Job, throwIfStopped } from '../engine/base/job';
import { Refusal } from '../engine/base/refusal';
import type { World } from '../engine/world/world';
import { AlibiError } from './error';
import { callNamed, Game } from './game';
import { type CallEntry, type Entry, jsonFilesSchema, RunDigest } from './journal-entries';
import type { Recording } from './recording-file';
import { sourceOf } from './source';
import { tasksOf } from './tasks';

/** A copy of a game's world that makes the game's calls again, and so has the same run. */
export class Mirror {
  /** The world time of the last check that held, once the copy has been found to run differently from the game. */
  differsAfter: number | undefined;
  private readonly game: Game;
  private readonly digest = new RunDigest();
  private checkedAt: number;

  constructor({ files, options }: Recording['start'], isShortOfMemory?: () => boolean) {
    this.game = new Game(sourceOf(files), { ...options, record: false }, isShortOfMemory);
    this.checkedAt = this.world.time;
  }

  get world(): World {
    return this.game.world;
  }

  /** Plays the next entry of the journal, and gives the result of its call. */
  play(entry: Entry): unknown {
    if ('call' in entry) return this.repeat(entry);
    if (entry.check !== this.digest.take(this.world)) this.differsAfter ??= this.checkedAt;
    this.checkedAt = this.world.time;
    return undefined;
  }

  /** Plays entries in turn, and yields each once it is played. It stops before the clock would pass `until`. */
  *playAll(entries: Entry[], job: Job, until = Number.POSITIVE_INFINITY): Generator<Entry> {
    for (const [done, entry] of entries.entries()) {
      throwIfStopped(job);
      job.report({ label: 'Playing the recording', fraction: done / entries.length });
      const left = until - this.world.time;
      if ('call' in entry && entry.call === 'advance' && Number(entry.params.seconds) > left + 1e-6) {
        this.play({ ...entry, params: { ...entry.params, seconds: Math.max(left, 0) } });
        return;
      }
      this.play(entry);
      yield entry;
    }
  }

  private repeat({ call: name, params, choices = [], error }: CallEntry): unknown {
    const call = callNamed(name);
    if (!call) throw new Refusal(`the game made a call that this version does not have: "${name.slice(0, 100)}"`);
    this.game.follow(choices);
    try {
      const given = name === 'reload' ? { files: jsonFilesSchema.parse(params.files) } : params;
      const result = this.game.call(call, given);
      if (error !== undefined) this.differsAfter ??= this.checkedAt;
      this.digest.note(name, result);
      // Nobody waits for a task's result here. Its alibis bind the run all the same.
      if (name.startsWith('begin')) tasksOf(this.world).cancel(result as number);
      return result;
    } catch (thrown) {
      if (error !== undefined) return undefined;
      if (!(thrown instanceof AlibiError) || thrown.code === 'limit') throw thrown;
      this.differsAfter ??= this.checkedAt;
      return undefined;
    }
  }
}
