/** Times are in world seconds since the run began. A site's name may be left out where there is only one. */

/** A project's folder: by path, with `/` between its parts, the text or the bytes of each file. */
export type ProjectFiles = Record<string, string | Uint8Array>;

export interface WorldOptions {
  /** The project's by default. */
  seed?: number;
  /** What `save` gave, to go on from. */
  saved?: string;
  /** A level rises only once `prepare` has found its alibis, so that no other call takes long. Off by default. */
  sliced?: boolean;
  /** The coarsest level whose turns `advance` reports. The default is 1. */
  reportFromLevel?: number;
  /** How many of the latest alibis `advance` reports when a level rises. The default is 1; `history` has the rest. */
  reportAlibis?: number;
  /** The real seconds after which any one call gives up. None by default. */
  timeLimit?: number;
  /** About how much memory the histories of all sites may take, beyond which the oldest time is forgotten (64 MB). */
  historyBytes?: number;
  /** What `choices` gave in an earlier run. With them the same calls give the same run, whatever things cost now. */
  choices?: Choice[];
}

/** The game's own observability from 0 to 1, or metres and the share in view, which the project weighs. */
export type Reading = { site?: string } & ({ observability: number } | { distance: number; visibility: number });

export interface Action {
  /** A traveller's own name, or among several sites `SITE/NAME`. Absent where the world itself acts. */
  agent?: string;
  name: string;
  arguments: string[];
  /** As PDDL, such as `(move rover1 waypoint6 waypoint8)`. */
  text: string;
  /** Where the project gives the action a phrase, and for a trip. */
  sentence?: string;
  /** Only in a turn of an errand level: when the action began and, for a trip, when it ended. */
  start?: number;
  end?: number;
}

/** Something that befalls a site by no agent's action. */
export interface Change {
  kind: 'set' | 'reveal' | 'spawn' | 'retire' | 'rule' | 'fade' | 'jump' | 'arrival' | 'departure';
  /** Of the rule or the agent. */
  name?: string;
  /** Where a traveller comes from or leaves for. */
  site?: string;
  /** As PDDL. */
  effect?: string;
  condition?: string;
}

/** Actions that happen together, or a change that takes no time. */
export interface Turn {
  /** 1 is the coarsest. */
  level: number;
  start: number;
  end: number;
  actions: Action[];
  change?: Change;
  /** What happened meanwhile, one level finer, once that is known. */
  alibi?: Turn[];
  /** How many turns the alibi explains, ending with this one, where more than one. */
  covers?: number;
  /** Its state was set, with no story of how. */
  anchor?: true;
  /** The facts on which a near alibi is at odds with this turn. */
  contradictions?: string[];
}

/** `time` is the site's own when it happened, which is the end of a turn. */
export type WorldEvent = { site: string; time: number } & (
  | { kind: 'turn'; turn: Turn }
  /** A turn that ran earlier has got its alibi. */
  | { kind: 'alibi'; turn: Turn }
  | { kind: 'level'; level: number; previous: number }
  /** The site stays coarser than is called for, since a turn has no alibi. */
  | { kind: 'failure'; message: string }
  | { kind: 'departure'; traveller: string; destination: string }
  | { kind: 'arrival'; traveller: string }
  /** A change has made impossible an action that `act` had put into the turn under way. */
  | { kind: 'lapse'; action: string }
);

export interface Site {
  name: string;
  /** `[x, z]` in metres. */
  position: [number, number];
  /** The end of its latest turn. */
  time: number;
  level: number;
  /** The level that the pin, or else the observer, calls for. */
  wanted: number;
  pinned: boolean;
  observability: number;
  /** As it was set, plus what being seen lately adds. */
  importance: number;
  /** Milliseconds of computing for each world second. */
  cost: number;
  /** Why a turn has no alibi. */
  failure?: string;
}

/** It has either `at` or `journey`. */
export interface Traveller {
  name: string;
  at?: string;
  /** It enters with the first turn of its destination that ends at or after `arrives`. */
  journey?: { from: string; to: string; departs: number; arrives: number };
  /** Where it goes as soon as it can leave. */
  bound?: string;
  /** Why it could not come or go, where an alibi was lacking. */
  hindrance?: string;
}

/** By their PDDL, the facts that hold and the numbers. */
export type Facts = Record<string, true | number>;

/** Objects for a question's variables, and a stretch of time in which it held of them. */
export interface Answer {
  objects: Record<string, string>;
  from: number;
  to: number;
}

