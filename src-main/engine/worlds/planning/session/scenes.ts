import type { Project } from '../../../project/project';
import type { ProjectSource } from '../../../project/source';
import { layOutCountry } from '../../../scene/country/country';
import { type Interpretation, interpret } from '../../../scene/interpretation';
import { layOutScene } from '../../../scene/layout';
import { readSceneModels } from '../../../scene/models/scene-models';
import { createPoser } from '../../../scene/pose';
import type { Country, Frame, SceneLayout } from '../../../scene/scene';
import type { State } from '../../../task/task';
import type { GroundLevel } from '../ground-level';
import type { Turn } from '../history';

/** How a project is drawn: one scene, or a country with a scene for each site. */
export class Scenes {
  readonly view: { scene: SceneLayout; country?: Country };
  private readonly interpretations = new Map<Project, Interpretation>();

  constructor(
    private readonly project: Project,
    source: ProjectSource,
  ) {
    const { models } = readSceneModels(project.settings.scene, source);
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

  frameOf(site: number, level: GroundLevel, state: State, absent: ReadonlySet<string>): Frame {
    const { scene, country } = this.view;
    const { project } = this.project.geography.sites[site];
    const interpretation = this.interpretations.get(project) ?? interpret(project);
    this.interpretations.set(project, interpretation);
    const snapshot = level.snapshot(state);
    const pose = createPoser(project, country?.sites[site].scene ?? scene, interpretation);
    return pose({ ...snapshot, objects: snapshot.objects.filter(({ name }) => !absent.has(name)) });
  }
}

/** The agents that are not in the world on one side of a turn. */
export function absentAt({ absent, change }: Turn, side: 'before' | 'after'): ReadonlySet<string> {
  if (side === 'after' || !change?.name) return absent;
  if (change.kind === 'spawn') return new Set(absent).add(change.name);
  return change.kind === 'retire' ? new Set([...absent].filter((agent) => agent !== change.name)) : absent;
}
