import { Refusal } from '../../../base/refusal';
import type { Place } from '../../../pddl/diagnostic';
import type { Call } from '../../../pddl/model';
import { declarationOf } from '../site/action-views';
import type { SiteSimulation } from '../site/site-simulation';
import { retireAgent, setFacts, spawnAgent, TextFault } from './directing';
import { callsIn, timeIn } from './read-input';
import { reveal } from './revealing';
import type { Directive, Script } from './script';
import { forceActions } from './turn-edits';

/** A line of a script that the world refused. */
export class ScriptFault extends Refusal {
  constructor(
    message: string,
    readonly place: Place,
  ) {
    super(message);
  }
}

/** Steps a world by a script's lines for as long as they last, and then by the agents' own choice. */
export class ScriptPlayer {
  private next = 0;
  /** The turns played of the current `wait` line. */
  private waited = 0;

  constructor(
    private readonly world: SiteSimulation,
    private readonly script: Script,
    private readonly accept = (): unknown => world.accept(),
  ) {}

  /** Where the first line stands that has not been played. */
  get unplayed(): Place | undefined {
    const line = this.script.lines.at(this.next);
    return line && ('calls' in line ? this.script.placeOf(line.calls[0]) : line.place);
  }

  /** Carries out the changes that come before the next turn. */
  makeChanges(): void {
    for (;;) {
      const line = this.script.lines.at(this.next);
      if (!line || 'calls' in line || line.verb === 'force' || line.verb === 'wait') return;
      this.obey(line);
    }
  }

  step(): void {
    this.makeChanges();
    const line = this.script.lines.at(this.next);
    if (!line) this.world.propose();
    else if ('calls' in line) this.dictate(line.calls);
    else if (line.verb === 'wait') this.wait(line);
    else this.obey(line);
    this.accept();
    this.makeChanges();
  }

  private wait({ subject, pddl, place }: Directive): void {
    const turns = Number(subject || 1);
    if (pddl || !Number.isInteger(turns) || turns < 1)
      throw new ScriptFault('expected a number of turns after "wait"', place);
    this.world.propose();
    this.waited = (this.waited + 1) % turns;
    if (this.waited === 0) this.next++;
  }

  /** `(idle)` dictates a turn in which nobody acts, unless the domain has an action of that name. */
  private dictate(calls: Call[]): void {
    const { world } = this;
    const acting = calls.filter((call) => call.name !== 'idle' || declarationOf(world.project, world.level, call));
    const found = world.faultOf(acting);
    if (found) throw new ScriptFault(found.fault, this.script.placeOf(found.call));
    refusedAt(this.script.placeOf(calls[0]), 0, () => world.requireExplainable(acting));
    world.proposeEdited({ actions: acting, told: [], resting: [] });
    this.next++;
  }

  private obey({ verb, subject, pddl, indent, place }: Directive): void {
    const { world } = this;
    refusedAt(place, indent, () => {
      if (subject && (verb === 'set' || verb === 'force'))
        throw new Refusal(`expected "(" after "${verb}", not "${subject}"`);
      if (verb === 'retire' && pddl) throw new Refusal('expected only the name of an agent after "retire"');
      if (verb === 'set') setFacts(world, pddl);
      if (verb === 'reveal') reveal(world, pddl, timeIn(world, subject.replace(/^at\s+/i, '') || 'now'));
      if (verb === 'spawn') spawnAgent(world, subject, pddl || undefined);
      if (verb === 'retire') retireAgent(world, subject);
      if (verb === 'force') forceActions(world, callsIn(pddl));
    });
    this.next++;
  }
}

function refusedAt(place: Place, indent: number, attempt: () => void): void {
  try {
    attempt();
  } catch (error) {
    if (error instanceof TextFault) {
      const { message, column, endColumn } = error.diagnostic;
      throw new ScriptFault(message, { ...place, column: indent + column, endColumn: indent + endColumn });
    }
    throw error instanceof Refusal ? new ScriptFault(error.message, place) : error;
  }
}
