import { TypeHierarchy } from '../../../pddl/type-hierarchy';
import { whereaboutsOf } from '../../../project/whereabouts';
import { MAX_PLACES } from '../../../regions/crowd/model/schema';
import type { ProjectAnalysis } from '../analysis/analysis';
import type { EditRefusal } from '../analysis/results';

/** Each place starts as a square with a side of so many cells, and so many lie between two. */
const [SIDE, GAP] = [6, 8];

export interface CrowdMapRequest {
  /** The index among the project's `sites`. A project that lists none has only the site 0. */
  site: number;
  /** The paths that the project's folder already has. */
  taken: string[];
}

export interface CrowdMapToAdd {
  folder: string;
  files: { file: string; text: string }[];
  /** The setting that names the map. */
  setting: { path: (string | number)[]; value: unknown };
}

/** A first crowd map for a site: open ground within a wall, with a square for each of the site's places. */
export function addCrowdMap(
  { loaded }: ProjectAnalysis,
  { site, taken }: CrowdMapRequest,
): CrowdMapToAdd | EditRefusal {
  const definition = loaded.project?.geography.sites[site];
  if (!loaded.project || !definition) return { refusal: "Mend the project's errors first; Problems lists them." };
  const { project, name } = definition;
  const { domain, problem } = project.levels[project.levels.length - 1];
  const types = whereaboutsOf(project).places.flatMap(({ placeTypes }) => placeTypes);
  const names = new TypeHierarchy(domain).namesOfType([...domain.constants, ...problem.objects], types);
  if (names.length === 0)
    return { refusal: 'No predicate of the finest level says where the agents are, so they cannot walk on a map.' };
  if (names.length > MAX_PLACES)
    return { refusal: `${name} has ${names.length} places, and a crowd map has room for ${MAX_PLACES}.` };

  const across = Math.ceil(Math.sqrt(names.length * 1.5));
  const [columns, rows] = [across, Math.ceil(names.length / across)].map((count) => count * (SIDE + GAP) + GAP);
  const lines = Array.from({ length: rows }, (_, row) =>
    row % (rows - 1) === 0 ? '#'.repeat(columns) : `#${'.'.repeat(columns - 2)}#`,
  );
  const places = names.map((place, index) => {
    const [left, top] = [index % across, Math.floor(index / across)].map((count) => GAP + count * (SIDE + GAP));
    return `    { "name": ${JSON.stringify(place)}, "at": [[${left}, ${top}, ${left + SIDE - 1}, ${top + SIDE - 1}]] }`;
  });
  const hasSites = loaded.project.settings.sites !== undefined;
  const stem =
    (hasSites &&
      name
        .toLowerCase()
        .match(/[\p{L}\p{N}]+/gu)
        ?.join('-')) ||
    'streets';
  const used = new Set(taken.map((path) => path.split('/')[0].toLowerCase()));
  let folder = stem;
  for (let number = 2; used.has(folder); number++) folder = `${stem}-${number}`;
  const head = ['"format": 1', '"kind": "crowd"', `"name": ${JSON.stringify(`Map of ${name}`)}`, '"map": "map.txt"'];
  const settings = `{\n  ${head.join(',\n  ')},\n  "places": [\n${places.join(',\n')}\n  ]\n}\n`;
  return {
    folder,
    files: [
      { file: `${folder}/map.txt`, text: `${lines.join('\n')}\n` },
      { file: `${folder}/alibi.json`, text: settings },
    ],
    setting: { path: hasSites ? ['sites', site, 'crowd'] : ['crowd'], value: { map: `${folder}/alibi.json` } },
  };
}
