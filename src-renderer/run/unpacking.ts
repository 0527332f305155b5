import type { Models } from '../../src-main/engine/scene/model';
import type { Country, SceneFrame, SceneLayout, SceneLink } from '../../src-main/engine/scene/scene';
import type { PackedFrame, PackedScenes, PackedTurn } from '../../src-main/engine/studio/sites/packing';
import type { ShownTurn } from '../../src-main/engine/studio/sites/views';

/**
 * Fills in what the worker has left out of its scenes and turns, so it must be given all of them, in order. A part that
 * has not changed stays the same object, which spares the preview its work too.
 */
export class Unpacker {
  private readonly lists: Pick<SceneLayout, 'objects' | 'paths'>[] = [];
  private models: Models = new Map();
  private links: SceneLink[] = [];

  scenes({ layouts, country, models = this.models }: PackedScenes): { scene: SceneLayout; country?: Country } {
    this.models = models;
    const scenes = layouts.map(({ lists, ...layout }, index): SceneLayout => {
      if (lists !== undefined) this.lists[index] = JSON.parse(lists);
      return { ...layout, ...this.lists[index], models };
    });
    if (!country) return { scene: scenes[0] };
    const { names, ...land } = country;
    return { scene: scenes[0], country: { ...land, sites: names.map((name, at) => ({ name, scene: scenes[at] })) } };
  }

  turn(turn: PackedTurn): ShownTurn {
    const from = this.frame(turn.from);
    return { ...turn, from, to: turn.to ? this.frame(turn.to) : from };
  }

  private frame({ links: { kept, added }, ...frame }: PackedFrame): SceneFrame {
    const more: SceneLink[] = JSON.parse(added);
    if (kept < this.links.length || more.length > 0) this.links = this.links.slice(0, kept).concat(more);
    return { ...frame, links: this.links };
  }
}
