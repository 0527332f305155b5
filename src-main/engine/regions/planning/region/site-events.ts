import { type Call, callText } from '../../../pddl/model';
import type { SiteDefinition } from '../../../project/project';
import type { Reporting } from '../../region';
import { failureView } from '../inspection/turn-views';
import type { SiteSimulation } from '../site/site-simulation';
import type { SiteTurn } from '../site/site-turn';
import { bareTurn, plainTurn, worldName } from './plain-turns';

/** Tells a game what has just happened at a site. Without `reporting` it does nothing. */
export class SiteEvents {
  constructor(
    private readonly simulation: SiteSimulation,
    private readonly siteOf: () => SiteDefinition,
    private readonly reporting: Reporting | undefined,
  ) {}

  reportsTurnsOf(level: number): boolean {
    return this.reporting !== undefined && level >= this.reporting.fromLevel;
  }

  /**
   * Reports a turn that has run, and then the rules that fired and the facts that faded with it. A turn with a focus is
   * reported in two parts, one for each level.
   */
  turn(turn: SiteTurn): void {
    if (!this.reportsTurnsOf(turn.level)) return;
    const { focus, history } = this.simulation;
    const parts = turn.isFocused && focus ? [focus.finePartOfLatest()] : [turn];
    const rest = turn.isFocused && this.reportsTurnsOf(1) ? focus?.coarsePartOfLatest() : undefined;
    if (rest?.actions.length) parts.unshift(rest);
    for (const entry of [...parts, ...history.upkeepOf(turn)])
      this.reporting?.emit({ kind: 'turn', ...this.where, turn: bareTurn(this.view, entry) });
  }

  /** Reports who has entered and left the focus since this was last called. */
  focusChanges(): void {
    const { reporting, simulation } = this;
    const changes = reporting && simulation.focus?.takeChanges();
    if (!changes) return;
    const [entered, left] = [changes.entered, changes.left].map((agents) =>
      agents.map((agent) => worldName(this.siteOf(), agent)),
    );
    reporting.emit({ kind: 'focus', ...this.where, entered, left });
  }

  /** Runs a change of level, and reports the latest alibis that it found, the new level and any failure. */
  aroundLevelChange(wanted: number, change: () => void): void {
    const { simulation, reporting } = this;
    const previous = simulation.level;
    const waiting = reporting && wanted > previous ? simulation.awaitingRise() : [];
    change();
    const { level, failure } = simulation;
    if (!reporting || (level === previous && !failure)) return;
    const explained = waiting.filter(({ alibi, change }) => alibi && !change);
    for (const turn of explained.slice(Math.max(explained.length - reporting.alibis, 0)))
      reporting.emit({ kind: 'alibi', ...this.where, turn: plainTurn(this.view, turn) });
    if (level !== previous) reporting.emit({ kind: 'level', ...this.where, level, previous });
    if (failure) reporting.emit({ kind: 'failure', ...this.where, message: failureView(simulation, failure).message });
  }

  lapse(action: Call): void {
    this.reporting?.emit({ kind: 'lapse', ...this.where, action: callText(action) });
  }

  private get view(): { site: SiteDefinition; simulation: SiteSimulation } {
    return { site: this.siteOf(), simulation: this.simulation };
  }

  private get where(): { site: string; time: number } {
    return { site: this.siteOf().name, time: this.simulation.history.time };
  }
}
