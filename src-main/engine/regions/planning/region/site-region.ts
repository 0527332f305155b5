import { after, finish, type Paced } from '../../../base/paced';
import { roundedTime } from '../../../project/clock';
import type { SiteDefinition } from '../../../project/project';
import type { Commands, Outcome, Region, RegionOptions } from '../../region';
import { keepStart } from '../conversion/keep-start';
import { recordChange } from '../directing/directing';
import { startText } from '../formats/saved-start';
import { PlaceCoordinates, type PlacedPoints } from '../places/place-coordinates';
import type { CostMeter } from '../site/cost-meter';
import type { SiteSimulation, TurnEdit } from '../site/site-simulation';
import { lastEntry, type SiteTurn } from '../site/site-turn';
import type { GoalFailure } from '../site/views';
import { controlCommands } from './control-commands';
import { noteShared } from './creating';
import { PendingCopies } from './pending-copies';
import { packingRun, type SavedSite, savedEdit } from './saved-region';
import { siteCommands } from './site-commands';
import { SiteCosts } from './site-costs';
import { SiteEvents } from './site-events';
import { SiteFocusing } from './site-focusing';
import { SiteGate } from './site-gate';
import { SiteLevels } from './site-levels';
import { TurnUnderWay } from './turn-under-way';
import { walkCommands } from './walk-commands';

/** A planning site as a region of a world. It runs in turns, at one level as a whole or at level 1 around a focus. */
export class SiteRegion implements Region {
  readonly commands;
  readonly levelSwitch: SiteLevels;
  readonly gate: SiteGate;
  readonly coordinates: PlaceCoordinates;
  private readonly turn: TurnUnderWay;
  private readonly events: SiteEvents;
  private readonly costs: SiteCosts;
  private readonly copies = new PendingCopies(this);

  constructor(
    private own: SiteDefinition,
    /** Look at it freely, but change it only through the world. */
    readonly simulation: SiteSimulation,
    /** The sites of one problem share it. */
    meter: CostMeter,
    private readonly options: RegionOptions,
  ) {
    this.events = new SiteEvents(simulation, () => this.own, options.reporting);
    this.turn = new TurnUnderWay(
      simulation,
      (action) => this.events.lapse(action),
      () => {
        this.events.focusChanges();
        this.events.notices();
      },
      () => this.copies.makeAll(),
    );
    // Opening a saved run on an edited project may have cancelled pending actions.
    this.events.notices();
    this.coordinates = new PlaceCoordinates(own, simulation);
    this.commands = guarded(() => this.copies.makeAll(), {
      ...siteCommands(simulation, this.turn, this.events),
      ...controlCommands(simulation, this.turn, this.events),
      ...walkCommands(simulation, this.turn, this.events),
      setPlaces: ({ points }: { points: PlacedPoints }) => this.coordinates.set(points),
    });
    this.costs = new SiteCosts(simulation, meter, options.now);
    const focusing = new SiteFocusing(simulation, this.turn, this.events, this.coordinates, () => this.name);
    this.levelSwitch = new SiteLevels(simulation, this.turn, this.events, this.costs, focusing);
    simulation.onShortTurn = (turn) => {
      this.costs.charge(false);
      this.events.turn(turn);
    };
    this.gate = new SiteGate(simulation, () => this.own, this.turn);
  }

  /** What the project says of the site. */
  get site(): SiteDefinition {
    return this.own;
  }

  get name(): string {
    return this.own.name;
  }

  get hasOwnProject(): boolean {
    return this.simulation.project.lateObjects !== undefined;
  }

  get time(): number {
    return this.simulation.history.time;
  }

  get stepEnd(): number {
    return this.simulation.turnEnd;
  }

  get stepSeconds(): number {
    return this.simulation.turnSeconds;
  }

  /** The world seconds of a finest turn. */
  get stride(): number {
    const { levels } = this.simulation.project;
    return levels[levels.length - 1].turnSeconds;
  }

  /** Whether a game has forced or denied an action of the turn under way. */
  get isTurnEdited(): boolean {
    return this.turn.isEdited;
  }

  /** Turns need no objects of their own where nobody is told of them, none was edited, and no map waits for them. */
  get runsInBulk(): boolean {
    const { knowsFinest, level, focus, project } = this.simulation;
    return (
      knowsFinest &&
      !this.own.crowd &&
      !this.turn.isEdited &&
      !this.events.reportsTurnsOf(focus?.isOn ? project.levels.length : level)
    );
  }

  /**
   * The turn under way, as it will run unless an input changes it. Looking changes nothing about the run. Ask again
   * after any call on the world, since the same turn may then be another object.
   */
  upcoming(): SiteTurn {
    return this.costs.timedLook(() => this.turn.look());
  }

