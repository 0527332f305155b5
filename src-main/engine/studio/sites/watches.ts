import { type Embedded, levelCondition } from '../../project/embedded-pddl';
import type { LevelCondition, Project } from '../../project/project';
import { valueOrThrow } from '../../regions/planning/directing/directing';
import type { SiteSimulation } from '../../regions/planning/site/site-simulation';
import type { WatchView } from './views';

/** The conditions on which playing pauses. They outlast runs and edits. */
export class Watches {
  private reads = new Map<string, Embedded<LevelCondition>>();
  private holding = new Set<string>();

  add(site: SiteSimulation, written: string): void {
    const read = levelCondition(written.trim(), site.project.levels);
    this.reads.set(valueOrThrow(read).text, read);
    this.look(site);
  }

  remove(text: string): void {
    this.reads.delete(text);
  }

  get texts(): string[] {
    return [...this.reads.keys()];
  }

  readAgain({ levels }: Project, texts = this.texts): void {
    this.reads = new Map(texts.map((text) => [text, levelCondition(text, levels)]));
  }

  views(site: SiteSimulation): WatchView[] {
    return [...this.reads].map(([text, { value, errors }]) => ({
      text,
      levels: value.levels,
      holds: value.levels.includes(site.level) ? site.present().holds(value) : undefined,
      fault: errors.at(0)?.message,
    }));
  }

  /** Gives those that hold, and were not known to at the last look. */
  look(site: SiteSimulation): string[] {
    const before = this.holding;
    this.holding = new Set(this.views(site).flatMap(({ text, holds }) => (holds ? [text] : [])));
    return [...this.holding].filter((text) => !before.has(text));
  }
}
