import type { Project } from '../../project/project';
import type { SiteState } from '../../regions/planning/site/site-state';
import { layOutCountry } from '../../scene/country/country';
import { type Interpretation, interpret } from '../../scene/interpretation/interpretation';
import { layOutScene } from '../../scene/layout/layout';
import { createPoser } from '../../scene/layout/pose';
import type { Models } from '../../scene/model';
import type { Country, SceneFrame, SceneLayout } from '../../scene/scene';

/** How a project is drawn: one scene, or a country with a scene for each site. */
export class Scenes {
  readonly view: { scene: SceneLayout; country?: Country };
  private readonly interpretations = new Map<Project, Interpretation>();

  constructor(
    private readonly project: Project,
    models: Models,
  ) {
    if (!project.settings.sites) {
      this.view = { scene: layOutScene(project, models) };
      return;
    }
    const { sites, roads = [] } = project.geography;
    const layouts = new Map<Project, SceneLayout>();
    const plans = sites.map(({ name, position, project: own }) => {
      const layout = layouts.get(own) ?? layOutScene(own, models, []);
      layouts.set(own, layout);
      return { name, position, layout };
    });
    const joined = roads.map(({ between: [from, to] }): [string, string] => [sites[from].name, sites[to].name]);
    const country = layOutCountry(project, plans, joined);
    this.view = { scene: country.sites[0].scene, country };
  }

  frameOf(name: string, state: SiteState): SceneFrame {
    const site = this.project.geography.sites.findIndex((each) => each.name === name);
    const { scene, country } = this.view;
    const { project } = this.project.geography.sites[site];
    const interpretation = this.interpretations.get(project) ?? interpret(project);
    this.interpretations.set(project, interpretation);
    const snapshot = state.snapshot();
    const { absent } = state;
    const pose = createPoser(project, country?.sites[site].scene ?? scene, interpretation);
    return pose({ ...snapshot, objects: snapshot.objects.filter(({ name }) => !absent.has(name)) });
  }
}
