import type { ProjectSource } from '../engine/project/source/source';
import type { BindingsLanguage } from '../engine/tools/bindings/bindings';

/** A planning project's names as source code for a game. */
export interface BindingsArea {
  /** It is refused for a project with errors. */
  text(args: { source: ProjectSource; language: BindingsLanguage }): string;
}

declare module './contract' {
  interface Areas {
    bindings: BindingsArea;
  }
}