  /** The goals that agents found out of their reach in the turns that ran. */
  failedGoals(): GoalFailure[] {
    this.turn.dropPreview();
    return this.simulation.failedGoals();
  }

  runTo(end: number): void {
    const { simulation, runsInBulk, costs, events } = this;
    const isTypical = !this.turn.isEdited;
    this.turn.commit();
    const turn = costs.timed(() => (runsInBulk ? simulation.runTo(end) : simulation.step()));
    costs.charge(isTypical);
    if (turn) events.turn(turn);
    events.focusChanges();
    events.notices();
  }

  catchUp(time: number): void {
    const { simulation } = this;
    if (!simulation.mayCatchUp(time)) return;
    this.turn.dropPreview();
    this.costs.timed(() => simulation.catchUp(time));
    this.events.notices();
  }

  census(): number[] {
    const { project, level } = this.simulation;
    return project.levels.map(({ number }) => Number(number === level));
  }

  counters(): Map<string, number | null> {
    return this.simulation.counters();
  }

  outcome(): Outcome {
    const known = [...this.counters()].filter((entry): entry is [string, number] => entry[1] !== null);
    const { seconds, milliseconds } = this.costs.seen;
    const { firstFailure } = this.levelSwitch;
    return {
      counters: Object.fromEntries(known),
      samples: {},
      seen: roundedTime(seconds),
      total: this.time,
      seenMilliseconds: this.options.now && milliseconds,
      failure:
        firstFailure && (this.simulation.project.settings.sites ? `at ${this.name}, ${firstFailure}` : firstFailure),
      anchors: this.simulation.history.anchors,
    };
  }

  /** Without `after` the copy shares the whole history and the turn under way. With it, only the history up to that. */
  fork(options: RegionOptions & { seedShift: number }, after?: { turn: SiteTurn | undefined }): SiteRegion {
    const { simulation, turn } = this;
    turn.dropPreview();
    noteShared(simulation.project);
    const copy = simulation.fork(
      after ? after.turn : lastEntry(simulation.history),
      simulation.seed + options.seedShift,
    );
    const region = new SiteRegion(this.own, copy, this.costs.meter, options);
    region.coordinates.copyFrom(this.coordinates);
    if (!after && turn.edit) region.turn.restore(turn.edit);
    return region;
  }

  save(share: (text: string) => number): SavedSite {
    return finish(this.copyToSave(share));
  }

  saving(share: (text: string) => number, time: number): Paced<SavedSite> {
    const { simulation } = this;
    // Catching up may give notices, and a save must hold the events of all the time that it holds.
    if (simulation.control.isInUse) this.catchUp(time);
    const copy = this.copies.order(time, () => this.copyToSave(share));
    return (function* () {
      return yield* yield* copy;
    })();
  }

  /** Keeps the past of a site that needs no search as it is at a world time, to which the site may have to catch up. */
  keepingPast(time: number): Paced<SiteSimulation> {
    return after(
      this.copies.order(time, () => this.simulation.keepPast(time)),
      (kept) => kept.take().simulation,
    );
  }

  /** Puts back the edits of the turn under way that a saved run holds, or says why that turn is chosen afresh. */
  restoreTurn(edit: TurnEdit): string | undefined {
    const found = this.simulation.faultOf(edit.actions ?? edit.told);
    if (!found) this.turn.restore(edit);
    return found && `the turn under way is chosen afresh: ${found.fault}`;
  }

  /** Makes a change that an edit of the problem asks for. Unlike `set`, it may be about an absent agent. */
  setAsEdited(effect: string): void {
    this.turn.before(() => recordChange(this.simulation, { kind: 'set', effect }));
  }

  /** Goes on under an edited project that runs like the present one. */
  takeOver(site: SiteDefinition): void {
    const { project } = keepStart(site.project, startText(this.simulation.project));
    this.turn.before(() => this.simulation.takeProject(project));
    this.own = site;
    this.coordinates.takeOver(site);
  }

  private copyToSave(share: (text: string) => number): Paced<SavedSite> {
    const { simulation, turn } = this;
    turn.dropPreview();
    const start = startText(simulation.project);
    const head = {
      proposal: turn.edit && savedEdit(turn.edit),
      places: this.coordinates.save(),
      lateObjects: simulation.project.lateObjects?.map((object) => ({ ...object })),
    };
    return after(packingRun(simulation.saving()), (run) => ({ ...head, start: share(start), ...run }));
  }
}

/** Returns the same commands, each of which first calls `before`. */
function guarded<Own extends Commands>(before: () => void, commands: Own): Own {
  const entries = Object.entries(commands).map(([name, command]) => [
    name,
    (args: never) => {
      before();
      return command(args);
    },
  ]);
  return Object.fromEntries(entries);
}
