import { Refusal } from '../../base/refusal';
import type { Snapshot } from '../../project/snapshot';
import { regionNamed } from '../../regions/find-region';
import { SiteRegion } from '../../regions/planning/region/site-region';
import { lastEntry, neighbourOf, type SiteTurn, turnAtTime } from '../../regions/planning/site/site-turn';
import type { Input } from '../../world/input-log';
import type { World } from '../../world/world';
import { LONGEST_TICK_SECONDS, Playhead } from '../playback/playhead';
import { markControl } from './control-status';
import { shownTurn, turnOf } from './moments';
import { ObserverRelay } from './observer-relay';
import type { SiteContext } from './site-context';
import { forkSite } from './site-fork';
import { runStatus } from './status';
import type { RunStatus, ShownTurn, TurnPlace } from './views';

/** A single step takes at most this long, in real seconds. */
const STEP_SECONDS = 0.35;
/** Within a turn, the clock stays this many world seconds short of the turn's end, which would take it. */
const SHORT_OF_END = 1e-3;
/** The commands that edit the turn under way, and those that only ask about the past. */
const TURN_EDITS = ['act', 'deny'];
export const QUESTIONS = ['ask', 'explain'];

/**
 * Plays the turns of the chosen site. The playhead is in a turn of the history, or in the turn under way, or at rest
 * between the two. The turn under way is only looked at while it is shown: the world's clock waits at its start, and
 * moves to its end when the playhead gets there. That takes the turn, and runs the other sites as far.
 *
 * In a world with maps the clock goes along with the playhead instead, so that bodies move. It may then rest within a
 * turn, and takes the observer and other inputs there, as it does from a game.
 */
export class TurnPlayhead extends Playhead {
  /** Without `turnId` it is in the turn under way. It is absent where the playhead rests at the end of the history. */
  protected place: { turnId?: number; progress: number } | undefined;
  /** It goes on to the end of its turn though it is not playing. */
  private isFinishing = false;
  /** The turn under way waits for the designer's verdict. */
  private isReviewing = false;
  /** The last turn of what is being replayed, and the turn whose alibi that is. */
  private replaying: { until: number; holder?: number } | undefined;
  private halt: RunStatus['halt'];
  /** The inputs so far that may have changed the turn under way. */
  protected inputCount = 0;
  private readonly relay: ObserverRelay;

  constructor(
    readonly world: World,
    readonly context: SiteContext,
    /** A run that is reopened brings its own observer when it is first put on show. */
    private isReopened = false,
  ) {
    super();
    this.relay = new ObserverRelay(world, context, (observer) => this.applyNow({ kind: 'observe', observer }));
  }

  get sites(): SiteRegion[] {
    return this.world.regions.filter((region) => region instanceof SiteRegion);
  }

  /** The chosen site. The first stands in for one that this world does not have. */
  get site(): SiteRegion {
    const { sites, context } = this;
    return regionNamed(sites, context.chosen ?? '') ?? sites[0];
  }

  /** Whether the world has all the sites of a project that lists its sites. */
  get hasSites(): boolean {
    return this.site.simulation.project.settings.sites !== undefined && !this.world.definition.isPart;
  }

  get hasMaps(): boolean {
    return !this.world.maps.isEmpty;
  }

  /** Whether the time on show lies before the end of the history. */
  get isPast(): boolean {
    return this.recordedTurn !== undefined && this.time < this.site.time;
  }

  get time(): number {
    const { place, site } = this;
    const { start, end } = this.recordedTurn ?? { start: site.time, end: site.stepEnd };
    return place ? start + (end - start) * place.progress : site.time;
  }

  get end(): number {
    return this.site.time;
  }

  get isMoving(): boolean {
    return this.playing || this.isFinishing;
  }

  override play(): void {
    super.play();
    this.isFinishing = this.isReviewing = false;
  }

  /** The turn under way is shown to its end and taken, or else the level would wait for it for ever. */
  override pause(): void {
    if (this.playing) this.isFinishing = this.isUnderWay && !this.hasMaps;
    super.pause();
    this.replaying = undefined;
  }

