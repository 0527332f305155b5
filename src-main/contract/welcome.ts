import type { ProjectSource, WorldKind } from '../engine/project/source/source';

export interface Starter {
  /** Its folder in resources, as `examples/rovers`. */
  id: string;
  kind: WorldKind;
  name: string;
  description: string;
  levels: number;
}

export interface RecentProject {
  path: string;
  name: string;
  unsavedFiles: number;
}

/** Ways to come by a project. Methods that give a path leave it to `workspace.open`. */
export interface WelcomeArea {
  list(): { examples: Starter[]; templates: Starter[]; recent: RecentProject[]; projectsFolder: string };
  /** The app's argument, else the last project, else, on the very first start, a copy of the rovers. */
  startPath(): { path?: string; isFirstStart: boolean };
  choose(args: { kind: 'folder' | 'file' }): string | undefined;
  /** Copies an example or a template into the projects folder; `name` renames it. */
  copy(args: { id: string; name?: string }): string;
  /** The texts of an example, to run without opening it. */
  source(args: { id: string }): ProjectSource;
  chooseProjectsFolder(): void;
  forget(args: { path: string }): void;
}

declare module './contract' {
  interface Areas {
    welcome: WelcomeArea;
  }
}
