/** What a designer does to a planning world. Those that can be refused reject with the reason. */
import type { Place } from '../../src-main/engine/pddl/diagnostic';
import type { Snapshot } from '../../src-main/engine/project/snapshot';
import type { OutsideChange, ScriptTurn } from '../../src-main/engine/regions/planning/site/views';
import { type CallOptions, call } from '../shell/bridge/call';
import { askInTurn, inTurn } from './queue';
import { chosenSite, useWorld } from './store';

/** A change of the world from outside. A time is written as in a script. */
export type ChangeOrder =
  | { kind: 'set'; effect: string }
  | { kind: 'reveal'; condition: string; time: string }
  | { kind: 'spawn'; pool: string; effect?: string }
  | { kind: 'create'; type: string; name?: string; effect?: string }
  | { kind: 'retire'; agent: string };

/** Puts an action into the next turn, and leaves that turn for the designer to accept. */
export async function forceAction(action: string): Promise<void> {
  await askInTurn((options) => call('world.act', { action, site: chosenSite() }, options));
}

/** Takes an action out of the next turn, and leaves that turn for the designer to accept. */
export async function denyAction(action: string): Promise<void> {
  await askInTurn((options) => call('world.deny', { action, site: chosenSite() }, options));
}

/** Gives the change as it entered the history. */
export function changeWorld(order: ChangeOrder): Promise<OutsideChange | undefined> {
  return askInTurn(async (options) => {
    await send(order, chosenSite(), options);
    return call('world.lastChange');
  });
}

async function send(order: ChangeOrder, site: string | undefined, options: CallOptions): Promise<unknown> {
  switch (order.kind) {
    case 'set':
      return call('world.set', { effect: order.effect, site }, options);
    case 'reveal': {
      const time = await call('world.readTime', { text: order.time }, options);
      return call('world.reveal', { condition: order.condition, time, site }, options);
    }
    case 'spawn':
      return call('world.spawn', { type: order.pool, effect: order.effect, site }, options);
    case 'create':
      return call('world.create', { type: order.type, name: order.name, effect: order.effect, site }, options);
    case 'retire':
      return call('world.retire', { agent: site ? `${site}/${order.agent}` : order.agent }, options);
  }
}

/** Holds the chosen site at a level, or without one lets it follow the observer again. */
export function pinLevel(level: number | undefined): Promise<void> {
  return inTurn((options) => call('world.pin', { level: level ?? null, site: chosenSite() }, options));
}

export function watch(text: string): Promise<void> {
  return askInTurn(() => call('world.pauseWhen', { text }));
}

export function unwatch(text: string): Promise<void> {
  return askInTurn(() => call('world.stopPausingWhen', { text }));
}

/** Opens a branch that has played a script, or gives the line that cannot be played. */
export async function runScript(file: string, text: string): Promise<{ place: Place; message: string } | undefined> {
  const fault = await askInTurn((options) => call('world.runScript', { file, text }, options));
  if (!fault) selectFailedTurn();
  return fault;
}

/** Opens a branch of that name with the dictated turns, held at `thenLevel`. */
export async function playScript(turns: ScriptTurn[], thenLevel?: number, name = 'Script'): Promise<void> {
  await inTurn((options) => call('world.playScript', { name, turns, thenLevel }, options));
  selectFailedTurn();
}

/** Opens a branch that goes on from the state. */
export function jumpTo(snapshot: Snapshot): Promise<void> {
  return inTurn((options) => call('world.jump', { snapshot }, options));
}

function selectFailedTurn(): void {
  useWorld.setState(({ status }) => ({ selectedTurnId: status?.failure?.turnId }));
}
