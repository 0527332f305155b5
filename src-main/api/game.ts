import { z } from 'zod';
import type { Job } from '../engine/base/job';
import type { ProjectSource } from '../engine/project/source/source';
import { PlanningDefinition } from '../engine/regions/planning/region/planning-definition';
import type { Choice } from '../engine/world/detail/choice';
import { choicesSchema } from '../engine/world/detail/saved-detail';
import { readSavedRun, restoreWorld } from '../engine/world/saving/saving';
import { World, type WorldOptions } from '../engine/world/world';
import { type Call, checked, type Driver, guarded, type Method, named } from './call';
import { AlibiError } from './error';
import { Journal } from './journal';
import { type CallEntry, jsonFilesOf, jsonFilesSchema } from './journal-entries';
import { Recorder } from './recorder';
import { soundDefinition } from './sound-definition';
import { sourceOf } from './source';
import { WORLD_CALLS } from './world-calls';

const count = z.int().min(0);

const optionsSchema = named({
  seed: count.optional(),
  mode: z.enum(['full', 'adaptive']).optional(),
  saved: z.string().optional(),
  sliced: z.boolean().optional(),
  reportFromLevel: z.int().min(1).default(1),
  reportAlibis: count.default(1),
  timeLimit: z.number().positive().optional(),
  historyBytes: z.number().positive().optional(),
  choices: choicesSchema.optional(),
  record: z.boolean().optional(),
}).refine(
  ({ seed, mode, saved }) => saved === undefined || (seed ?? mode) === undefined,
  'a saved run has its own seed and mode',
);

const PLANNING_OPTIONS = ['sliced', 'reportFromLevel', 'reportAlibis', 'historyBytes', 'choices'];

export type PublicCall = Call & { method: Method };

/** By name, the calls that the library and `alibi serve` offer on a planning world or on a map. */
export function methodsOf(kind: NonNullable<Method['only']>): Map<string, PublicCall> {
  const calls: [string, Call<Driver, never>][] = Object.entries(WORLD_CALLS);
  return new Map(
    calls.flatMap(([name, each]) =>
      each.method && (each.method.only ?? kind) === kind ? [[each.method.name ?? name, each as PublicCall]] : [],
    ),
  );
}

// A schedule changes the run behind the driver's back, and only the command line has it.
const { runSchedule, ...GAME_CALLS } = WORLD_CALLS;
const CALLS = new Map(Object.entries<Call<Driver, never>>(GAME_CALLS) as [string, Call][]);
const NAMES = new Map([...CALLS].map(([name, entry]) => [entry, name]));

/** The call that a journal knows by this name. */
export function callNamed(name: string): Call | undefined {
  return CALLS.get(name);
}

/** A world as a game holds it, through the library or `alibi serve`. All that it throws is an `AlibiError`. */
export class Game {
  readonly world: World;
  /** How the project differs from that of a saved run, and what could not be carried over to it. */
  readonly notes: string[] = [];
  readonly methods: Map<string, PublicCall>;
  readonly journal: Journal;
  /** The project that it runs now. */
  source: ProjectSource;
  private readonly driver: Driver;
  private readonly followed: Choice[] | undefined;
  private hasApplied = false;
  private readonly timeLimit: number;
  private deadline = Number.POSITIVE_INFINITY;

