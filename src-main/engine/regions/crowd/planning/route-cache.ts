import type { CrowdGroup, Target } from '../model/model';
import { Field } from '../routes/field';
import { Guide } from '../routes/guide';
import type { CrowdTerrain } from '../routes/terrain';

/** The fields and guides of a scenario, made when first asked for and shared by all its groups and runs. */
export class RouteCache {
  private readonly fields = new Map<CrowdTerrain, Field[]>();
  private readonly guides = new Map<Field, Map<number, Guide>>();

  fieldTo({ terrain }: CrowdGroup, { index, areas }: Target): Field {
    const fields = this.fields.get(terrain) ?? [];
    if (!fields[index]) {
      fields[index] = new Field(terrain, areas);
      this.fields.set(terrain, fields);
    }
    return fields[index];
  }

  /** Returns the guide for a leg that the group's route does not have. */
  guideTo(group: CrowdGroup, target: Target): Guide {
    const field = this.fieldTo(group, target);
    const { freedom } = group.settings;
    const guides = this.guides.get(field) ?? new Map<number, Guide>();
    const guide = guides.get(freedom) ?? new Guide(field, freedom);
    this.guides.set(field, guides.set(freedom, guide));
    return guide;
  }
}
