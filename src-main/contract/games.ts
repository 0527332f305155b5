/** A game on this computer that lets the studio attach. */
export interface RunningGame {
  /** What `world.attach` takes. */
  id: string;
  name: string;
  pid: number;
  /** The kind of its world, and the name of its project. */
  kind: string;
  project: string;
  /** The project's folder, where the game has told it. */
  path?: string;
}

export interface GamesArea {
  list(): RunningGame[];
}

declare module './contract' {
  interface Areas {
    games: GamesArea;
  }
}
