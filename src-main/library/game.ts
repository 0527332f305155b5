import { z } from 'zod';
import { LimitError } from '../engine/base/job';
import { Refusal } from '../engine/base/refusal';
import { callText } from '../engine/pddl/model';
import type { ProjectSource } from '../engine/project/source/source';
import { kindOf } from '../engine/project/source/source';
import { editOf, proposeAgain } from '../engine/regions/planning/directing/turn-edits';
import { readAsSites } from '../engine/studio/old-sites/lone-run';
import { choicesSchema } from '../engine/studio/old-sites/saved-sites';
import { restoreSites } from '../engine/studio/old-sites/saving';
import type { SiteRun } from '../engine/studio/old-sites/site-run';
import { type SiteEvent, SitesWorld } from '../engine/studio/old-sites/sites-world';
import { warmUp } from '../engine/studio/old-sites/warm-up';
import { checked, guarded, named, now, TimeLimit } from './call';
import { AlibiError } from './error';
import { eventsOf } from './events';
import { soundProject } from './sound-project';
import type { WorldEvent } from './types';

/** Of all sites together, at the levels that run. */
export const MAX_TURNS_PER_ADVANCE = 100_000;
/** The same for turns that run in bulk, which leave nothing to hand over. It only catches a wrong unit of time. */
const MAX_BULK_TURNS = 100_000_000;

const count = z.int().min(0);

const optionsSchema = named({
  seed: count.optional(),
  saved: z.string().optional(),
  sliced: z.boolean().optional(),
  reportFromLevel: z.int().min(1).default(1),
  reportAlibis: count.default(1),
  timeLimit: z.number().positive().optional(),
  historyBytes: z.number().positive().optional(),
  choices: choicesSchema.optional(),
}).refine(({ seed, saved }) => seed === undefined || saved === undefined, 'a saved run has its own seed');

/** A world of sites as a game holds it, with the events that the game has not yet taken. */
export class Game {
  readonly world: SitesWorld;
  readonly notes: string[];
  readonly limit: TimeLimit;
  private readonly options: z.infer<typeof optionsSchema>;
  private readonly events: WorldEvent[] = [];

  constructor(source: ProjectSource, given: unknown, isShortOfMemory?: () => boolean) {
    this.options = checked(optionsSchema, given);
    const { seed, saved, sliced, choices, timeLimit, reportFromLevel, reportAlibis, historyBytes } = this.options;
    const kind = kindOf(source);
    if (kind !== 'planning') throw new AlibiError('project', `this is a ${kind} world; open it with openSpatialWorld`);
    const project = soundProject(source);
    this.limit = new TimeLimit(timeLimit, isShortOfMemory);
    const onEvent = (event: SiteEvent): void => {
      for (const each of eventsOf(event, reportAlibis)) this.events.push(each);
    };
    const options = {
      sliced,
      choices,
      now,
      onEvent,
      reportFromLevel,
      historyBytes,
      job: this.limit,
      acceptsProposals: true,
    };
    ({ world: this.world, notes: this.notes } = guarded(() =>
      saved === undefined
        ? { world: new SitesWorld(project, { ...options, seed }), notes: [] }
        : restoreSites(project, readAsSites(saved, project), options),
    ));
    if (sliced) guarded(() => warmUp(this.world, this.limit));
  }

  advance(seconds: number, held: readonly SiteRun[]): WorldEvent[] {
    const { world } = this;
    const requireFew = (inBulk: boolean, limit: number): void => {
      const turns = world.sites.reduce(
        (sum, site) => (world.runsInBulk(site) === inBulk ? sum + seconds / site.world.turnSeconds : sum),
        0,
      );
      if (turns <= limit) return;
      const most = limit.toLocaleString('en');
      throw new LimitError('size', `${seconds} seconds take more than ${most} turns; advance in several calls`);
    };
    requireFew(false, MAX_TURNS_PER_ADVANCE);
    requireFew(true, MAX_BULK_TURNS);
    world.advanceTo(world.time + seconds, new Set(held));
    return this.events.splice(0);
  }

  accept(site: SiteRun): WorldEvent[] {
    const { world } = this;
    if (site.turnEnd > world.time)
      throw new Refusal(`the turn under way at ${site.name} ends at ${site.turnEnd} s, and it is only ${world.time} s`);
    world.accept(site);
    return this.events.splice(0);
  }

  /** Does what must come before the turn under way, and then puts back as much of an edited one as can still run. */
  beforeProposal<Result>(sites: readonly SiteRun[], work: () => Result): Result {
    const edited = sites.flatMap((site) => (site.world.proposal ? [{ site, edit: editOf(site.world) }] : []));
    for (const { site } of edited) site.world.proposal = undefined;
    try {
      return work();
    } finally {
      for (const { site, edit } of edited) {
        const where = { site: site.name, time: site.world.history.time };
        const told = new Set(edit.told.map(callText));
        for (const action of proposeAgain(site.world, edit).map(callText))
          if (told.has(action)) this.events.push({ kind: 'lapse', ...where, action });
      }
    }
  }
}
