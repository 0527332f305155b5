# `npm run generate` writes this file from the table of calls in src-main/api.
extends "caller.gd"

## A turn that ran earlier has got its alibi. The event has turn, site and time.
signal alibi_event(event)
## A traveller has entered the site. The event has traveller, site and time.
signal arrival_event(event)
## A requested action is taken back, and has no effects. The event has action, reason, site and time.
signal cancel_event(event)
## The observer has forgotten such an agent, and it has returned to the crowd. The event has agent, site and time.
signal demotion_event(event)
## A traveller has set out from the site. The event has traveller, destination, site and time.
signal departure_event(event)
## A turn has no alibi, so the site stays coarser than is called for. The event has message, site and time.
signal failure_event(event)
## These agents have come into focus, and these have left it. The event has entered, left, site and time.
signal focus_event(event)
## A given goal was reached, or its agent left. The event has agent, goal, outcome, site and time.
signal goal_event(event)
## A change has made impossible an action that `act` had put in. The event has action, site and time.
signal lapse_event(event)
## The site now runs at another level. The event has level, previous, site and time.
signal level_event(event)
## A person of the crowd has become a named agent. The event has agent, body, site and time.
signal promotion_event(event)
## An agent has chosen an action that the game carries out. The event has action, site and time.
signal request_event(event)
## A turn ended, a rule fired or facts faded. The event has turn, site and time.
signal turn_event(event)
## A watched condition has become true or false. The event has condition, holds, site and time.
signal watch_event(event)

const EVENT_SIGNALS = {
	"alibi": "alibi_event",
	"arrival": "arrival_event",
	"cancel": "cancel_event",
	"demotion": "demotion_event",
	"departure": "departure_event",
	"failure": "failure_event",
	"focus": "focus_event",
	"goal": "goal_event",
	"lapse": "lapse_event",
	"level": "level_event",
	"promotion": "promotion_event",
	"request": "request_event",
	"turn": "turn_event",
	"watch": "watch_event",
}


## The world seconds since the run began. Only `advance` moves it.
func time():
	return request("time", {})


## Moves the clock on, runs every turn or tick that ends by then, and gives the events that were not yet given. Call it
## once a frame with the frame's world time. A map has no events. It fails with `limit` where that would take more than
## 100,000 steps, not counting turns that are not reported.
## seconds: World seconds.
## hold: Sites that take no turn, so that the game can vet and `accept` each of their turns.
func advance(seconds, hold = null):
	return request("advance", {"seconds": seconds, "hold": hold})


## Takes the turn under way at a held site, and no other, and gives events as `advance` does. It is refused until the
## clock has reached that turn's end.
## site: The name of a site. It may be left out where there is only one.
func accept(site = null):
	return request("accept", {"site": site})


## The counters of the whole run, by name. A planning world has the project's own, added up over all sites; one is
## `null` where no level that ran has a word for it. A map has those of its kind.
func counters():
	return request("counters", {})


## The whole run as JSON text. Pass it as the option `saved` to go on from here, or open it in the window. It holds the
## events that `advance` has not yet given. It fails with `limit` rather than give a text that is too long to open.
func save():
	return request("save", {})


## Says where the observers are and what they see, and picks the levels. It holds until the next call. Give a place, or
## a list of readings, or `'path'` for the project's stored path, or `null` for nobody. A `range` or a `focus` gives
## the finest level only to some agents, where the site has an errand level. Until the first call a map follows its
## path, and nobody watches a planning world. A level that rises finds its alibis before this returns, unless the world
## is `sliced`.
## observer: `{ at: [x, y], heading }`, `{ at, range }`, `"path"` or `null`.
## readings: Each has `site` and either `observability`, or `distance` and `visibility`. With `focus`, a list of agents
## and places, it is about those alone. An entry with `at` is a further observer. Other sites are unseen.
func observe(observer = null, readings = null):
	request("observe", {"observer": observer, "readings": readings})
	return last_error == null


## Each site with its level, its observability and what it costs.
func sites():
	return request("sites", {})


