import { Game } from './game';
import { GAME_CALLS as calls } from './game-calls';
import { sourceOf } from './source';
import type { ProjectFiles, World, WorldOptions } from './types';

/** Opens a planning project, and starts a run of it or goes on with a saved one. */
export function openWorld(files: ProjectFiles, options: WorldOptions = {}): World {
  const game = new Game(sourceOf(files), options);
  return {
    get time() {
      return game.world.time;
    },
    notes: game.notes,
    sites: () => calls.sites(game, {}),
    observe: (readings) => calls.observe(game, { readings }),
    advance: (seconds, options) => calls.advance(game, { seconds, ...options }),
    prepare: (milliseconds) => calls.prepare(game, { milliseconds }),
    pin: (level, site) => calls.pin(game, { level, site }),
    setImportance: (importance, site) => calls.setImportance(game, { importance, site }),
    setBudget: (budget) => calls.setBudget(game, { budget }),
    upcoming: (site) => calls.upcoming(game, { site }),
    possibleActions: (agent) => calls.possibleActions(game, { agent }),
    act: (action, site) => calls.act(game, { action, site }),
    deny: (action, site) => calls.deny(game, { action, site }),
    accept: (site) => calls.accept(game, { site }),
    set: (effect, site) => calls.set(game, { effect, site }),
    reveal: (condition, where) => calls.reveal(game, { condition, ...placed(where) }),
    spawn: (type, site) => calls.spawn(game, { type, site }),
    retire: (agent) => calls.retire(game, { agent }),
    travellers: () => calls.travellers(game, {}),
    send: (traveller, to) => calls.send(game, { traveller, to }),
    belongings: (traveller) => calls.belongings(game, { traveller }),
    agents: (site) => calls.agents(game, { site }),
    facts: (site) => calls.facts(game, { site }),
    ask: (condition, where) => calls.ask(game, { condition, ...placed(where) }),
    story: (agent, span) => calls.story(game, { agent, ...span }),
    history: (where) => calls.history(game, placed(where)),
    forgotten: (site) => calls.forgotten(game, { site }),
    failedGoals: (site) => calls.failedGoals(game, { site }),
    counters: () => calls.counters(game, {}),
    save: () => calls.save(game, {}),
    choices: () => calls.choices(game, {}),
  };
}

function placed(where: string | object | undefined): object {
  return typeof where === 'string' ? { site: where } : { ...where };
}
