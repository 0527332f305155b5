/** Where a project's scene puts its objects, so that the engine and the preview agree about every place. */

import { cacheKeyOf } from '../../../project/late-objects';
import type { Project, SiteDefinition } from '../../../project/project';
import { placedPoint, turnOfSite } from '../../../scene/country/country';
import { byFoldedName } from '../../../scene/interpretation/survey';
import { layOutScene } from '../../../scene/layout/layout';
import { NewcomerSpots } from '../../../scene/layout/newcomers';
import type { GroundPoint } from '../../../scene/scene';
import type { Point } from '../../observer';

interface Arrangement {
  homes: Map<string, GroundPoint>;
  centre: GroundPoint;
  newcomers: NewcomerSpots;
}

/** The scene of one problem, in its own coordinates. Each part is worked out when it is first needed. */
export class SiteLayout {
  private static readonly known = new WeakMap<Project, SiteLayout>();
  private readonly stated: Map<string, GroundPoint>;
  private arranged: Arrangement | undefined;
  private readonly created = new WeakMap<object, Map<string, GroundPoint>>();

  private constructor(private readonly project: Project) {
    this.stated = byFoldedName(project.settings.scene.positions);
  }

  /** All runs and sites of a problem share its layout. */
  static of(project: Project): SiteLayout {
    const layout = SiteLayout.known.get(project) ?? new SiteLayout(project);
    SiteLayout.known.set(project, layout);
    return layout;
  }

  /**
   * Where an object of the problem stands in the world while no fact puts it elsewhere. The `running` project adds the
   * places that a run has created.
   */
  homeAt({ name, position }: SiteDefinition, object: string, running = this.project): Point | undefined {
    const { settings, geography } = this.project;
    const home = this.stated.get(object) ?? this.arrangement.homes.get(object) ?? this.createdIn(running)?.get(object);
    if (!home || !settings.sites) return home;
    const index = geography.sites.findIndex((site) => site.name === name);
    return placedPoint(home, { pivot: this.arrangement.centre, turn: turnOfSite(this.project, index) }, position);
  }

  private createdIn(running: Project): Map<string, GroundPoint> | undefined {
    if (!running.lateObjects) return undefined;
    const spots = this.created.get(cacheKeyOf(running)) ?? this.arrangement.newcomers.of(running);
    this.created.set(cacheKeyOf(running), spots);
    return spots;
  }

  private get arrangement(): Arrangement {
    if (!this.arranged) {
      const layout = layOutScene(this.project, new Map(), []);
      const { objects, site } = layout;
      const newcomers = new NewcomerSpots(layout, this.project);
      this.arranged = { homes: new Map(objects.map(({ name, home }) => [name, home])), centre: site.centre, newcomers };
    }
    return this.arranged;
  }
}