## Works ahead on the alibis that are or may soon be needed, on the agents' plans for the next turn and on the tasks
## that were begun, and says whether all is done. A `sliced` world rises only by this work, so call it in each frame
## with the time that is left. It changes no history.
## milliseconds: About how long it may work.
func prepare(milliseconds):
	return request("prepare", {"milliseconds": milliseconds})


## Holds a site at a level, whatever the observer and the budget. It is refused for a level that does not exist.
## level: Level 1 is the coarsest. `null` lets the site go.
## site: The name of a site. It may be left out where there is only one.
func pin(level, site = null):
	request("pin", {"level": level, "site": site})
	return last_error == null


## Makes a site matter more, as while a quest plays there. Importance adds to the site's observability, so the site
## runs finer at the same distance. It starts as the project's, by default 0.
## importance: From 0 to 1.
## site: The name of a site. It may be left out where there is only one.
func set_importance(importance, site = null):
	request("setImportance", {"importance": importance, "site": site})
	return last_error == null


## Limits what the turns of all sites may cost. Over the budget, the sites whose coarseness is least likely to be
## noticed run coarser, and a focus shrinks to its first names and nearest places. Pinned sites and level 1 run even
## so.
## budget: Milliseconds of computing for each world second, or `null` for no limit.
func set_budget(budget):
	request("setBudget", {"budget": budget})
	return last_error == null


## The decisions of this run that rested on measured time, which only a budget or `sliced` causes. Pass them as the
## option `choices`, and the same calls repeat the run on any machine.
func choices():
	return request("choices", {})


## How one agent stands now: its level, place and position, its action, route, goal and plan, and why it is idle. It
## finds no alibi and changes nothing about the run.
## agent: Its world-wide name: `hero` for a traveller, and among several sites `Ashford/ann` for a resident.
func agent(agent):
	return request("agent", {"agent": agent})


## The world-wide names of all agents, in the order in which `positions` lists them: the residents of each site, with
## those who wait in a pool, and then the travellers.
## site: Leaves out the residents of all other sites. By default no site's are left out.
func roster(site = null):
	return request("roster", {"site": site})


## The positions, headings and levels of all agents at this moment, as typed arrays, whatever their levels. It is made
## to be called in every frame, and changes nothing about the run. With a site, a traveller who is at another one
## counts as not in the world.
## site: Leaves out the residents of all other sites. By default no site's are left out.
func positions(site = null):
	return request("positions", {"site": site})


## Gives places the game's own coordinates, in place of those of the project's scene. Places that are left out stay
## where they are. It is refused where the site lacks one of the names.
## places: By name, each place's `[x, y]` in metres, in the coordinates of an observer's `at`.
## site: The name of a site. It may be left out where there is only one.
func set_places(places, site = null):
	request("setPlaces", {"places": places, "site": site})
	return last_error == null


## The turn under way, as it will run unless something changes it. Use it to animate or to veto what agents are about
## to do. Looking changes nothing about the run.
## site: The name of a site. It may be left out where there is only one.
func upcoming(site = null):
	return request("upcoming", {"site": site})


## What an agent could do in the turn under way, at the level that runs. Each `text` can be given to `act`.
## agent: Its world-wide name: `hero` for a traveller, and among several sites `Ashford/ann` for a resident.
func possible_actions(agent):
	return request("possibleActions", {"agent": agent})


## Puts an action into the turn under way, and gives that turn. An agent who was about to do something that interferes
## idles instead. The site keeps its level until the turn ends, and every alibi holds the action. It is refused where
## the action cannot run now or no alibi is found for it, and the message names what is in the way.
## action: An action as PDDL, such as `(buy hero ann)`.
## site: It may be left out where there is only one, or where the action names a traveller.
func act(action, site = null):
	return request("act", {"action": action, "site": site})


## Takes an action out of the turn under way, so that its agent idles, and gives that turn. A change of level replaces
## the turn. It is refused where the turn does not have the action.
## action: An action as PDDL, such as `(buy hero ann)`.
## site: It may be left out where there is only one, or where the action names a traveller.
func deny(action, site = null):
	return request("deny", {"action": action, "site": site})


## Throws the turn under way away, with its edits, so that all agents choose again with other luck.
## site: The name of a site. It may be left out where there is only one.
func redraw(site = null):
	request("redraw", {"site": site})
	return last_error == null


