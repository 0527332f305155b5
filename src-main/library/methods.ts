// `npm run generate` writes this file from the table of calls in src-main/api.

import type { AgentStatus, Positions } from '../api/agent-types';
import type { GivenGoal, PendingAction, Report, Watch } from '../api/control-types';
import type { MapStatus, Path, Promotion } from '../api/map-types';
import type {
  Answer,
  Deed,
  Facts,
  FailedGoal,
  Forgotten,
  Observer,
  ProjectFiles,
  Reading,
  Site,
  Span,
  Task,
  Traveller,
} from '../api/types';
import type { Sighting, Witness } from '../api/witness-types';
import type { Action, Turn, WorldEvent } from '../engine/regions/events';
import type { Bounds, FrameRequest, Layout, Order, Scenery, SpatialFrame, Story } from '../engine/regions/map/views';
import type { Point } from '../engine/regions/observer';
import type { Choice } from '../engine/world/detail/choice';

/** A running planning world. Its methods throw an `AlibiError`; after `argument` or `refused` the run is as it was. */
export interface World {
  /** What a saved run could not carry over to the project as it now is, in sentences. It is empty for a new run. */
  readonly notes: string[];
  /**
   * The world seconds since the run began. Only `advance` moves it.
   */
  readonly time: number;
  /**
   * Moves the clock on, runs every turn or tick that ends by then, and gives the events that were not yet given. Call
   * it once a frame with the frame's world time. A map has no events. It fails with `limit` where that would take more
   * than 100,000 steps, not counting turns that are not reported.
   * @param seconds World seconds.
   * @param options.hold Sites that take no turn, so that the game can vet and `accept` each of their turns.
   */
  advance(seconds: number, options?: { hold?: string[] }): WorldEvent[];
  /**
   * Takes the turn under way at a held site, and no other, and gives events as `advance` does. It is refused until the
   * clock has reached that turn's end.
   * @param site The name of a site. It may be left out where there is only one.
   */
  accept(site?: string): WorldEvent[];
  /**
   * The counters of the whole run, by name. A planning world has the project's own, added up over all sites; one is
   * `null` where no level that ran has a word for it. A map has those of its kind.
   */
  counters(): Record<string, number | null>;
  /**
   * The whole run as JSON text. Pass it as the option `saved` to go on from here, or open it in the window. It holds
   * the events that `advance` has not yet given. It fails with `limit` rather than give a text that is too long to
   * open.
   */
  save(): string;
  /**
   * Says where the observers are and what they see, and picks the levels. It holds until the next call. Give a place,
   * or a list of readings, or `'path'` for the project's stored path, or `null` for nobody. A `range` or a `focus`
   * gives the finest level only to some agents, where the site has an errand level. Until the first call a map follows
   * its path, and nobody watches a planning world. A level that rises finds its alibis before this returns, unless the
   * world is `sliced`.
   * @param observer `{ at: [x, y], heading }`, `{ at, range }`, `"path"` or `null`.
   */
  observe(observer: Observer | Reading[]): void;
  /**
   * Each site with its level, its observability and what it costs.
   */
  sites(): Site[];
  /**
   * Works ahead on the alibis that are or may soon be needed, on the agents' plans for the next turn and on the tasks
   * that were begun, and says whether all is done. A `sliced` world rises only by this work, so call it in each frame
   * with the time that is left. It changes no history.
   * @param milliseconds About how long it may work.
   */
  prepare(milliseconds: number): boolean;
  /**
   * Holds a site at a level, whatever the observer and the budget. It is refused for a level that does not exist.
   * @param level Level 1 is the coarsest. `null` lets the site go.
   * @param site The name of a site. It may be left out where there is only one.
   */
  pin(level: number | null, site?: string): void;
  /**
   * Makes a site matter more, as while a quest plays there. Importance adds to the site's observability, so the site
   * runs finer at the same distance. It starts as the project's, by default 0.
   * @param importance From 0 to 1.
   * @param site The name of a site. It may be left out where there is only one.
   */
  setImportance(importance: number, site?: string): void;
  /**
   * Limits what the turns of all sites may cost. Over the budget, the sites whose coarseness is least likely to be
   * noticed run coarser, and a focus shrinks to its first names and nearest places. Pinned sites and level 1 run even
   * so.
   * @param budget Milliseconds of computing for each world second, or `null` for no limit.
   */
  setBudget(budget: number | null): void;
  /**
   * The decisions of this run that rested on measured time, which only a budget or `sliced` causes. Pass them as the
   * option `choices`, and the same calls repeat the run on any machine.
   */
  choices(): Choice[];
  /**
   * How one agent stands now: its level, place and position, its action, route, goal and plan, and why it is idle. It
   * finds no alibi and changes nothing about the run.
   * @param agent Its world-wide name: `hero` for a traveller, and among several sites `Ashford/ann` for a resident.
   */
  agent(agent: string): AgentStatus;
  /**
   * The world-wide names of all agents, in the order in which `positions` lists them: the residents of each site, with
   * those who wait in a pool, and then the travellers.
   * @param site Leaves out the residents of all other sites. By default no site's are left out.
   */
  roster(site?: string): string[];
  /**
   * The positions, headings and levels of all agents at this moment, as typed arrays, whatever their levels. It is
   * made to be called in every frame, and changes nothing about the run. With a site, a traveller who is at another
   * one counts as not in the world.
   * @param site Leaves out the residents of all other sites. By default no site's are left out.
   */
  positions(site?: string): Positions;
  /**
   * Gives places the game's own coordinates, in place of those of the project's scene. Places that are left out stay
   * where they are. It is refused where the site lacks one of the names.
   * @param places By name, each place's `[x, y]` in metres, in the coordinates of an observer's `at`.
   * @param site The name of a site. It may be left out where there is only one.
   */
  setPlaces(places: Record<string, [number, number]>, site?: string): void;
  /**
   * The turn under way, as it will run unless something changes it. Use it to animate or to veto what agents are about
   * to do. Looking changes nothing about the run.
   * @param site The name of a site. It may be left out where there is only one.
   */
  upcoming(site?: string): Turn;
  /**
   * What an agent could do in the turn under way, at the level that runs. Each `text` can be given to `act`.
   * @param agent Its world-wide name: `hero` for a traveller, and among several sites `Ashford/ann` for a resident.
   */
  possibleActions(agent: string): Action[];
  /**
   * Puts an action into the turn under way, and gives that turn. An agent who was about to do something that
   * interferes idles instead. The site keeps its level until the turn ends, and every alibi holds the action. It is
   * refused where the action cannot run now or no alibi is found for it, and the message names what is in the way.
   * @param action An action as PDDL, such as `(buy hero ann)`.
   * @param site It may be left out where there is only one, or where the action names a traveller.
   */
  act(action: string, site?: string): Turn;
  /**
   * Takes an action out of the turn under way, so that its agent idles, and gives that turn. A change of level
   * replaces the turn. It is refused where the turn does not have the action.
   * @param action An action as PDDL, such as `(buy hero ann)`.
   * @param site It may be left out where there is only one, or where the action names a traveller.
   */
  deny(action: string, site?: string): Turn;
  /**
   * Throws the turn under way away, with its edits, so that all agents choose again with other luck.
   * @param site The name of a site. It may be left out where there is only one.
   */
  redraw(site?: string): void;
  /**
   * Changes facts and numbers now, before the turn under way. A fact with one value, such as a place, loses its old
   * one. An action that `act` put in and that can then no longer run, or have an alibi, gives a `lapse` event.
   * @param effect A PDDL effect, in the words of any level.
   * @param site The name of a site. It may be left out where there is only one.
   */
  set(effect: string, site?: string): void;
  /**
   * Binds all alibis to a condition having held, as when the player has learnt of it. It is refused where that
   * contradicts what is already known.
   * @param condition A PDDL condition.
   * @param where.site The name of a site. It may be left out where there is only one.
   * @param where.time When it held. The default is now.
   */
  reveal(condition: string, where?: string | { site?: string; time?: number }): void;
  /**
   * Brings in the next free agent of one of the project's pools, and gives its name. It is refused where none is left.
   * @param type The type that the pool is for.
   * @param where.site The name of a site. It may be left out where there is only one.
   * @param where.effect A PDDL effect that follows the pool's `start`, with `?self` for the agent.
   */
  spawn(type: string, where?: string | { site?: string; effect?: string }): string;
  /**
   * Takes an agent out of the world, with every fact about it that can change. A traveller cannot retire.
   * @param agent Its world-wide name: `hero` for a traveller, and among several sites `Ashford/ann` for a resident.
   */
  retire(agent: string): void;
  /**
   * Does an action of the finest level now, before the turn under way, and gives it. It takes no time and leaves its
   * agent free, so it may be called any number of times in a turn. Rules that it sets off fire at once. It is refused
   * where the action cannot run, and the message names what is in the way.
   * @param action An action as PDDL, such as `(buy hero ann)`.
   * @param site It may be left out where there is only one, or where the action names a traveller.
   */
  perform(action: string, site?: string): Action;
  /**
   * Says which actions the game carries out itself, in place of any earlier list. When an agent at the finest level
   * chooses one, there is a `request` event, and the agent and the effects wait for `report`.
   * @param actions Names of actions. Write `{ action, agents }` to carry one out only for some agents.
   * @param site The name of a site. It may be left out where there is only one.
   */
  carryOut(actions: (string | { action: string; agents?: string[] })[], site?: string): void;
  /**
   * Tells how a requested action has ended. `done` applies it as `perform` does, and counts as `failed` where it can
   * no longer run. After `failed` the agent plans anew without that call, and after `interrupted` it just decides
   * afresh. It gives the outcome that counts, and is refused where the action was not requested.
   * @param action The `text` of the requested action.
   * @param where.site It may be left out where there is only one, or where the action names a traveller.
   * @param where.retryAfter The world seconds for which a failed call is avoided. The default is 10 finest turns.
   */
  report(
    action: string,
    outcome: 'done' | 'failed' | 'interrupted',
    where?: string | { site?: string; retryAfter?: number },
  ): Report;
  /**
   * The requested actions on which the game has not yet reported, oldest first. A saved run keeps them.
   * @param site The name of a site. It may be left out where there is only one.
   */
  pending(site?: string): PendingAction[];
  /**
   * Replaces the facts of a predicate that the project lists under `supplied`, or sets numbers of such a function.
   * Only the differences enter the history, so it may be called in every frame.
   * @param name The predicate or function.
   * @param facts The objects of each fact, as `[['ann', 'bob']]`. For a number, its value follows them.
   * @param where.site The name of a site. It may be left out where there is only one.
   * @param where.of Replaces only the facts whose first object is one of these.
   */
  supply(name: string, facts: (string | number)[][], where?: string | { site?: string; of?: string[] }): void;
  /**
   * Gives an agent a goal, which comes after those given earlier and before the project's. There is a `goal` event
   * when it is reached, and it then ends. A traveller that is due to leave does that first.
   * @param agent Its world-wide name: `hero` for a traveller, and among several sites `Ashford/ann` for a resident.
   * @param goal A PDDL condition, in which `?self` is the agent.
   * @param options.keep The agent keeps the goal true until it is withdrawn.
   */
  giveGoal(agent: string, goal: string, options?: { keep?: boolean }): void;
  /**
   * Takes back a goal that was given to an agent, or without `goal` all of them.
   * @param agent Its world-wide name: `hero` for a traveller, and among several sites `Ashford/ann` for a resident.
   */
  withdrawGoal(agent: string, goal?: string): void;
  /**
   * The goals that were given to a site's agents and have not ended.
   * @param site The name of a site. It may be left out where there is only one.
   */
  givenGoals(site?: string): GivenGoal[];
  /**
   * From now on, gives a `watch` event whenever a condition becomes true or false. It gives whether the condition
   * holds now, or `null` while a hand-written level without words for it runs. Watching changes nothing about the run.
   * @param condition A PDDL condition, such as `(exists (?p - person) (at ?p vault))`.
   * @param site The name of a site. It may be left out where there is only one.
   */
  watch(condition: string, site?: string): boolean | null;
  /**
   * Stops watching a condition.
   * @param condition A PDDL condition, such as `(exists (?p - person) (at ?p vault))`.
   * @param site The name of a site. It may be left out where there is only one.
   */
  unwatch(condition: string, site?: string): void;
  /**
   * The conditions that are watched at a site.
   * @param site The name of a site. It may be left out where there is only one.
   */
  watches(site?: string): Watch[];
  /**
   * Takes over an edited project without a restart, and gives notes that name every difference. The run goes on from
   * its present state, with its past and all else that a save holds. A project with errors is refused with the code
   * `project`, and the world stays as it was.
   * @param files All files of the project, as for opening it. `alibi serve` also takes a `path` in their place.
   */
  reload(files: ProjectFiles): string[];
  /**
   * Creates an object or an agent of any type, and gives its name, which among several sites is `SITE/NAME`. An agent
   * lives by the goals of its type. Before now, the object is absent. A site that has no room left for the type is
   * built again, which takes about as long as opening it.
   * @param type A type of the finest domain or, where that has no types, a unary predicate.
   * @param details.name By default it is named after its type, as `sailor-3`.
   * @param details.effect Its starting facts, as a PDDL effect with `?self` for it. They follow the `start` of the
   * type's pool.
   * @param details.site The name of a site. It may be left out where there is only one.
   */
  create(type: string, details?: { name?: string; effect?: string; site?: string }): string;
  /**
   * Makes room for creating so many more objects of each type, so that those calls of `create` are all quick. Call it
   * while the game loads. It does nothing at a site with searched levels, which is grounded again for each.
   * @param counts By type, as `{ "sailor": 200 }`.
   * @param site The name of a site. It may be left out where there is only one.
   */
  reserve(counts: Record<string, number>, site?: string): void;
  /**
   * Each traveller, with the site that it is at or the journey that it is on.
   */
  travellers(): Traveller[];
  /**
   * Orders a journey. The traveller makes for the exit of its site, and then takes the quickest roads. Sending it to
   * where it is calls off its departure. It is refused where no roads lead there.
   * @param traveller The name of one of the travellers in alibi.json.
   * @param to The name of a site.
   */
  send(traveller: string, to: string): void;
  /**
   * What a traveller carries: its facts and numbers of the kinds that the project's `travel.carries` lists.
   * @param traveller The name of one of the travellers in alibi.json.
   */
  belongings(traveller: string): Facts;
  /**
   * The world-wide names of the agents that are at a site.
   * @param site The name of a site. It may be left out where there is only one.
   */
  agents(site?: string): string[];
  /**
   * What holds at a site after its latest turn, at the level that runs. What never changes is left out.
   * @param site The name of a site. It may be left out where there is only one.
   */
  facts(site?: string): Facts;
  /**
   * Which objects made a condition true, and when. It answers from the finest story, whose alibis then bind the run.
   * It is refused for forgotten time, and where a turn has no alibi.
   * @param condition A PDDL condition, such as `(at ?who shop)`.
   * @param where.site The name of a site. It may be left out where there is only one.
   * @param where.from The default is the start of what is remembered.
   * @param where.to The default is the end of the site's latest turn.
   */
  ask(condition: string, where?: string | (Span & { site?: string })): Answer[];
  /**
   * What an agent did or took part in, in order, at the finest level and wherever it was. It finds the alibis that
   * this needs, and is refused where a turn has none.
   * @param agent Its world-wide name: `hero` for a traveller, and among several sites `Ashford/ann` for a resident.
   * @param span.from The default is the start of what is remembered.
   * @param span.to The default is the end of the site's latest turn.
   */
  story(agent: string, span?: Span): Deed[];
  /**
   * The turns and changes that ran at a site, with such alibis as they have so far. It looks for no more.
   * @param where.site The name of a site. It may be left out where there is only one.
   * @param where.from The default is the start of what is remembered.
   * @param where.to The default is now.
   */
  history(where?: string | (Span & { site?: string })): Turn[];
  /**
   * Up to when a site's past is forgotten, and the events and changes from then that are still on record.
   * @param site The name of a site. It may be left out where there is only one.
   */
  forgotten(site?: string): Forgotten;
  /**
   * The goals that agents at a site found out of their reach, each with how often and why.
   * @param site The name of a site. It may be left out where there is only one.
   */
  failedGoals(site?: string): FailedGoal[];
  /**
   * What an agent saw, in order and wherever it was: the actions that it did or saw, who came and went, and whom it
   * had in sight for how long. Time that is forgotten is an entry too. It finds the alibis that this needs, and is
   * refused where a turn has none.
   * @param agent Its world-wide name: `hero` for a traveller, and among several sites `Ashford/ann` for a resident.
   * @param span.from The default is the start of the run.
   * @param span.to The default is now. If it equals `from`, the testimony is about that one moment.
   */
  testimony(agent: string, span?: Span): Sighting[];
  /**
   * The other agents who saw a deed, the earliest first. They are exactly those whose testimony has it. It finds the
   * alibis that this needs, and is refused for forgotten time and for a deed that did not happen.
   * @param deed An action as `story`, `testimony`, `history` or an event gives it, or its PDDL text.
   * @param where.time When it or its turn began. The default is the `time` or `start` that the deed has.
   * @param where.site The default is the deed's own site, or that of its agent if that is a resident.
   */
  witnesses(deed: Action | Deed | string, where?: string | { time?: number; site?: string }): Witness[];
  /**
   * Begins `ask` as a task, which `prepare` works on while the world goes on. `finish` then gives what `ask` would
   * give now.
   * @param condition A PDDL condition, such as `(at ?who shop)`.
   * @param where.site The name of a site. It may be left out where there is only one.
   * @param where.from The default is the start of what is remembered.
   * @param where.to The default is the end of the site's latest turn.
   */
  beginAsk(condition: string, where?: string | (Span & { site?: string })): Task<Answer[]>;
  /**
   * Begins `story` as a task, which `prepare` works on while the world goes on. `finish` then gives what `story` would
   * give now.
   * @param agent Its world-wide name: `hero` for a traveller, and among several sites `Ashford/ann` for a resident.
   * @param span.from The default is the start of what is remembered.
   * @param span.to The default is the end of the site's latest turn.
   */
  beginStory(agent: string, span?: Span): Task<Deed[]>;
  /**
   * Begins `testimony` as a task, which `prepare` works on while the world goes on. `finish` then gives what
   * `testimony` would give now.
   * @param agent Its world-wide name: `hero` for a traveller, and among several sites `Ashford/ann` for a resident.
   * @param span.from The default is the start of the run.
   * @param span.to The default is now. If it equals `from`, the testimony is about that one moment.
   */
  beginTestimony(agent: string, span?: Span): Task<Sighting[]>;
  /**
   * Begins `witnesses` as a task, which `prepare` works on while the world goes on. `finish` then gives what
   * `witnesses` would give now.
   * @param deed An action as `story`, `testimony`, `history` or an event gives it, or its PDDL text.
   * @param where.time When it or its turn began. The default is the `time` or `start` that the deed has.
   * @param where.site The default is the deed's own site, or that of its agent if that is a resident.
   */
  beginWitnesses(deed: Action | Deed | string, where?: string | { time?: number; site?: string }): Task<Witness[]>;
  /**
   * Begins `save` as a task, which `prepare` works on while the world goes on. `finish` then gives what `save` would
   * give now.
   */
  beginSave(): Task<string>;
  /**
   * Whether `prepare` has done all the work of a task, so that `finish` returns at once.
   * @param task The number that a call such as `beginAsk` gave.
   */
  isReady(task: Task): boolean;
  /**
   * Ends a task, and gives its result or fails with its error. If the task is not ready, this does the rest of its
   * work first.
   * @param task The number that a call such as `beginAsk` gave.
   */
  finish<Result>(task: Task<Result>): Result;
  /**
   * Ends a task without its result. The alibis that a question asked for still bind the run.
   * @param task The number that a call such as `beginAsk` gave.
   */
  cancel(task: Task): void;
  /**
   * The crowd maps of the sites, and then the roads between them. The list is empty where there are none.
   */
  maps(): MapStatus[];
  /**
   * What never changes during a run: the map's bounds, its levels, how its bodies look, its layers and its tools.
   * @param map In a planning world, one of its `maps`. It may be left out where there is only one.
   */
  layout(map?: string): Layout;
  /**
   * The walls, buildings and roads that lie within or reach into the bounds, as polygons.
   * @param bounds `{ min: [x, y], max: [x, y] }` in metres. The default is the whole map.
   * @param map In a planning world, one of its `maps`. It may be left out where there is only one.
   */
  scenery(bounds?: Bounds, map?: string): Scenery;
  /**
   * The position, heading and level of each body after the latest tick, as typed arrays. At a coarse level a position
   * is an estimate. Named agents are left out, as `positions` has them. Looking changes nothing about the run.
   * @param request.bounds `{ min: [x, y], max: [x, y] }` in metres. The default is the whole map.
   * @param request.limit The most bodies to give. Those at the finest level come first.
   * @param request.layers The `id`s of the layout's layers to draw as overlays.
   * @param request.everyone Gives every member of an aggregate in the aggregate's place.
   * @param map In a planning world, one of its `maps`. It may be left out where there is only one.
   */
  frame(request?: FrameRequest, map?: string): SpatialFrame;
  /**
   * An extra or a car and its recent past. It is `null` where the map has no such body.
   * @param body One of a frame's `ids`.
   * @param map In a planning world, one of its `maps`. It may be left out where there is only one.
   */
  mapStory(body: number, map?: string): Story | null;
  /**
   * Uses one of the layout's tools, such as sending a unit somewhere, and gives a sentence on what was done. It is
   * refused where the tool cannot be used like that.
   * @param order.tool The `id` of one of the layout's tools.
   * @param order.body The body that the tool is used on.
   * @param order.at The point that the tool is used at.
   * @param order.amount The number that the tool asks for.
   * @param map In a planning world, one of its `maps`. It may be left out where there is only one.
   */
  order(order: Order, map?: string): string;
  /**
   * Makes an anonymous person of a crowd a named agent, with a home, a job and a past that fit where it was seen. It
   * returns to the crowd when the observer has forgotten it. The same happens by itself to somebody whom the observer
   * keeps in the middle of its view for ten seconds.
   * @param body One of a frame's `ids`.
   * @param map In a planning world, one of its `maps`. It may be left out where there is only one.
   */
  follow(body: number, map?: string): Promotion;
  /**
   * Where an agent has walked on its site's crowd map, as points in time that can be replayed. A stretch that nobody
   * saw goes the shortest way round the walls. It changes nothing about the run.
   * @param agent Its world-wide name: `hero` for a traveller, and among several sites `Ashford/ann` for a resident.
   * @param span.from The default is the start of what is remembered.
   * @param span.to The default is now.
   */
  path(agent: string, span?: Span): Path;
  /**
   * The project and the game's calls so far as JSON text, to send with a report of a bug. The window and `alibi
   * replay` play it again. It is refused unless the world was opened with `record`.
   */
  recording(): string;
  /**
   * Whether an attached studio has paused the world. `advance` then leaves the clock where it is, so a game may want
   * to pause its own action too.
   */
  isPaused(): boolean;
}