  constructor(source: ProjectSource, given: unknown, isShortOfMemory?: () => boolean) {
    const { saved, timeLimit, reportFromLevel, reportAlibis, record, ...chosen } = checked(optionsSchema, given);
    const definition = soundDefinition(source);
    const isPlanning = definition instanceof PlanningDefinition;
    const misplaced = isPlanning
      ? undefined
      : PLANNING_OPTIONS.find((name) => (given as Record<string, unknown>)[name] != null);
    if (misplaced) throw new AlibiError('argument', `${misplaced}: only a planning world has this option`);
    const job: Job = {
      shouldStop: () => this.deadline < Number.POSITIVE_INFINITY && performance.now() > this.deadline,
      report: () => {},
      isShortOfMemory,
    };
    const report = { fromLevel: reportFromLevel, alibis: reportAlibis };
    const options: WorldOptions = { ...chosen, job, report, now: () => performance.now() };
    this.timeLimit = timeLimit ?? Number.POSITIVE_INFINITY;
    this.world = this.timed(() => {
      if (chosen.sliced && isPlanning) definition.warmUp(job);
      if (saved === undefined) return new World(definition, options);
      const { world, time, notes, playsAlike } = restoreWorld(definition, readSavedRun(saved, definition), {
        ...options,
        keepsHolds: true,
      });
      if (!playsAlike)
        throw new AlibiError(
          'refused',
          'the project has changed since this run was saved, so it would play differently',
        );
      if (world.time < time) world.advanceTo(time);
      this.notes.push(...notes);
      return world;
    });
    const { seed, mode, sliced, historyBytes, choices } = chosen;
    this.source = source;
    this.followed = choices;
    this.journal = new Journal(this, { sliced, reportFromLevel, reportAlibis, historyBytes });
    const recorder = record ? new Recorder(this.journal, { seed, mode, saved }) : undefined;
    this.driver = {
      world: this.world,
      apply: (input) => {
        this.hasApplied = true;
        return this.world.apply(input);
      },
      debugging: {
        recording: () => recorder?.text(this.world),
        isPaused: () => this.journal.clockLimit <= this.world.time,
      },
    };
    this.methods = methodsOf(isPlanning ? 'planning' : 'map');
  }

  /** Makes a call with its parameters by name. */
  call(entry: Call, params: unknown): unknown {
    return this.journal.readers.size === 0 ? this.run(entry, params) : this.runForJournal(entry, params);
  }

  /** Makes a call that an attached studio has sent as JSON. */
  callForStudio(entry: Call, params: Record<string, unknown>): void {
    const given = entry === WORLD_CALLS.reload ? { files: checked(jsonFilesSchema, params.files) } : params;
    this.runForJournal(entry, given, true);
  }

  /** Adds to the `choices` that the world was opened with. */
  follow(choices: Choice[]): void {
    for (const choice of choices) this.followed?.push(choice);
  }

  private run(entry: Call, params: unknown): unknown {
    const result = this.timed(() => entry.run(this.driver, params));
    if (entry === WORLD_CALLS.reload) this.source = sourceOf((params as { files: unknown }).files);
    return result;
  }

  /** A call goes into the journal if it may have changed the run, even where it then failed. */
  private runForJournal(entry: Call, given: unknown, byStudio?: true): unknown {
    const { journal } = this;
    const name = NAMES.get(entry) ?? '';
    const params = (name === 'advance' ? this.withinPause(given) : given) as CallEntry['params'];
    const began = performance.now();
    this.hasApplied = false;
    try {
      const result = this.run(entry, params);
      if (name === 'reload') journal.add({ call: name, params: { files: jsonFilesOf(this.source) }, byStudio }, result);
      else if (this.hasApplied || name === 'advance') journal.add({ call: name, params, byStudio }, result);
      return result;
    } catch (error) {
      const isBadArgument = error instanceof AlibiError && error.code === 'argument';
      if (this.hasApplied || (name === 'advance' && !isBadArgument)) {
        // How far a call comes before its time is up depends on the machine.
        if (performance.now() > began + this.timeLimit * 1000) for (const reader of journal.readers) reader.lose();
        else
          journal.add({ call: name, params, error: error instanceof Error ? error.message : '', byStudio }, undefined);
      }
      throw error;
    } finally {
      const milliseconds = performance.now() - began;
      for (const reader of journal.readers) reader.afterCall(byStudio ? 'the studio' : name, milliseconds);
    }
  }

  /** The parameters of `advance`, with no more seconds than a studio's pause leaves. */
  private withinPause(params: unknown): unknown {
    const left = Math.max(this.journal.clockLimit - this.world.time, 0);
    const { seconds } = params as { seconds?: unknown };
    return Number.isFinite(seconds) && (seconds as number) > left ? { ...(params as object), seconds: left } : params;
  }

  private timed<Result>(work: () => Result): Result {
    this.deadline = performance.now() + this.timeLimit * 1000;
    try {
      return guarded(work);
    } finally {
      // A save that the journal writes between calls has no time limit.
      this.deadline = Number.POSITIVE_INFINITY;
    }
  }
}
