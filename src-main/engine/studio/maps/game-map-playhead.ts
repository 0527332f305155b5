import type { Input } from '../../world/input-log';
import type { SavedRun } from '../../world/saving/saved-run';
import type { World } from '../../world/world';
import { type GameControl, NeedsGame } from '../playback/game-control';
import type { Surroundings } from '../playback/playhead';
import { MapPlayhead } from './map-playhead';

/**
 * Shows a copy of a game's map, which only the game's calls move on. The playhead either follows the game, and then its
 * buttons pause and step the game, or plays the past on a fork while the game goes on.
 */
export class GameMapPlayhead extends MapPlayhead {
  /** How far the inputs of the fork that is on show reach. */
  private forkEnd = 0;
  private sampledTick: number;

  constructor(
    private readonly present: World,
    override readonly game: GameControl,
    surroundings: Surroundings,
  ) {
    super(present, surroundings);
    this.sampledTick = this.currentTick;
  }

  get isFollowing(): boolean {
    return this.current === this.present && this.targetTick === undefined;
  }

  override get end(): number {
    return this.present.regions[0].time;
  }

  override get isPlaying(): boolean {
    return this.isFollowing ? !this.game.isOver && this.game.pauseAt === undefined : super.isPlaying;
  }

  override get isMoving(): boolean {
    return !this.game.isOver || super.isMoving;
  }

  /** Call it after each of the game's calls. The ticks of one call all get the census at its end. */
  noteCall(): void {
    const { present } = this;
    const tick = this.tickAt(this.end);
    if (tick === this.sampledTick) return;
    while (this.sampledTick < tick) this.censuses.offer(++this.sampledTick, () => present.census());
    this.checkpoints.offer(tick, () => present.fork());
  }

  override play(): void {
    if (this.isFollowing) this.game.pauseAt = undefined;
    else super.play();
  }

  override pause(): void {
    if (this.isFollowing) this.game.pauseAt = 0;
    else super.pause();
  }

  override step(direction: 1 | -1): void {
    const { stepEnd, stepSeconds } = this.present.regions[0];
    this.playing = false;
    if (this.isFollowing && direction > 0) this.game.pauseAt = stepEnd;
    else this.seek((this.target ?? this.time) + direction * stepSeconds);
  }

  /** A time at or past the end follows the game again. */
  override seek(time: number): void {
    const tick = this.tickAt(time);
    if (tick > this.tickAt(this.forkEnd)) this.current = this.present;
    this.targetTick = tick;
    if (tick >= this.tickAt(this.end)) this.follow();
  }

  /** The game has its own observer. */
  override apply(input: Input): unknown {
    if (input.kind !== 'observe') throw new NeedsGame(input);
    return undefined;
  }

  override save(): SavedRun {
    this.follow();
    return super.save();
  }

  override reload(): string[] {
    return [];
  }

  protected override move(seconds: number, speed: number, isTimeUp: () => boolean): void {
    if (this.isFollowing || !super.isMoving) return;
    if (this.current === this.present) this.forkEnd = this.end;
    const isAtForkEnd = (): boolean => this.currentTick >= this.tickAt(this.forkEnd);
    if (this.targetTick !== undefined) super.move(seconds, speed, isTimeUp);
    else if (isAtForkEnd()) this.follow();
    else super.move(seconds, speed, () => isTimeUp() || isAtForkEnd());
  }

  private follow(): void {
    this.stop();
    this.current = this.present;
  }
}
