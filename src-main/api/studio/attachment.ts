/** The studio's end of a connection to a game. It keeps a copy of the game's world, and shows that as a branch. */

import { z } from 'zod';
import { type Job, throwIfStopped } from '../../engine/base/job';
import { Refusal } from '../../engine/base/refusal';
import type { GameControl } from '../../engine/studio/playback/game-control';
import type { GamePlayhead, Session } from '../../engine/studio/session';
import { checked } from '../call';
import { checkSchema, entrySchema, startSchema } from '../journal-entries';
import { Mirror } from '../mirror';
import type { Feed } from '../rpc/studio-link';
import { CostHistory, type CostView } from './cost-history';

const REST_MS = 25;
/** The copy is worked on in slices this long, between which the window's calls are answered. */
const SLICE_MS = 30;
/** A game that takes longer over a reply counts as silent, as it is at a breakpoint. */
const SILENCE_MS = 2000;
/** Each new start costs the game a save, so a copy that keeps running differently is given up. */
const MOST_DIFFERENCES = 3;

const journalEntry = z.union([entrySchema, checkSchema]);

export interface GameConnection {
  /** It resolves with nothing once the game has gone, and rejects with a `Refusal` where the game refuses. */
  request(method: string, params: object): Promise<unknown>;
  /** What the game said as it ended, if anything. */
  readonly farewell: unknown;
  close(): void;
}

/** What the program around the studio gives it in order to reach games. */
export interface GameAccess {
  connect(id: string): Promise<GameConnection>;
  rest(milliseconds: number): Promise<void>;
}

export interface GameStatus {
  name: string;
  state: 'connecting' | 'running' | 'paused' | 'silent' | 'ended';
  /** Why the studio let go, where that was not the game's or the designer's doing. */
  fault?: string;
  /** Whether its run has stayed in the window, now that the game is over. */
  isKept: boolean;
  /** The branch that shows the game's run, and whether its playhead is at the game's present. */
  branchId?: number;
  isFollowing: boolean;
  /** Whether the open project runs differently from the game's. */
  isProjectEdited: boolean;
  costs: CostView;
}

/** A call for the game to make. `settle` gets its result just after the copy has repeated it. */
interface Order {
  name: string;
  params: unknown;
  settle(outcome: { result: unknown } | { error: unknown }): void;
}

export class Attachment implements GameControl {
  isOver = false;
  pauseAt: number | undefined;
  /** It resolves once the game's run is on show, or the attachment is over. */
  readonly shown: Promise<void>;
  private copy: { mirror: Mirror; playhead: GamePlayhead } | undefined;
  private readonly orders: Order[] = [];
  private readonly costs = new CostHistory();
  private differences = 0;
  private isKept = false;
  private askedAt: number | undefined;
  private fault: string | undefined;
  private markShown = (): void => {};

  constructor(
    private readonly name: string,
    private readonly connection: GameConnection,
    private readonly session: Session,
    private readonly rest: GameAccess['rest'],
  ) {
    this.shown = new Promise((resolve) => {
      this.markShown = resolve;
    });
    this.follow().then(
      () => this.end('ended'),
      (error: unknown) => this.end('detached', error instanceof Error ? error.message : String(error)),
    );
  }

  get status(): GameStatus {
    const { name, fault, copy, session } = this;
    const branchId = copy && session.branches.idOf(copy.playhead);
    return {
      name,
      state: this.state,
      fault,
      isKept: this.isKept,
      branchId,
      isFollowing: copy?.playhead.isFollowing ?? true,
      isProjectEdited: branchId !== undefined && !session.runsAlike(copy?.mirror.world),
      costs: this.costs.view,
    };
  }

  /** Has the game make a call, and gives what `then` makes of the result at that very point of the run. */
  async send<Result>(name: string, params: unknown, job: Job, then: (result: unknown) => Result): Promise<Result> {
    if (this.isOver) throw new Refusal(`${this.name} is no longer attached`);
    if (this.state === 'silent') throw new Refusal(`${this.name} does not answer; it may be at a breakpoint`);
    const answer = new Promise<Result>((resolve, reject) => {
      const settle: Order['settle'] = (outcome) => {
        try {
          if ('error' in outcome) reject(outcome.error);
          else resolve(then(outcome.result));
        } catch (error) {
          reject(error);
        }
      };
      this.orders.push({ name, params, settle });
    });
    await this.waitFor(answer, job);
    return answer;
  }

