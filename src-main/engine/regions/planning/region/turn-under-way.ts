import { type Call, callText } from '../../../pddl/model';
import { editOf, proposeAgain, withExplainableCalls } from '../directing/turn-edits';
import type { SiteSimulation, TurnEdit } from '../site/site-simulation';
import type { SiteTurn } from '../site/site-turn';

/**
 * The turn that a site takes next. It is either not yet chosen, or chosen only to be looked at (a preview), or edited.
 * A preview is taken back before anything else happens to the site, so looking never changes a run.
 */
export class TurnUnderWay {
  /** While the turn is a preview, this undoes all that choosing it has touched. */
  private takeBack: (() => void) | undefined;

  constructor(
    private readonly simulation: SiteSimulation,
    /** It is told of an action that was put in and that a later change has made impossible. */
    private readonly onLapse: (action: Call) => void,
    /** This is called after each piece of work that `before` does. */
    private readonly onChange: () => void,
    /** This is called before anything happens to the turn, and so before the site changes. */
    readonly willChange: () => void,
  ) {}

  get isEdited(): boolean {
    return this.simulation.proposal !== undefined && this.takeBack === undefined;
  }

  /** Whether it holds actions that were put in from outside. Such a turn keeps its level until it ends. */
  get hasToldActions(): boolean {
    return this.isEdited && (this.simulation.proposal?.told?.length ?? 0) > 0;
  }

  /** What has been decided about it, if anything. */
  get edit(): TurnEdit | undefined {
    return this.isEdited ? editOf(this.simulation) : undefined;
  }

  look(): SiteTurn {
    this.willChange();
    if (this.simulation.proposal) return this.simulation.proposal;
    const takeBack = this.simulation.markProposal();
    try {
      const turn = this.simulation.propose();
      this.takeBack = takeBack;
      return turn;
    } catch (error) {
      takeBack();
      throw error;
    }
  }

  /** Edits the turn as it was shown. Where `edit` throws, the turn stays as it was. */
  change(edit: () => SiteTurn): SiteTurn {
    this.look();
    const undo = this.simulation.markProposal();
    try {
      const turn = edit();
      this.takeBack = undefined;
      return turn;
    } catch (error) {
      undo();
      this.dropPreview();
      throw error;
    }
  }

  /** Replaces the turn by the one that `propose` makes. Where that throws, the turn keeps its edits. */
  instead(propose: () => SiteTurn): SiteTurn {
    this.dropPreview();
    return propose();
  }

  /** Proposes as much of an edited turn as can still run. */
  restore(edit: TurnEdit): void {
    const told = new Set(edit.told.map(callText));
    for (const action of proposeAgain(this.simulation, edit)) if (told.has(callText(action))) this.onLapse(action);
  }

  /** Does what must come before the turn under way, and then puts its edits back. */
  before<Result>(work: () => Result): Result {
    const { edit } = this;
    this.withdraw();
    try {
      return work();
    } finally {
      if (edit) this.restoreExplainable(edit);
      this.onChange();
    }
  }

  /** The turn is about to run as it is. */
  commit(): void {
    this.willChange();
    this.takeBack = undefined;
  }

  dropPreview(): void {
    this.willChange();
    this.takeBack?.();
    this.takeBack = undefined;
  }

  /** Forgets the turn, with its edits. */
  withdraw(): void {
    this.dropPreview();
    this.simulation.withdraw();
  }

  private restoreExplainable(edit: TurnEdit): void {
    const kept = withExplainableCalls(this.simulation, edit);
    for (const action of edit.told) if (!kept.told.includes(action)) this.onLapse(action);
    this.restore(kept);
  }
}