  stop(): void {
    this.rest();
    if (this.isUnderWay && !this.isReviewing) this.place = this.present;
  }

  step(direction: 1 | -1): void {
    const { isFinishing, place } = this;
    if (direction > 0) {
      this.rest();
      if (isFinishing || !place || place.progress === 1) this.beginNextTurn();
      this.isFinishing = true;
      return;
    }
    this.leave();
    const { history } = this.site.simulation;
    const { recordedTurn: turn } = this;
    const isAtStart = turn !== undefined && this.place?.progress === 0;
    const earlier = this.playable(isAtStart ? neighbourOf(history, turn, -1) : (turn ?? lastEntry(history)), -1);
    if (earlier) this.place = { turnId: earlier.id, progress: 0 };
  }

  seek(time: number): void {
    this.leave();
    const turn = turnAtTime(this.site.simulation.history, time);
    const progress = turn && time > turn.start ? (time - turn.start) / (turn.end - turn.start) : 0;
    this.place = turn ? { turnId: turn.id, progress } : this.present;
  }

  /** Shows the world just after a turn of the history. */
  showTurn(turnId: number): void {
    this.leave();
    this.place = { turnId: turnOf(this.site.simulation, turnId).id, progress: 1 };
  }

  /** Plays the alibi that a turn holds, or without one the whole history, and stops at its end. */
  replay(holder: number | undefined): void {
    this.leave();
    const { simulation } = this.site;
    const alibi = holder === undefined ? undefined : (turnOf(simulation, holder).alibi?.turns ?? []);
    const first = alibi ? alibi.at(0) : turnAtTime(simulation.history, 0);
    const last = alibi ? alibi.at(-1) : this.playable(lastEntry(simulation.history), -1);
    if (!first || !last) return;
    this.place = { turnId: first.id, progress: 0 };
    this.play();
    this.replaying = { until: last.id, holder };
  }

  /** Shows the next turn, and leaves it for the designer to accept or deny. */
  propose(): void {
    this.leave();
    this.beginTurnUnderWay();
    this.review();
  }

  /** Takes the turn under way at once, whether or not it is on show. */
  accept(): void {
    this.isFinishing = false;
    if (!this.isUnderWay) this.beginTurnUnderWay();
    this.takeTurn();
  }

  /** Makes another site the one that is played and inspected. Playing goes on. */
  choose(name: string): void {
    if (!this.hasSites) throw new Refusal('this run is of one site alone');
    const { playing } = this;
    const chosen = this.world.region(name).name;
    this.leave();
    this.context.chosen = chosen;
    this.arrive();
    this.playing = playing;
  }

  apply(input: Input): unknown {
    if (input.kind === 'observe') {
      this.context.observer = input.observer;
      if (!this.isUnderWay || this.isLive) this.relay.betweenTurns();
      if (this.isLive) this.place = this.present ?? { progress: 0 };
      return undefined;
    }
    const command = input.kind === 'command' ? input.name : '';
    if (TURN_EDITS.includes(command)) return this.editTurn(input);
    if (command === 'redraw') return this.redraw(input);
    if (command) this.settle();
    else if (this.isUnderWay && !this.isReviewing && !this.hasMaps) this.takeTurn();
    const result = this.applyNow(input);
    if (command && !QUESTIONS.includes(command)) {
      if (!this.isReviewing) this.place = this.present;
      this.halt = undefined;
    }
    return result;
  }

  /** Pauses between turns. A turn that waits for the designer's verdict goes on waiting. */
  settle(): void {
    if (!this.isReviewing) this.leave();
  }

  /** Keeps the turn under way, if that is on show, so that the playhead can be put elsewhere. */
  leave(): void {
    this.rest();
    if (this.isUnderWay && !this.isLive) this.takeTurn();
  }

