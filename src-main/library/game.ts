import { z } from 'zod';
import { LimitError } from '../engine/jobs/job';
import { type Call, callText } from '../engine/pddl/model';
import { kindOf } from '../engine/project/kind';
import { loadProject } from '../engine/project/load';
import type { ProjectSource } from '../engine/project/source';
import { turnOf } from '../engine/worlds/planning/directing';
import type { Turn } from '../engine/worlds/planning/history';
import { failureView } from '../engine/worlds/planning/inspection/turn-views';
import { Refusal } from '../engine/worlds/refusal';
import { choicesSchema, readSavedSites } from '../engine/worlds/sites/saved-sites';
import { restoreSites } from '../engine/worlds/sites/saving';
import type { SiteRun } from '../engine/worlds/sites/site-run';
import { type SiteEvent, SitesWorld } from '../engine/worlds/sites/sites-world';
import { warmUp } from '../engine/worlds/sites/warm-up';
import { checked, guarded, now, TimeLimit } from './call';
import { AlibiError } from './error';
import { faultyProject } from './source';
import { plainTurn } from './turns';
import type { WorldEvent } from './types';

/** Of all sites together, at the levels that run. */
export const MAX_TURNS_PER_ADVANCE = 100_000;

const count = z.int().min(0);

const optionsSchema = z
  .strictObject({
    seed: count.optional(),
    saved: z.string().optional(),
    sliced: z.boolean().optional(),
    reportFromLevel: z.int().min(1).default(1),
    reportAlibis: count.default(1),
    timeLimit: z.number().positive().optional(),
    choices: choicesSchema.optional(),
  })
  .refine(({ seed, saved }) => seed === undefined || saved === undefined, 'a saved run has its own seed');

/** A world of sites as a game holds it, with the events that the game has not yet taken. */
export class Game {
  readonly world: SitesWorld;
  readonly notes: string[];
  readonly limit: TimeLimit;
  private readonly options: z.infer<typeof optionsSchema>;
  private events: WorldEvent[] = [];

  constructor(source: ProjectSource, given: unknown) {
    this.options = checked(optionsSchema, given);
    const { seed, saved, sliced, choices, timeLimit } = this.options;
    const kind = kindOf(source);
    if (kind !== 'planning') throw new AlibiError('project', `this is a ${kind} world; open it with openSpatialWorld`);
    const { project, diagnostics } = loadProject(source);
    if (!project) throw faultyProject(diagnostics);
    this.limit = new TimeLimit(timeLimit);
    const onEvent = (event: SiteEvent): void => this.report(event);
    const options = { sliced, choices, now, onEvent, job: this.limit, acceptsProposals: true };
    ({ world: this.world, notes: this.notes } = guarded(() =>
      saved === undefined
        ? { world: new SitesWorld(project, { ...options, seed }), notes: [] }
        : restoreSites(project, readSavedSites(saved), options),
    ));
    if (sliced) guarded(() => warmUp(this.world, this.limit));
  }

  advance(seconds: number): WorldEvent[] {
    const { world } = this;
    const turns = world.sites.reduce((sum, site) => sum + seconds / site.world.running.level.turnSeconds, 0);
    if (turns > MAX_TURNS_PER_ADVANCE) {
      const most = MAX_TURNS_PER_ADVANCE.toLocaleString('en');
      throw new LimitError('size', `${seconds} seconds take more than ${most} turns; advance in several calls`);
    }
    world.advanceTo(world.time + seconds);
    const { events } = this;
    this.events = [];
    return events;
  }

  /** Looks at or edits the turn under way. Unless it ends up edited, the site is left exactly as it was. */
  withProposal({ world }: SiteRun, edit?: () => Turn): Turn {
    const { proposal, intent } = world;
    const { plans } = intent;
    let edited: Turn | undefined;
    try {
      const proposed = world.propose();
      edited = edit?.();
      return edited ?? proposed;
    } finally {
      if (!edited) {
        world.proposal = proposal;
        intent.plans = plans;
      }
    }
  }

  /** Does what must come before the turn under way, and then puts back as much of an edited one as can still run. */
  beforeProposal<Result>(sites: readonly SiteRun[], work: () => Result): Result {
    const edited = sites.flatMap((site) => (site.world.proposal ? [{ site, turn: site.world.proposal }] : []));
    for (const { site } of edited) site.world.proposal = undefined;
    try {
      return work();
    } finally {
      for (const { site, turn } of edited) this.proposeAgain(site, turn);
    }
  }

  private proposeAgain({ world, name }: SiteRun, { actions, told = [] }: Turn): void {
    const canRun = (call: Call): boolean => {
      try {
        return turnOf(world, [call]).length > 0;
      } catch (error) {
        if (error instanceof Refusal) return false;
        throw error;
      }
    };
    for (const call of told) if (!canRun(call)) this.events.push({ kind: 'lapse', site: name, action: callText(call) });
    const kept = turnOf(world, told.filter(canRun));
    world.propose(turnOf(world, actions.filter(canRun)), kept.length > 0 ? kept : undefined);
  }

  private report(event: SiteEvent): void {
    const { site } = event;
    if (event.kind === 'turn') this.reportTurn(site, event.turn);
    else if (event.kind === 'level') this.reportLevel(site, event.from, event.waiting);
    else {
      const { traveller, site: to } = event.traveller;
      const passage = { site: site.name, traveller: traveller.name, time: event.turn.end };
      this.events.push(
        event.kind === 'arrival' ? { kind: 'arrival', ...passage } : { kind: 'departure', ...passage, to: to.name },
      );
    }
  }

  /** With the rules and fades that followed it. */
  private reportTurn(site: SiteRun, turn: Turn): void {
    if (turn.level < this.options.reportFromLevel) return;
    const { roots } = site.world.history;
    for (const entry of roots.slice(roots.lastIndexOf(turn)))
      this.events.push({ kind: 'turn', site: site.name, turn: plainTurn(site, entry) });
  }

  private reportLevel(site: SiteRun, from: number, waiting: readonly Turn[]): void {
    const { name, world } = site;
    const explained = waiting.filter(({ alibi, change }) => alibi && !change);
    for (const turn of explained.slice(Math.max(explained.length - this.options.reportAlibis, 0)))
      this.events.push({ kind: 'alibi', site: name, turn: plainTurn(site, turn) });
    if (world.level !== from) this.events.push({ kind: 'level', site: name, from, to: world.level });
    if (world.failure)
      this.events.push({ kind: 'failure', site: name, message: failureView(world.ground, world.failure).message });
  }
}