## Changes facts and numbers now, before the turn under way. A fact with one value, such as a place, loses its old one.
## An action that `act` put in and that can then no longer run, or have an alibi, gives a `lapse` event.
## effect: A PDDL effect, in the words of any level.
## site: The name of a site. It may be left out where there is only one.
func set_(effect, site = null):
	request("set", {"effect": effect, "site": site})
	return last_error == null


## Binds all alibis to a condition having held, as when the player has learnt of it. It is refused where that
## contradicts what is already known.
## condition: A PDDL condition.
## site: The name of a site. It may be left out where there is only one.
## time: When it held. The default is now.
func reveal(condition, site = null, time = null):
	request("reveal", {"condition": condition, "site": site, "time": time})
	return last_error == null


## Brings in the next free agent of one of the project's pools, and gives its name. It is refused where none is left.
## type: The type that the pool is for.
## site: The name of a site. It may be left out where there is only one.
## effect: A PDDL effect that follows the pool's `start`, with `?self` for the agent.
func spawn(type, site = null, effect = null):
	return request("spawn", {"type": type, "site": site, "effect": effect})


## Takes an agent out of the world, with every fact about it that can change. A traveller cannot retire.
## agent: Its world-wide name: `hero` for a traveller, and among several sites `Ashford/ann` for a resident.
func retire(agent):
	request("retire", {"agent": agent})
	return last_error == null


## Does an action of the finest level now, before the turn under way, and gives it. It takes no time and leaves its
## agent free, so it may be called any number of times in a turn. Rules that it sets off fire at once. It is refused
## where the action cannot run, and the message names what is in the way.
## action: An action as PDDL, such as `(buy hero ann)`.
## site: It may be left out where there is only one, or where the action names a traveller.
func perform(action, site = null):
	return request("perform", {"action": action, "site": site})


## Says which actions the game carries out itself, in place of any earlier list. When an agent at the finest level
## chooses one, there is a `request` event, and the agent and the effects wait for `report`.
## actions: Names of actions. Write `{ action, agents }` to carry one out only for some agents.
## site: The name of a site. It may be left out where there is only one.
func carry_out(actions, site = null):
	request("carryOut", {"actions": actions, "site": site})
	return last_error == null


## Tells how a requested action has ended. `done` applies it as `perform` does, and counts as `failed` where it can no
## longer run. After `failed` the agent plans anew without that call, and after `interrupted` it just decides afresh.
## It gives the outcome that counts, and is refused where the action was not requested.
## action: The `text` of the requested action.
## site: It may be left out where there is only one, or where the action names a traveller.
## retry_after: The world seconds for which a failed call is avoided. The default is 10 finest turns.
func report(action, outcome, site = null, retry_after = null):
	return request("report", {"action": action, "outcome": outcome, "site": site, "retryAfter": retry_after})


## The requested actions on which the game has not yet reported, oldest first. A saved run keeps them.
## site: The name of a site. It may be left out where there is only one.
func pending(site = null):
	return request("pending", {"site": site})


## Replaces the facts of a predicate that the project lists under `supplied`, or sets numbers of such a function. Only
## the differences enter the history, so it may be called in every frame.
## name_: The predicate or function.
## facts: The objects of each fact, as `[['ann', 'bob']]`. For a number, its value follows them.
## site: The name of a site. It may be left out where there is only one.
## of: Replaces only the facts whose first object is one of these.
func supply(name_, facts, site = null, of = null):
	request("supply", {"name": name_, "facts": facts, "site": site, "of": of})
	return last_error == null


## Gives an agent a goal, which comes after those given earlier and before the project's. There is a `goal` event when
## it is reached, and it then ends. A traveller that is due to leave does that first.
## agent: Its world-wide name: `hero` for a traveller, and among several sites `Ashford/ann` for a resident.
## goal: A PDDL condition, in which `?self` is the agent.
## keep: The agent keeps the goal true until it is withdrawn.
func give_goal(agent, goal, keep = null):
	request("giveGoal", {"agent": agent, "goal": goal, "keep": keep})
	return last_error == null