  /** Waits until some work has ended in any way, unless the job is stopped first. */
  async waitFor(work: Promise<unknown>, job: Job): Promise<void> {
    const ended = work.then(
      () => true,
      () => true,
    );
    while (!(await Promise.race([ended, this.rest(REST_MS)]))) throwIfStopped(job);
  }

  /** Lets the game go on by itself. Its run so far stays in the window. */
  end(how: 'ended' | 'detached', fault?: string): void {
    if (this.isOver) return;
    this.isOver = true;
    this.fault = fault;
    this.connection.close();
    for (const { settle } of this.orders.splice(0)) settle({ error: new Refusal(`${this.name} has gone`) });
    this.isKept = this.status.branchId !== undefined;
    if (this.copy) this.session.keepGame(this.copy.playhead, `${this.name} (${how})`);
    this.copy = undefined;
    this.markShown();
  }

  private get state(): GameStatus['state'] {
    if (this.isOver) return 'ended';
    if (performance.now() - (this.askedAt ?? Number.POSITIVE_INFINITY) > SILENCE_MS) return 'silent';
    if (!this.copy) return 'connecting';
    return this.pauseAt === undefined ? 'running' : 'paused';
  }

  /** Asks for one feed after the other. The next is asked for only once the copy has caught up with the last. */
  private async follow(): Promise<void> {
    let again = false;
    while (!this.isOver) {
      // The designer has deleted the branch, or closed the project.
      if (this.copy && this.session.branches.idOf(this.copy.playhead) === undefined) return this.end('detached');
      const order: Order | undefined = again ? undefined : this.orders.at(0);
      const feed = await this.ask(order, again);
      if (feed === 'refused') continue;
      const isLast = feed === undefined;
      await this.take(feed ?? (this.connection.farewell as Feed | undefined), isLast ? undefined : order);
      if (isLast) return;
      again = feed.entries !== undefined && this.copy?.mirror.differsAfter !== undefined;
      if (again && ++this.differences >= MOST_DIFFERENCES)
        throw new Error(
          "the studio's copy keeps running differently; the game may have another version of Alibi Studio",
        );
      if (this.orders.length === 0) await this.rest(REST_MS);
    }
  }

  private async ask(order: Order | undefined, again: boolean): Promise<Feed | 'refused' | undefined> {
    const { connection, pauseAt } = this;
    this.askedAt = performance.now();
    try {
      if (!order) return (await connection.request('feed', { pauseAt, again })) as Feed | undefined;
      return (await connection.request('call', { pauseAt, name: order.name, params: order.params })) as
        | Feed
        | undefined;
    } catch (error) {
      if (!order) throw error;
      this.orders.shift()?.settle({ error });
      return 'refused';
    } finally {
      this.askedAt = undefined;
    }
  }

  private async take(feed: Feed | undefined, order: Order | undefined): Promise<void> {
    if (!feed || this.isOver) return;
    this.costs.add(feed.costs);
    if (feed.start) this.begin(new Mirror(checked(startSchema, feed.start)));
    let result: unknown;
    let sliceEnd = performance.now() + SLICE_MS;
    for (const text of feed.entries ?? []) {
      if (!this.copy) return;
      const entry = checked(journalEntry, JSON.parse(text));
      const played = this.copy.mirror.play(entry);
      if (!('call' in entry)) continue;
      this.copy.playhead.noteCall(entry.call);
      // The game makes an order's call just before it replies, so that is the last call of the feed.
      result = entry.byStudio ? played : undefined;
      if (performance.now() < sliceEnd) continue;
      await this.rest(0);
      sliceEnd = performance.now() + SLICE_MS;
    }
    if (!order) return;
    const behind = new Refusal("the game has done it, but the studio's copy had fallen behind and missed the result");
    this.orders.shift()?.settle(feed.entries && !feed.start ? { result } : { error: behind });
  }

  private begin(mirror: Mirror): void {
    const playhead = this.session.playheadOfGame(mirror.world, this);
    this.session.showGame(this.name, playhead, this.copy?.playhead);
    this.copy = { mirror, playhead };
    this.markShown();
  }
}
