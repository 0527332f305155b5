/** Where a project's scene puts its objects, so that the engine and the preview agree about every place. */

import type { Project, SiteDefinition } from '../../../project/project';
import { placedPoint, turnOfSite } from '../../../scene/country/country';
import { byFoldedName } from '../../../scene/interpretation/survey';
import { layOutScene } from '../../../scene/layout/layout';
import type { GroundPoint } from '../../../scene/scene';
import type { Point } from '../../observer';

/** The scene of one problem, in its own coordinates. Each part is worked out when it is first needed. */
export class SiteLayout {
  private static readonly known = new WeakMap<Project, SiteLayout>();
  private readonly stated: Map<string, GroundPoint>;
  private arranged: { homes: Map<string, GroundPoint>; centre: GroundPoint } | undefined;

  private constructor(private readonly project: Project) {
    this.stated = byFoldedName(project.settings.scene.positions);
  }

  /** All runs and sites of a problem share its layout. */
  static of(project: Project): SiteLayout {
    const layout = SiteLayout.known.get(project) ?? new SiteLayout(project);
    SiteLayout.known.set(project, layout);
    return layout;
  }

  /** Where an object of the problem stands in the world while no fact puts it elsewhere. */
  homeAt({ name, position }: SiteDefinition, object: string): Point | undefined {
    const { settings, geography } = this.project;
    const home = this.stated.get(object) ?? this.arrangement.homes.get(object);
    if (!home || !settings.sites) return home;
    const index = geography.sites.findIndex((site) => site.name === name);
    return placedPoint(home, { pivot: this.arrangement.centre, turn: turnOfSite(this.project, index) }, position);
  }

  private get arrangement(): { homes: Map<string, GroundPoint>; centre: GroundPoint } {
    if (!this.arranged) {
      const { objects, site } = layOutScene(this.project, new Map(), []);
      this.arranged = { homes: new Map(objects.map(({ name, home }) => [name, home])), centre: site.centre };
    }
    return this.arranged;
  }
}