  /** A recording stays until it is stopped, so that it is not lost. A replay ends when its run is left. */
  override arrive(): void {
    const { context, world, site } = this;
    if (context.tape?.mode === 'replaying' && context.tape.world !== world) context.tape = undefined;
    context.chosen = site.name;
    this.place = this.present;
    this.halt = undefined;
    context.watches.giveTo(world, site);
    if (this.isReopened) context.takeObserver(world.detail.observer);
    this.isReopened = false;
    this.relay.betweenTurns();
  }

  /** A world of one site stays at the level at which the designer held it. */
  succeed(previous: Playhead): void {
    if (this.hasSites || !(previous instanceof TurnPlayhead) || previous.hasSites) return;
    const { pinnedLevel } = previous.world.detail.of(previous.site);
    const level = pinnedLevel && Math.min(pinnedLevel, this.world.definition.levelNames.length);
    if (level && !this.site.site.crowd) this.applyNow({ kind: 'pin', region: 0, level });
  }

  /** Several sites branch together from the end. From an earlier turn, the chosen one goes on alone. */
  branch(seedShift: number, turnId?: number): TurnPlayhead {
    const { world, site, context } = this;
    const last = lastEntry(site.simulation.history);
    const turn = turnId === undefined ? (this.recordedTurn ?? last) : turnOf(site.simulation, turnId);
    const isWhole = turn?.id === last?.id || (this.hasSites && turn?.end === site.time && !turn.parent);
    const fork = isWhole
      ? world.fork({ seedShift })
      : forkSite(world, site, turn, { ...context.surroundings, seedShift });
    return new TurnPlayhead(fork, context);
  }

  /** A run of the chosen site alone that has gone on from a state, and is held at that state's level. */
  jumped(snapshot: Snapshot): World {
    this.leave();
    const { world, site, context } = this;
    const fork = forkSite(world, site, lastEntry(site.simulation.history), { ...context.surroundings, seedShift: 0 });
    fork.apply({ kind: 'command', region: 0, name: 'jump', args: { snapshot } });
    fork.apply({ kind: 'pin', region: 0, level: snapshot.level });
    return fork;
  }

  stopTape(): void {
    this.settle();
    this.context.tape = undefined;
    if (!this.isUnderWay) this.relay.betweenTurns();
  }

  get status(): RunStatus {
    const { world, site, context, halt } = this;
    const status = runStatus(world, site, {
      sites: this.hasSites ? this.sites : undefined,
      waiting: this.relay.waiting,
    });
    return {
      ...status,
      watches: context.watches.views(site.simulation),
      tape: context.tape?.mode,
      reopened: context.reopened,
      halt,
    };
  }

  /** It differs whenever `turn` may. */
  get turnKey(): string {
    const { site, place, inputCount } = this;
    const { history, level } = site.simulation;
    return [place && (place.turnId ?? 'under way'), site.time, history.revision, level, inputCount].join();
  }

  get turn(): ShownTurn {
    return shownTurn(this.site, this.context.scenes.of(this.world), this.isUnderWay ? 'under way' : this.recordedTurn);
  }

  placeAt(speed: number): TurnPlace {
    const { place, isReviewing, replaying } = this;
    const turnsPerSecond = this.isMoving ? this.turnsPerSecond(speed) : 0;
    return { progress: place?.progress ?? 1, turnsPerSecond, isReviewing, replayingId: replaying?.holder };
  }

  protected move(seconds: number, speed: number, isTimeUp: () => boolean): void {
    let turns = Math.min(seconds, LONGEST_TICK_SECONDS) * this.turnsPerSecond(speed);
    do {
      const { place } = this;
      if (place && place.progress + turns < 1) {
        place.progress += turns;
        if (this.isLive) this.world.advanceTo(Math.min(this.time, this.site.stepEnd - SHORT_OF_END));
        return;
      }
      if (place) {
        turns -= 1 - place.progress;
        place.progress = 1;
        if (this.isUnderWay && !this.isReviewing) this.takeTurn();
      }
      const isReplayOver = place?.turnId !== undefined && place.turnId === this.replaying?.until;
      const hasHalted = place !== undefined && place.turnId === undefined && this.halt !== undefined;
      if (!this.playing || isReplayOver || hasHalted) this.rest();
      else this.beginNextTurn();
    } while (this.playing && !isTimeUp());
  }

