import type { WorldDefinition } from '../../regions/definition';
import { SiteRegion } from '../../regions/planning/region/site-region';
import type { Input } from '../../world/input-log';
import type { World } from '../../world/world';
import { type GameControl, NeedsGame } from '../playback/game-control';
import type { Surroundings } from '../playback/playhead';
import type { Scenes } from './scenes';
import { SiteContext } from './site-context';
import { QUESTIONS, TurnPlayhead } from './turn-playhead';
import type { TurnPlace } from './views';

/**
 * Shows a copy of a game's planning world, which only the game's calls move on. The playhead either follows the game,
 * and then its buttons pause and step the game, or looks at a past turn while the game goes on.
 */
export class GameTurnPlayhead extends TurnPlayhead {
  private drawn: WorldDefinition;
  private mayAsk = false;

  constructor(
    world: World,
    override readonly game: GameControl,
    surroundings: Surroundings,
    private readonly scenesOf: (definition: WorldDefinition) => Scenes,
  ) {
    super(world, new SiteContext(scenesOf(world.definition), surroundings));
    this.drawn = world.definition;
  }

  get isFollowing(): boolean {
    return this.place?.turnId === undefined;
  }

  override get isPlaying(): boolean {
    return this.isFollowing ? !this.game.isOver && this.game.pauseAt === undefined : super.isPlaying;
  }

  override get isMoving(): boolean {
    return !this.game.isOver || super.isMoving;
  }

  /** Call it after each of the game's calls that the world has repeated. */
  noteCall(name: string): void {
    if (name !== 'advance' && name !== 'observe') this.inputCount++;
    const { definition } = this.world;
    if (definition === this.drawn) return;
    this.drawn = definition;
    this.context.scenes = this.scenesOf(definition);
  }

  /** Lets some work ask about the past, just after the game has found the alibis that it needs. */
  withQuestions<Result>(work: () => Result): Result {
    this.mayAsk = true;
    try {
      return work();
    } finally {
      this.mayAsk = false;
    }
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
    if (this.isFollowing && direction > 0) this.game.pauseAt = this.site.stepEnd;
    else super.step(direction);
  }

  override propose(): void {
    throw new NeedsGame();
  }

  override accept(): void {
    throw new NeedsGame();
  }

  /** The game has its own observer. A question binds nothing at a site that knows its finest story, so it stays here. */
  override apply(input: Input): unknown {
    if (input.kind === 'observe') return undefined;
    if (input.kind !== 'command' || !QUESTIONS.includes(input.name)) throw new NeedsGame(input);
    const region = this.world.regions[input.region];
    if (!this.mayAsk && !(region instanceof SiteRegion && region.simulation.knowsFinest)) throw new NeedsGame(input);
    return (region as World['regions'][number]).commands[input.name](input.args as never);
  }

  override arrive(): void {
    this.context.chosen = this.site.name;
    this.place = undefined;
  }

  override reload(): string[] {
    return [];
  }

  /** The game sets the pace of the turn under way, so the window must not draw it onwards by itself. */
  override placeAt(speed: number): TurnPlace {
    const place = super.placeAt(speed);
    return !this.isFollowing && super.isMoving ? place : { ...place, turnsPerSecond: 0 };
  }

  protected override move(seconds: number, speed: number, isTimeUp: () => boolean): void {
    if (!this.isFollowing && super.isMoving) super.move(seconds, speed, isTimeUp);
    if (!this.isFollowing) return;
    const { time, stepEnd } = this.site;
    const progress = Math.min(Math.max((this.world.time - time) / (stepEnd - time), 0), 1);
    this.rest();
    this.place = this.game.isOver ? undefined : { progress };
  }

  /** Playing the past has reached the present, so the playhead follows the game again. */
  protected override beginTurnUnderWay(): void {
    this.place = undefined;
    this.rest();
  }

  /** Only the game takes turns. */
  protected override takeTurn(): void {
    this.place = undefined;
  }
}