## Takes back a goal that was given to an agent, or without `goal` all of them.
## agent: Its world-wide name: `hero` for a traveller, and among several sites `Ashford/ann` for a resident.
func withdraw_goal(agent, goal = null):
	request("withdrawGoal", {"agent": agent, "goal": goal})
	return last_error == null


## The goals that were given to a site's agents and have not ended.
## site: The name of a site. It may be left out where there is only one.
func given_goals(site = null):
	return request("givenGoals", {"site": site})


## From now on, gives a `watch` event whenever a condition becomes true or false. It gives whether the condition holds
## now, or `null` while a hand-written level without words for it runs. Watching changes nothing about the run.
## condition: A PDDL condition, such as `(exists (?p - person) (at ?p vault))`.
## site: The name of a site. It may be left out where there is only one.
func watch(condition, site = null):
	return request("watch", {"condition": condition, "site": site})


## Stops watching a condition.
## condition: A PDDL condition, such as `(exists (?p - person) (at ?p vault))`.
## site: The name of a site. It may be left out where there is only one.
func unwatch(condition, site = null):
	request("unwatch", {"condition": condition, "site": site})
	return last_error == null


## The conditions that are watched at a site.
## site: The name of a site. It may be left out where there is only one.
func watches(site = null):
	return request("watches", {"site": site})


## Takes over an edited project without a restart, and gives notes that name every difference. The run goes on from its
## present state, with its past and all else that a save holds. A project with errors is refused with the code
## `project`, and the world stays as it was.
## files: All files of the project, as for opening it. `alibi serve` also takes a `path` in their place.
func reload(files):
	return request("reload", {"files": files})


## Creates an object or an agent of any type, and gives its name, which among several sites is `SITE/NAME`. An agent
## lives by the goals of its type. Before now, the object is absent. A site that has no room left for the type is built
## again, which takes about as long as opening it.
## type: A type of the finest domain or, where that has no types, a unary predicate.
## name_: By default it is named after its type, as `sailor-3`.
## effect: Its starting facts, as a PDDL effect with `?self` for it. They follow the `start` of the type's pool.
## site: The name of a site. It may be left out where there is only one.
func create(type, name_ = null, effect = null, site = null):
	return request("create", {"type": type, "name": name_, "effect": effect, "site": site})


## Makes room for creating so many more objects of each type, so that those calls of `create` are all quick. Call it
## while the game loads. It does nothing at a site with searched levels, which is grounded again for each.
## counts: By type, as `{ "sailor": 200 }`.
## site: The name of a site. It may be left out where there is only one.
func reserve(counts, site = null):
	request("reserve", {"counts": counts, "site": site})
	return last_error == null


## Each traveller, with the site that it is at or the journey that it is on.
func travellers():
	return request("travellers", {})


## Orders a journey. The traveller makes for the exit of its site, and then takes the quickest roads. Sending it to
## where it is calls off its departure. It is refused where no roads lead there.
## traveller: The name of one of the travellers in alibi.json.
## to: The name of a site.
func send(traveller, to):
	request("send", {"traveller": traveller, "to": to})
	return last_error == null


## What a traveller carries: its facts and numbers of the kinds that the project's `travel.carries` lists.
## traveller: The name of one of the travellers in alibi.json.
func belongings(traveller):
	return request("belongings", {"traveller": traveller})


## The world-wide names of the agents that are at a site.
## site: The name of a site. It may be left out where there is only one.
func agents(site = null):
	return request("agents", {"site": site})


## What holds at a site after its latest turn, at the level that runs. What never changes is left out.
## site: The name of a site. It may be left out where there is only one.
func facts(site = null):
	return request("facts", {"site": site})


## Which objects made a condition true, and when. It answers from the finest story, whose alibis then bind the run. It
## is refused for forgotten time, and where a turn has no alibi.
## condition: A PDDL condition, such as `(at ?who shop)`.
## site: The name of a site. It may be left out where there is only one.
## from: The default is the start of what is remembered.
## to: The default is the end of the site's latest turn.
func ask(condition, site = null, from = null, to = null):
	return request("ask", {"condition": condition, "site": site, "from": from, "to": to})


