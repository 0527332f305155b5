/** A game's end of a connection to the studio. docs/reference/protocol.md describes its messages. */

import { z } from 'zod';
import { checked, guarded, named, text } from '../call';
import { AlibiError } from '../error';
import { callNamed, type Game } from '../game';
import type { JournalReader, PendingStart } from '../journal';
import type { Start } from '../journal-entries';
import { type FrameCosts, FrameMeter } from './frame-meter';
import { replyAtOnce, UnknownMethod } from './json-rpc';

/** It rises when a studio and a game of different versions could no longer understand each other. */
export const LINK_VERSION = 1;
/** A pause ends by itself where the studio has said nothing for so long. */
const PAUSE_MS = 10_000;
/** A studio that is further behind than this starts again from a save. */
const MOST_WAITING_CHARACTERS = 8 * 2 ** 20;
const SAVING_MS_PER_REQUEST = 4;
/** The game alone moves its clock and its observer, takes its events and owns its tasks. */
const GAMES_OWN = /^(advance|accept|observe|prepare|begin.*|finish|cancel)$/;

const feedShape = { pauseAt: z.number().min(0).optional() };
const feedSchema = named({ ...feedShape, again: z.boolean().optional() });
const callSchema = named({ ...feedShape, name: text, params: z.record(z.string(), z.unknown()) });

/** What has happened in the game since the last feed. */
export interface Feed {
  /** The entries lead on from here, and not from those of the last feed. */
  start?: Start;
  /** The journal's entries as JSON texts. They are absent while the game is still writing a start. */
  entries?: string[];
  costs: FrameCosts;
}

/** What a transport needs in order to let studios attach to a game. */
export interface Attachable {
  name: string;
  kind: string;
  project: string;
  /** The project's folder, if that is known. */
  path?: string;
  /** Call it for each connection that has shown the token. */
  link(): StudioLink;
}

export function attachable(game: Game, name?: string, path?: string): Attachable {
  const { kind, name: project } = game.world.definition;
  return { name: name ?? project, kind, project, path, link: () => new StudioLink(game) };
}

/**
 * The game only ever answers, and keeps a bounded backlog, so a studio that is slow or gone cannot hold it up. It needs
 * nothing but the language. Call its methods between the game's own calls.
 */
export class StudioLink implements JournalReader {
  private start: PendingStart | undefined;
  /** It is absent until the studio asks, and after it has fallen too far behind. */
  private waiting: { entries: string[]; characters: number } | undefined;
  private pause: { at: number; endsAt: number } | undefined;
  private readonly meter = new FrameMeter();

  constructor(private readonly game: Game) {
    game.journal.readers.add(this);
  }

  get clockLimit(): number | undefined {
    return this.pause && performance.now() < this.pause.endsAt ? this.pause.at : undefined;
  }

  /** The reply to one line of the studio. It never throws. */
  answer(line: string): string | undefined {
    return replyAtOnce(line, (method, params) => guarded(() => this.dispatch(method, params))) as string | undefined;
  }

  /** Lets the game go on as if no studio had been there. Gives a last line to send, with the rest of the run. */
  close(): string {
    const entries = this.start ? [] : (this.waiting?.entries ?? []);
    this.game.journal.readers.delete(this);
    return JSON.stringify({ jsonrpc: '2.0', method: 'end', params: { entries, costs: this.meter.take() } });
  }

  take(entry: string): void {
    if (!this.waiting) return;
    this.waiting.entries.push(entry);
    this.waiting.characters += entry.length;
    if (this.waiting.characters > MOST_WAITING_CHARACTERS) this.lose();
  }

  lose(): void {
    this.start = this.waiting = undefined;
  }

  afterCall(name: string, milliseconds: number): void {
    this.meter.add(name, milliseconds);
  }

  private dispatch(method: string, params: object): unknown {
    if (method === 'hello') return { link: LINK_VERSION };
    if (method === 'feed') {
      const { pauseAt, again } = checked(feedSchema, params);
      if (again) this.lose();
      return this.feed(pauseAt);
    }
    if (method !== 'call') throw new UnknownMethod(`a game has no method "${method.slice(0, 100)}" for the studio`);
    const given = checked(callSchema, params);
    const call = GAMES_OWN.test(given.name) ? undefined : callNamed(given.name);
    if (!call) throw new AlibiError('refused', 'only the game itself can do that');
    this.game.callForStudio(call, given.params);
    return this.feed(given.pauseAt);
  }

  private feed(pauseAt: number | undefined): Feed {
    this.pause = pauseAt === undefined ? undefined : { at: pauseAt, endsAt: performance.now() + PAUSE_MS };
    if (!this.waiting) {
      this.start = this.game.journal.startHere();
      this.waiting = { entries: [], characters: 0 };
    }
    const costs = this.meter.take();
    if (this.start?.workFor(SAVING_MS_PER_REQUEST) === false) return { costs };
    const start = this.start?.finish();
    const { entries } = this.waiting;
    this.start = undefined;
    this.waiting = { entries: [], characters: 0 };
    return { start, entries, costs };
  }
}
