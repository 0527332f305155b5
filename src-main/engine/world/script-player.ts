import { throwIfStopped } from '../base/job';
import { Refusal } from '../base/refusal';
import type { Place } from '../pddl/diagnostic';
import type { Call } from '../pddl/model';
import { TextFault } from '../regions/planning/directing/directing';
import { callsIn, timeIn } from '../regions/planning/directing/read-input';
import type { Directive, Script } from '../regions/planning/directing/script';
import { CallRefusal } from '../regions/planning/region/site-commands';
import type { SiteRegion } from '../regions/planning/region/site-region';
import { declarationOf } from '../regions/planning/site/action-views';
import type { World } from './world';

/** A line of a script that the world refused. */
export class ScriptFault extends Refusal {
  constructor(
    message: string,
    readonly place: Place,
  ) {
    super(message);
  }
}

/** Takes a site's turns by a script's lines for as long as they last, and then by the agents' own choice. */
export class ScriptPlayer {
  private next = 0;
  /** The turns played of the current `wait` line. */
  private waited = 0;

  constructor(
    private readonly world: World,
    private readonly site: SiteRegion,
    private readonly script: Script,
  ) {}

  /** Where the first line stands that has not been played. */
  get unplayed(): Place | undefined {
    const line = this.script.lines.at(this.next);
    return line && ('calls' in line ? this.script.placeOf(line.calls[0]) : line.place);
  }

  /** Takes so many turns at each level, and ends early where a level cannot be reached. */
  follow(schedule: readonly { level: number; turns: number }[]): void {
    const { world, site } = this;
    this.makeChanges();
    for (const { level, turns } of schedule) {
      world.apply({ kind: 'pin', region: world.regions.indexOf(site), level, isTemporary: true });
      if (site.simulation.failure) return;
      for (let turn = 0; turn < turns; turn++) {
        throwIfStopped(site.simulation.job);
        this.step();
      }
    }
  }

  /** Carries out the changes that come before the next turn. */
  makeChanges(): void {
    for (;;) {
      const line = this.script.lines.at(this.next);
      if (!line || 'calls' in line || line.verb === 'force' || line.verb === 'wait') return;
      this.obey(line);
    }
  }

  /** Takes one turn of the site. The other regions run for as long as it lasts. */
  step(): void {
    const { world, site } = this;
    this.makeChanges();
    const line = this.script.lines.at(this.next);
    if (line && 'calls' in line) this.dictate(line.calls);
    else if (line?.verb === 'wait') this.wait(line);
    else if (line) this.obey(line);
    // A site whose level has just risen may lag the clock by several turns, which are then taken one by one.
    if (site.stepEnd > world.time) world.advanceTo(site.stepEnd);
    else world.apply({ kind: 'accept', region: world.regions.indexOf(site) });
    this.makeChanges();
  }

  private wait({ subject, pddl, place }: Directive): void {
    const turns = Number(subject || 1);
    if (pddl || !Number.isInteger(turns) || turns < 1)
      throw new ScriptFault('expected a number of turns after "wait"', place);
    this.waited = (this.waited + 1) % turns;
    if (this.waited === 0) this.next++;
  }

  /** `(idle)` dictates a turn in which nobody acts, unless the domain has an action of that name. */
  private dictate(calls: Call[]): void {
    const { project, level } = this.site.simulation;
    const acting = calls.filter((call) => call.name !== 'idle' || declarationOf(project, level, call));
    this.refusedAt(this.script.placeOf(calls[0]), 0, () => this.world.command(this.site, 'dictate', { calls: acting }));
    this.next++;
  }

  private obey({ verb, subject, pddl, indent, place }: Directive): void {
    const { world, site } = this;
    this.refusedAt(place, indent, () => {
      if (subject && (verb === 'set' || verb === 'force'))
        throw new Refusal(`expected "(" after "${verb}", not "${subject}"`);
      if (verb === 'retire' && pddl) throw new Refusal('expected only the name of an agent after "retire"');
      if (verb === 'set') world.command(site, 'set', { effect: pddl });
      if (verb === 'spawn') world.command(site, 'spawn', { type: subject, effect: pddl || undefined });
      if (verb === 'retire') world.command(site, 'retire', { agent: subject });
      if (verb === 'force') world.command(site, 'act', { calls: callsIn(pddl) });
      if (verb !== 'reveal') return;
      const time = timeIn(site.simulation, subject.replace(/^at\s+/i, '') || 'now');
      world.command(site, 'reveal', { condition: pddl, time });
    });
    this.next++;
  }

  private refusedAt(place: Place, indent: number, attempt: () => unknown): void {
    try {
      attempt();
    } catch (error) {
      if (error instanceof CallRefusal) throw new ScriptFault(error.message, this.script.placeOf(error.call));
      if (error instanceof TextFault) {
        const { message, column, endColumn } = error.diagnostic;
        throw new ScriptFault(message, { ...place, column: indent + column, endColumn: indent + endColumn });
      }
      throw error instanceof Refusal ? new ScriptFault(error.message, place) : error;
    }
  }
}