/** A running crowd, traffic or units world. Its methods throw an `AlibiError`, as those of a `World` do. */
export interface SpatialWorld {
  /**
   * The world seconds since the run began. Only `advance` moves it.
   */
  readonly time: number;
  /**
   * Moves the clock on, runs every turn or tick that ends by then, and gives the events that were not yet given. Call
   * it once a frame with the frame's world time. A map has no events. It fails with `limit` where that would take more
   * than 100,000 steps, not counting turns that are not reported.
   * @param seconds World seconds.
   */
  advance(seconds: number): WorldEvent[];
  /**
   * The counters of the whole run, by name. A planning world has the project's own, added up over all sites; one is
   * `null` where no level that ran has a word for it. A map has those of its kind.
   */
  counters(): Record<string, number>;
  /**
   * The whole run as JSON text. Pass it as the option `saved` to go on from here, or open it in the window. It holds
   * the events that `advance` has not yet given. It fails with `limit` rather than give a text that is too long to
   * open.
   */
  save(): string;
  /**
   * Says where the observers are and what they see, and picks the levels. It holds until the next call. Give a place,
   * or a list of readings, or `'path'` for the project's stored path, or `null` for nobody. A `range` or a `focus`
   * gives the finest level only to some agents, where the site has an errand level. Until the first call a map follows
   * its path, and nobody watches a planning world. A level that rises finds its alibis before this returns, unless the
   * world is `sliced`.
   * @param observer `{ at: [x, y], heading }`, `{ at, range }`, `"path"` or `null`.
   */
  observe(observer: { at: Point; heading?: number } | 'path' | null): void;
  /**
   * What never changes during a run: the map's bounds, its levels, how its bodies look, its layers and its tools.
   */
  layout(): Layout;
  /**
   * The walls, buildings and roads that lie within or reach into the bounds, as polygons.
   * @param bounds `{ min: [x, y], max: [x, y] }` in metres. The default is the whole map.
   */
  scenery(bounds?: Bounds): Scenery;
  /**
   * The position, heading and level of each body after the latest tick, as typed arrays. At a coarse level a position
   * is an estimate. Named agents are left out, as `positions` has them. Looking changes nothing about the run.
   * @param request.bounds `{ min: [x, y], max: [x, y] }` in metres. The default is the whole map.
   * @param request.limit The most bodies to give. Those at the finest level come first.
   * @param request.layers The `id`s of the layout's layers to draw as overlays.
   * @param request.everyone Gives every member of an aggregate in the aggregate's place.
   * @param request.map In a planning world, one of its `maps`. It may be left out where there is only one.
   */
  frame(request?: FrameRequest): SpatialFrame;
  /**
   * One body and its recent past, whose coarse stretches are its alibi. It is `null` where the body is not in the
   * world.
   * @param body One of a frame's `ids`.
   */
  story(body: number): Story | null;
  /**
   * Uses one of the layout's tools, such as sending a unit somewhere, and gives a sentence on what was done. It is
   * refused where the tool cannot be used like that.
   * @param order.tool The `id` of one of the layout's tools.
   * @param order.body The body that the tool is used on.
   * @param order.at The point that the tool is used at.
   * @param order.amount The number that the tool asks for.
   * @param order.map In a planning world, one of its `maps`. It may be left out where there is only one.
   */
  order(order: Order): string;
  /**
   * The project and the game's calls so far as JSON text, to send with a report of a bug. The window and `alibi
   * replay` play it again. It is refused unless the world was opened with `record`.
   */
  recording(): string;
  /**
   * Whether an attached studio has paused the world. `advance` then leaves the clock where it is, so a game may want
   * to pause its own action too.
   */
  isPaused(): boolean;
}