## What an agent did or took part in, in order, at the finest level and wherever it was. It finds the alibis that this
## needs, and is refused where a turn has none.
## agent: Its world-wide name: `hero` for a traveller, and among several sites `Ashford/ann` for a resident.
## from: The default is the start of what is remembered.
## to: The default is the end of the site's latest turn.
func story(agent, from = null, to = null):
	return request("story", {"agent": agent, "from": from, "to": to})


## The turns and changes that ran at a site, with such alibis as they have so far. It looks for no more.
## site: The name of a site. It may be left out where there is only one.
## from: The default is the start of what is remembered.
## to: The default is now.
func history(site = null, from = null, to = null):
	return request("history", {"site": site, "from": from, "to": to})


## Up to when a site's past is forgotten, and the events and changes from then that are still on record.
## site: The name of a site. It may be left out where there is only one.
func forgotten(site = null):
	return request("forgotten", {"site": site})


## The goals that agents at a site found out of their reach, each with how often and why.
## site: The name of a site. It may be left out where there is only one.
func failed_goals(site = null):
	return request("failedGoals", {"site": site})


## What an agent saw, in order and wherever it was: the actions that it did or saw, who came and went, and whom it had
## in sight for how long. Time that is forgotten is an entry too. It finds the alibis that this needs, and is refused
## where a turn has none.
## agent: Its world-wide name: `hero` for a traveller, and among several sites `Ashford/ann` for a resident.
## from: The default is the start of the run.
## to: The default is now. If it equals `from`, the testimony is about that one moment.
func testimony(agent, from = null, to = null):
	return request("testimony", {"agent": agent, "from": from, "to": to})


## The other agents who saw a deed, the earliest first. They are exactly those whose testimony has it. It finds the
## alibis that this needs, and is refused for forgotten time and for a deed that did not happen.
## deed: An action as `story`, `testimony`, `history` or an event gives it, or its PDDL text.
## time: When it or its turn began. The default is the `time` or `start` that the deed has.
## site: The default is the deed's own site, or that of its agent if that is a resident.
func witnesses(deed, time = null, site = null):
	return request("witnesses", {"deed": deed, "time": time, "site": site})


## Begins `ask` as a task, which `prepare` works on while the world goes on. `finish` then gives what `ask` would give
## now.
## condition: A PDDL condition, such as `(at ?who shop)`.
## site: The name of a site. It may be left out where there is only one.
## from: The default is the start of what is remembered.
## to: The default is the end of the site's latest turn.
func begin_ask(condition, site = null, from = null, to = null):
	return request("beginAsk", {"condition": condition, "site": site, "from": from, "to": to})


## Begins `story` as a task, which `prepare` works on while the world goes on. `finish` then gives what `story` would
## give now.
## agent: Its world-wide name: `hero` for a traveller, and among several sites `Ashford/ann` for a resident.
## from: The default is the start of what is remembered.
## to: The default is the end of the site's latest turn.
func begin_story(agent, from = null, to = null):
	return request("beginStory", {"agent": agent, "from": from, "to": to})


## Begins `testimony` as a task, which `prepare` works on while the world goes on. `finish` then gives what `testimony`
## would give now.
## agent: Its world-wide name: `hero` for a traveller, and among several sites `Ashford/ann` for a resident.
## from: The default is the start of the run.
## to: The default is now. If it equals `from`, the testimony is about that one moment.
func begin_testimony(agent, from = null, to = null):
	return request("beginTestimony", {"agent": agent, "from": from, "to": to})


## Begins `witnesses` as a task, which `prepare` works on while the world goes on. `finish` then gives what `witnesses`
## would give now.
## deed: An action as `story`, `testimony`, `history` or an event gives it, or its PDDL text.
## time: When it or its turn began. The default is the `time` or `start` that the deed has.
## site: The default is the deed's own site, or that of its agent if that is a resident.
func begin_witnesses(deed, time = null, site = null):
	return request("beginWitnesses", {"deed": deed, "time": time, "site": site})


## Begins `save` as a task, which `prepare` works on while the world goes on. `finish` then gives what `save` would
## give now.
func begin_save():
	return request("beginSave", {})


