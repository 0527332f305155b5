import { nearestName } from '../../../base/nearest-name';
import { Refusal } from '../../../base/refusal';
import type { Project } from '../../../project/project';
import { vocabularyOf } from '../../../project/vocabulary';

/** Throws a `Refusal` with `fault` and the nearest name, unless some level has an object of this name. */
export function requireObject({ levels }: Project, name: string, fault: () => string): void {
  if (levels.some((level) => vocabularyOf(level).hasObject(name))) return;
  const objects = levels.flatMap(({ domain, problem }) => [...domain.constants, ...problem.objects]);
  const nearest = nearestName(name, new Set(objects.map((object) => object.name)));
  throw new Refusal(`${fault()}${nearest ? `; did you mean "${nearest}"?` : ''}`);
}
