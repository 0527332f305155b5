/** What a running world tells a game, as plain data. Times are in world seconds since the run began. */

/** One action of one agent. */
export interface Action {
  /** A traveller's own name, or among several sites `SITE/NAME`. It is absent where the world itself acts. */
  agent?: string;
  /** The name of the action in the domain, such as `move`. */
  name: string;
  /** The objects for its parameters, in order. */
  arguments: string[];
  /** The action as PDDL, such as `(move rover1 waypoint6 waypoint8)`. `act` and `deny` take this text. */
  text: string;
  /** A sentence to show to a player. A trip has one, and so has an action that the project gives a phrase. */
  sentence?: string;
  /** When the action began. Only a turn of an errand level gives this, since it spans many finest turns. */
  start?: number;
  /** When a trip of an errand level ended. */
  end?: number;
}

/** Something that happens to a site between two turns. */
export interface Change {
  /**
   * `rule` is one of the project's rules, `fade` the end of a fact's lifetime, and `jump` a state set in the window.
   * `action` marks an action that was done at once, `reaction` a rule that it set off, and `supply` supplied facts.
   */
  kind:
    | 'set'
    | 'reveal'
    | 'spawn'
    | 'create'
    | 'retire'
    | 'rule'
    | 'fade'
    | 'jump'
    | 'arrival'
    | 'departure'
    | 'action'
    | 'reaction'
    | 'supply';
  /** The name of the rule that fired, of the object that came or went, or of what was supplied. */
  name?: string;
  /** The type of an object that was created. */
  type?: string;
  /** The site that a traveller comes from or leaves for. */
  site?: string;
  /** The action that was done at once, as PDDL. */
  action?: string;
  /** What changed, as a PDDL effect. */
  effect?: string;
  /** What was revealed to have held, as a PDDL condition. */
  condition?: string;
}

/** Actions that happen together at one site, or else one `change`, which takes no time. An action at once has both. */
export interface Turn {
  /** The level at which it ran or was explained. Level 1 is the coarsest. */
  level: number;
  /** When it began. */
  start: number;
  /** When it ended. */
  end: number;
  /** Agents that are idle are left out. */
  actions: Action[];
  /** It is set on an entry that is a change and no turn. */
  change?: Change;
  /** What happened during the turn, one level finer. It is absent until something has needed it. */
  alibi?: Turn[];
  /** How many turns the alibi explains, ending with this one. It is absent where that is one. */
  covers?: number;
  /** It is set where the finer state was put in place with no story of how it came about. */
  anchor?: true;
  /** The facts on which the alibi disagrees with this turn. Only a project that accepts near alibis has any. */
  contradictions?: string[];
  /** It is set where the alibi is squeezed, to the seconds by which its steps take longer than its turns had. */
  overrun?: number;
  /** The reported actions that the alibi does not hold, each as PDDL and with the reason. */
  omissions?: { action: string; reason: string }[];
}

/** Something that a game may want to show. `time` is the end of the site's latest turn when it happened. */
export type WorldEvent = { site: string; time: number } & (
  | /** A turn ended, a rule fired or facts faded. */ { kind: 'turn'; turn: Turn }
  | /** A turn that ran earlier has got its alibi. */ { kind: 'alibi'; turn: Turn }
  | /** The site now runs at another level. */ { kind: 'level'; level: number; previous: number }
  | /** These agents have come into focus, and these have left it. */ {
      kind: 'focus';
      entered: string[];
      left: string[];
    }
  | /** A turn has no alibi, so the site stays coarser than is called for. */ { kind: 'failure'; message: string }
  | /** A traveller has set out from the site. */ { kind: 'departure'; traveller: string; destination: string }
  | /** A traveller has entered the site. */ { kind: 'arrival'; traveller: string }
  | /** A change has made impossible an action that `act` had put in. */ { kind: 'lapse'; action: string }
  | /** An agent has chosen an action that the game carries out. */ { kind: 'request'; action: Action }
  | /** A requested action is taken back, and has no effects. */ { kind: 'cancel'; action: Action; reason: string }
  | /** A given goal was reached, or its agent left. */ {
      kind: 'goal';
      agent: string;
      goal: string;
      outcome: 'reached' | 'dropped';
    }
  | /** A person of the crowd has become a named agent. */ { kind: 'promotion'; agent: string; body: number }
  | /** The observer has forgotten such an agent, and it has returned to the crowd. */ {
      kind: 'demotion';
      agent: string;
    }
  | /** A watched condition has become true or false. */ { kind: 'watch'; condition: string; holds: boolean }
);