## Whether `prepare` has done all the work of a task, so that `finish` returns at once.
## task: The number that a call such as `beginAsk` gave.
func is_ready(task):
	return request("isReady", {"task": task})


## Ends a task, and gives its result or fails with its error. If the task is not ready, this does the rest of its work
## first.
## task: The number that a call such as `beginAsk` gave.
func finish(task):
	return request("finish", {"task": task})


## Ends a task without its result. The alibis that a question asked for still bind the run.
## task: The number that a call such as `beginAsk` gave.
func cancel(task):
	request("cancel", {"task": task})
	return last_error == null


## The crowd maps of the sites, and then the roads between them. The list is empty where there are none.
func maps():
	return request("maps", {})


## What never changes during a run: the map's bounds, its levels, how its bodies look, its layers and its tools.
## map: In a planning world, one of its `maps`. It may be left out where there is only one.
func layout(map = null):
	return request("layout", {"map": map})


## The walls, buildings and roads that lie within or reach into the bounds, as polygons.
## bounds: `{ min: [x, y], max: [x, y] }` in metres. The default is the whole map.
## map: In a planning world, one of its `maps`. It may be left out where there is only one.
func scenery(bounds = null, map = null):
	return request("scenery", {"bounds": bounds, "map": map})


## The position, heading and level of each body after the latest tick, as typed arrays. At a coarse level a position is
## an estimate. Named agents are left out, as `positions` has them. Looking changes nothing about the run.
## bounds: `{ min: [x, y], max: [x, y] }` in metres. The default is the whole map.
## limit: The most bodies to give. Those at the finest level come first.
## layers: The `id`s of the layout's layers to draw as overlays.
## everyone: Gives every member of an aggregate in the aggregate's place.
## map: In a planning world, one of its `maps`. It may be left out where there is only one.
func frame(bounds = null, limit = null, layers = null, everyone = null, map = null):
	return request("frame", {"bounds": bounds, "limit": limit, "layers": layers, "everyone": everyone, "map": map})


## An extra or a car and its recent past. It is `null` where the map has no such body.
## body: One of a frame's `ids`.
## map: In a planning world, one of its `maps`. It may be left out where there is only one.
func map_story(body, map = null):
	return request("mapStory", {"body": body, "map": map})


## Uses one of the layout's tools, such as sending a unit somewhere, and gives a sentence on what was done. It is
## refused where the tool cannot be used like that.
## tool_: The `id` of one of the layout's tools.
## body: The body that the tool is used on.
## at: The point that the tool is used at.
## amount: The number that the tool asks for.
## map: In a planning world, one of its `maps`. It may be left out where there is only one.
func order(tool_, body = null, at = null, amount = null, map = null):
	return request("order", {"tool": tool_, "body": body, "at": at, "amount": amount, "map": map})


## Makes an anonymous person of a crowd a named agent, with a home, a job and a past that fit where it was seen. It
## returns to the crowd when the observer has forgotten it. The same happens by itself to somebody whom the observer
## keeps in the middle of its view for ten seconds.
## body: One of a frame's `ids`.
## map: In a planning world, one of its `maps`. It may be left out where there is only one.
func follow(body, map = null):
	return request("follow", {"body": body, "map": map})


## Where an agent has walked on its site's crowd map, as points in time that can be replayed. A stretch that nobody saw
## goes the shortest way round the walls. It changes nothing about the run.
## agent: Its world-wide name: `hero` for a traveller, and among several sites `Ashford/ann` for a resident.
## from: The default is the start of what is remembered.
## to: The default is now.
func path(agent, from = null, to = null):
	return request("path", {"agent": agent, "from": from, "to": to})


## The project and the game's calls so far as JSON text, to send with a report of a bug. The window and `alibi replay`
## play it again. It is refused unless the world was opened with `record`.
func recording():
	return request("recording", {})


## Whether an attached studio has paused the world. `advance` then leaves the clock where it is, so a game may want to
## pause its own action too.
func is_paused():
	return request("isPaused", {})


## One body and its recent past, whose coarse stretches are its alibi. It is `null` where the body is not in the world.
## body: One of a frame's `ids`.
func body_story(body):
	return request("story", {"body": body})