export interface Deed extends Action {
  site: string;
  level: number;
  time: number;
}

/** What is left of a site's time that it no longer remembers, because of the project's horizon or `historyBytes`. */
export interface Forgotten {
  /** The time up to which it is forgotten; 0 where nothing is. */
  until: number;
  /** Kept events, the actions that `act` put in, and changes other than rules and fades, oldest first. */
  events: { time: number; level: number; actions: Action[]; change?: Change }[];
  /** How many older ones are no longer listed. */
  dropped: number;
}

/** How often an agent found one of its goals out of reach, and why it did the last time. */
export interface FailedGoal {
  agent: string;
  /** The goal as alibi.json has it, and its place in `goals`, which is absent for a traveller's way out. */
  goal: string;
  index?: number;
  reason: string;
  times: number;
  /** When it first and last failed. */
  first: number;
  last: number;
}

/** From the start of what is remembered, and until now, by default. */
export interface Span {
  from?: number;
  to?: number;
}

/** From a review of the levels on, a site was held at `ceiling` by the budget or for lack of alibis, or let go. */
export interface Choice {
  review: number;
  time: number;
  site: string;
  ceiling?: number;
  /** It took no turns meanwhile. */
  paused?: true;
}

/** A running planning world. */
export interface World {
  readonly time: number;
  /** What a saved run could not carry over to the project as it now is. */
  readonly notes: string[];
  sites(): Site[];

  /** Takes readings, which hold until the next, and picks the levels. A site that is not listed is unseen. */
  observe(readings: Reading[]): void;
  /**
   * Runs the turns that end within so many more world seconds, and gives the events that were not yet given. The sites
   * in `hold` take no turn, so that the game can vet and `accept` each.
   */
  advance(seconds: number, options?: { hold?: string[] }): WorldEvent[];
  /** Works ahead on alibis that are or may soon be needed, for about so long. Says whether all is done. */
  prepare(milliseconds: number): boolean;
  /** Holds a site at a level, whatever the observer and the budget; `null` lets it go. */
  pin(level: number | null, site?: string): void;
  /** From 0 to 1. */
  setImportance(importance: number, site?: string): void;
  /** In milliseconds of computing for each world second; `null` for none. */
  setBudget(budget: number | null): void;

  /** The turn under way, as it will be unless something changes. */
  upcoming(site?: string): Turn;
  /** What an agent could do in the turn under way, at the level that runs. */
  possibleActions(agent: string): Action[];
  /**
   * Puts an action into the turn under way, in place of those that it interferes with, and gives that turn. The site
   * keeps its level until the turn ends.
   */
  act(action: string, site?: string): Turn;
  /** Takes an action out of the turn under way, so that its agent idles. A change of level replaces that turn. */
  deny(action: string, site?: string): Turn;
  /** Takes the turn under way, whose end the clock must have reached, and no other. Gives events as `advance` does. */
  accept(site?: string): WorldEvent[];
  /** Changes facts and numbers by a PDDL effect. */
  set(effect: string, site?: string): void;
  /** Binds all alibis to a PDDL condition having held at a time, by default now. */
  reveal(condition: string, where?: string | { site?: string; time?: number }): void;
  /** Brings in an agent of a pool, and gives its name. */
  spawn(type: string, site?: string): string;
  retire(agent: string): void;

  travellers(): Traveller[];
  /** The traveller makes for the exit of its site, and takes the quickest way. */
  send(traveller: string, to: string): void;
  belongings(traveller: string): Facts;

  /** The world-wide names of the agents that are there. */
  agents(site?: string): string[];
  /** What holds now at the level that runs, leaving out what never changes. */
  facts(site?: string): Facts;
  /** Which objects made a PDDL condition true, and when. It finds alibis as far as the question needs. */
  ask(condition: string, where?: string | (Span & { site?: string })): Answer[];
  /** What an agent did or took part in, at the finest level, wherever it was. */
  story(agent: string, span?: Span): Deed[];
  /** The turns that ran, with such alibis as they have so far. */
  history(where?: string | (Span & { site?: string })): Turn[];
  forgotten(site?: string): Forgotten;
  /** The goals that agents found out of their reach, each with the reason. */
  failedGoals(site?: string): FailedGoal[];
  /** The project's counters, over all sites. `null` where no level that ran has a word for one. */
  counters(): Record<string, number | null>;

  /** The whole run as JSON text, for `saved`. Events that `advance` has not yet given are not part of it. */
  save(): string;
  choices(): Choice[];
}