  private get isUnderWay(): boolean {
    return this.place !== undefined && this.place.turnId === undefined;
  }

  /** Whether the clock goes along with the playhead just now. */
  private get isLive(): boolean {
    return this.hasMaps && this.isUnderWay && !this.isReviewing;
  }

  /** Where the clock is, if a world with maps has taken it into the turn under way. */
  private get present(): { progress: number } | undefined {
    const { world, site } = this;
    if (!this.hasMaps || world.time <= site.time) return undefined;
    return { progress: Math.min((world.time - site.time) / (site.stepEnd - site.time), 1) };
  }

  /** A world with maps is played by its clock, so the changes between turns, which take no time, are passed over. */
  private playable(entry: SiteTurn | undefined, direction: 1 | -1): SiteTurn | undefined {
    let turn = entry;
    while (turn?.change && this.hasMaps) turn = neighbourOf(this.site.simulation.history, turn, direction);
    return turn;
  }

  /** The turn of the history that the playhead is in, unless that has since been forgotten. */
  private get recordedTurn(): SiteTurn | undefined {
    const turnId = this.place?.turnId;
    return turnId === undefined ? undefined : this.site.simulation.history.find(turnId);
  }

  private turnsPerSecond(speed: number): number {
    const turns = this.hasMaps ? speed / this.site.stepSeconds : speed;
    return this.playing ? turns : Math.max(turns, 1 / STEP_SECONDS);
  }

  protected rest(): void {
    this.playing = this.isFinishing = false;
    this.replaying = undefined;
  }

  private review(): void {
    this.rest();
    this.place = { progress: 0 };
    this.isReviewing = this.isFinishing = true;
  }

  /** Moves to the start of the following turn, which past the end of the history is the turn under way. */
  private beginNextTurn(): void {
    if (this.isUnderWay) this.takeTurn();
    const { recordedTurn: turn } = this;
    const next = turn && this.playable(neighbourOf(this.site.simulation.history, turn, 1), 1);
    if (next) this.place = { turnId: next.id, progress: 0 };
    else this.beginTurnUnderWay();
  }

  protected beginTurnUnderWay(): void {
    this.place = this.halt = undefined;
    this.relay.betweenTurns();
    this.relay.beforeTurn(this.hasSites);
    this.place = this.present ?? { progress: 0 };
  }

  /** Moves the clock to the end of the turn under way. Only then may the observer change the level. */
  protected takeTurn(): void {
    const { world, site, context } = this;
    const { time: start, simulation } = site;
    this.place = undefined;
    this.isReviewing = false;
    const reasonsSince = markControl(simulation);
    world.advanceTo(site.stepEnd);
    const reasons = reasonsSince();
    const { hasPathEnded } = this.relay;
    if (hasPathEnded) reasons.push("the observer's path has ended");
    const turn = reasons.length > 0 ? turnAtTime(simulation.history, start) : undefined;
    this.halt = turn && { turnId: turn.id, reason: reasons.join(', and ') };
    this.relay.betweenTurns();
    // A replay halts exactly as it was recorded, and the preview's observer counts again from the next turn.
    if (hasPathEnded) context.tape = undefined;
  }

  private editTurn(input: Input): unknown {
    this.relay.beforeTurn(this.hasSites);
    const result = this.applyNow(input);
    this.halt = undefined;
    this.review();
    return result;
  }

  private redraw(input: Input): void {
    this.applyNow(input);
    this.place = undefined;
    this.isReviewing = this.isFinishing = false;
    this.relay.betweenTurns();
  }

  /** A site whose level has risen then makes up for what it lags behind the clock. */
  private applyNow(input: Input): unknown {
    const { world } = this;
    if (input.kind !== 'observe') this.inputCount++;
    const result = world.apply(input);
    world.advanceTo(world.time);
    return result;
  }
}
