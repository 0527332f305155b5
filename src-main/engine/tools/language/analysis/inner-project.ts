import type { Place } from '../../../pddl/diagnostic';
import { innerSource } from '../../../project/source/inner-source';
import { namedKind, PROJECT_FILE } from '../../../project/source/source';
import { ProjectAnalysis } from './analysis';
import type { TextPosition } from './results';

/** Lets a service answer in the settings file of a map within a planning project, by the schema of that map's kind. */
export function alsoInMaps<Result extends { place: Place }>(
  service: (analysis: ProjectAnalysis, position: TextPosition) => Result | undefined,
): typeof service {
  return (analysis, position) => {
    const { file } = position;
    const mayBeMap = file !== PROJECT_FILE && /\.json$/i.test(file) && Object.hasOwn(analysis.source.files, file);
    const inner = mayBeMap ? innerSource(analysis.source, file) : undefined;
    if (!inner || !namedKind(inner)) return service(analysis, position);
    const result = service(new ProjectAnalysis(inner), { ...position, file: PROJECT_FILE });
    return result && { ...result, place: { ...result.place, file } };
  };
}
