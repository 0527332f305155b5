import { z } from 'zod';
import type { Job } from '../engine/base/job';
import type { ProjectSource } from '../engine/project/source/source';
import { PlanningDefinition } from '../engine/regions/planning/region/planning-definition';
import { choicesSchema } from '../engine/world/detail/saved-detail';
import { readSavedRun, restoreWorld } from '../engine/world/saving/saving';
import { World, type WorldOptions } from '../engine/world/world';
import { type Call, checked, type Driver, driverOf, guarded, type Method, named } from './call';
import { AlibiError } from './error';
import { soundDefinition } from './sound-definition';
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

/** A world as a game holds it, through the library or `alibi serve`. All that it throws is an `AlibiError`. */
export class Game {
  readonly world: World;
  /** How the project differs from that of a saved run, and what could not be carried over to it. */
  readonly notes: string[] = [];
  readonly methods: Map<string, PublicCall>;
  private readonly driver: Driver;
  private readonly timeLimit: number;
  private deadline = Number.POSITIVE_INFINITY;

  constructor(source: ProjectSource, given: unknown, isShortOfMemory?: () => boolean) {
    const { saved, timeLimit, reportFromLevel, reportAlibis, ...chosen } = checked(optionsSchema, given);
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
    this.driver = driverOf(this.world);
    this.methods = methodsOf(isPlanning ? 'planning' : 'map');
  }

  /** Makes a call with its parameters by name. */
  call(entry: Call, params: unknown): unknown {
    return this.timed(() => entry.run(this.driver, params));
  }

  private timed<Result>(work: () => Result): Result {
    this.deadline = performance.now() + this.timeLimit * 1000;
    return guarded(work);
  }
}
