import { type Call, callFromText, callText } from '../../../pddl/model';
import type { SiteDefinition } from '../../../project/project';
import type { Reporting } from '../../region';
import { failureView } from '../inspection/turn-views';
import type { SiteSimulation } from '../site/site-simulation';
import type { SiteTurn } from '../site/site-turn';
import type { OutsideChange } from '../site/views';
import { bareTurn, finestAction, plainChange, plainTurn, worldName } from './plain-turns';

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
    this.notices(turn.end);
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

  /** Reports an action that was done at once, and the rules that it set off. */
  atOnce(changes: readonly OutsideChange[]): void {
    const { time } = this.where;
    const level = this.simulation.project.levels.length;
    for (const change of this.reportsTurnsOf(level) ? changes : []) {
      const actions = change.action ? [finestAction(this.view, callFromText(change.action))] : [];
      const turn = { level, start: time, end: time, actions, change: plainChange(change) };
      this.reporting?.emit({ kind: 'turn', ...this.where, turn });
    }
  }

  /** Reports the watches, goals and requests that are not yet reported, or only those from before a time. */
  notices(before?: number): void {
    const { reporting, view } = this;
    const site = view.site.name;
    for (const notice of this.simulation.control.takeNotices(before)) {
      if (notice.kind === 'watch') reporting?.emit({ site, ...notice });
      else if (notice.kind === 'goal') reporting?.emit({ site, ...notice, agent: worldName(view.site, notice.agent) });
      else {
        const { call, ...rest } = notice;
        reporting?.emit({ site, ...rest, action: finestAction(view, call) });
      }
    }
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
