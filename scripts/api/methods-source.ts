import { z } from 'zod';
import { methodsOf, type PublicCall } from '../../src-main/api/game';
import { signatureOf, wrapped } from './signature';

const COMMENT_COLUMNS = 114;

/** The types that the table's signatures name, by their module. */
const TYPES = {
  '../api/agent-types': 'AgentStatus, Positions',
  '../api/control-types': 'GivenGoal, PendingAction, Report, Watch',
  '../api/map-types': 'MapStatus, Path, Promotion',
  '../api/types':
    'Answer, Deed, Facts, FailedGoal, Forgotten, Observer, ProjectFiles, Reading, Site, Span, Task, Traveller',
  '../api/witness-types': 'Sighting, Witness',
  '../engine/regions/events': 'Action, Turn, WorldEvent',
  '../engine/regions/map/views': 'Bounds, FrameRequest, Layout, Order, Scenery, SpatialFrame, Story',
  '../engine/regions/observer': 'Point',
  '../engine/world/detail/choice': 'Choice',
};

/** The text of the library's two interfaces, with a comment on each method. */
export function methodsSource(): string {
  return `// \`npm run generate\` writes this file from the table of calls in src-main/api.

${Object.entries(TYPES)
  .map(([module, names]) => `import type { ${names} } from '${module}';`)
  .join('\n')}

/** A running planning world. Its methods throw an \`AlibiError\`; after \`argument\` or \`refused\` the run is as it was. */
export interface World {
  /** What a saved run could not carry over to the project as it now is, in sentences. It is empty for a new run. */
  readonly notes: string[];
${membersOf('planning')}
}

/** A running crowd, traffic or units world. Its methods throw an \`AlibiError\`, as those of a \`World\` do. */
export interface SpatialWorld {
${membersOf('map')}
}
`;
}

function membersOf(kind: 'planning' | 'map'): string {
  return Array.from(methodsOf(kind), ([name, entry]) => {
    const method = kind === 'map' ? { ...entry.method, ...entry.method.onMap } : entry.method;
    return `${commentOf({ ...entry, method })}\n  ${signatureOf(name, method)};`;
  }).join('\n');
}

function commentOf({ summary, shape, method }: PublicCall): string {
  const names = Object.keys(method.arguments ?? {}).map((argument) => argument.replace(/[?|].*/, ''));
  const holder = names.find((name) => !(name in shape));
  const params = Object.entries(shape).flatMap(([name, schema]) => {
    const argument = names.includes(name) ? name : holder && `${holder}.${name}`;
    const description = z.globalRegistry.get(schema)?.description;
    return argument && description ? `@param ${argument} ${description}` : [];
  });
  const lines = [summary, ...params].flatMap((text) => wrapped(text, COMMENT_COLUMNS));
  return ['  /**', ...lines.map((line) => `   * ${line}`), '   */'].join('\n');
}
