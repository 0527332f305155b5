import { nearestName } from '../../engine/base/nearest-name';
import { proposeAvoidCells } from '../../engine/regions/crowd/maps/avoid';
import { AVOID, cellText, columnAndRow } from '../../engine/regions/crowd/maps/grid';
import { mapContent, writeMap } from '../../engine/regions/crowd/maps/map-file';
import { cellsInUse } from '../../engine/regions/crowd/model/cells-in-use';
import type { CrowdGroup } from '../../engine/regions/crowd/model/model';
import { MODE_NAMES } from '../../engine/regions/crowd/model/schema';
import { groupPddl } from '../../engine/regions/crowd/planning/group-pddl';
import { PlanCache } from '../../engine/regions/crowd/planning/plan-cache';
import { CrowdScenario } from '../../engine/regions/crowd/scenario';
import { MapDefinition } from '../../engine/regions/map/map-definition';
import { confinedPath } from '../../files/confine';
import { saveExport } from '../../files/export-folder';
import { fileOfOption, ownFiles } from '../../files/outputs';
import { locate } from '../../files/project-folder';
import { readTextFile } from '../../files/read';
import { saveFile } from '../../files/save';
import { encodeText } from '../../files/text-format';
import { checkProjectOutputs } from '../input/output-files';
import { openDefinition } from '../input/world-input';
import { EXIT } from '../process/exit-status';
import { CommandFailure, type OutputOptions, printNote, printResult } from '../process/output';
import { timedJob } from '../process/timed-job';

export interface RoutesOptions extends OutputOptions {
  group?: string;
  timeLimit?: number;
}

export interface AvoidOptions extends OutputOptions {
  write?: boolean;
  out?: string;
}

export function routes(path: string, options: RoutesOptions): void {
  const { scenario } = openCrowd(path);
  const { grid, groups } = scenario.model;
  const shown = options.group === undefined ? groups : [chosenGroup(scenario, options.group)];
  const all = new PlanCache(scenario.model).prepare(timedJob(options.timeLimit));
  const lines: string[] = [];
  const results = shown.map(({ index, settings }) => {
    const { mode, legs, notices } = all[index];
    for (const { severity, text } of notices) printNote(`alibi: ${severity}: ${text}`);
    if (mode !== settings.mode) process.exitCode = EXIT.no;
    lines.push(`${settings.name}: ${MODE_NAMES[mode]}`);
    for (const { target, waypoints } of legs) {
      lines.push(`  to ${target.name}: ${waypoints.map((cell) => cellText(grid, cell)).join(' ')}`);
    }
    const listed = legs.map(({ target, cells, waypoints }) => ({
      to: target.name,
      moves: cells.length - 1,
      waypoints: waypoints.map((cell) => columnAndRow(grid, cell)),
    }));
    return { name: settings.name, asked: settings.mode, mode, legs: listed, notices };
  });
  printResult(options, { groups: results }, () => lines.join('\n'));
}

export async function exportGroup(path: string, options: RoutesOptions & { out: string }): Promise<void> {
  const { scenario, source } = openCrowd(path);
  const { index, settings } = chosenGroup(scenario, options.group);
  const { domain, problem } = groupPddl(scenario, index);
  const texts = { 'domain.pddl': domain, 'problem.pddl': problem };
  const files = await saveExport(options.out, texts, ownFiles({ root: locate(path).root, source }));
  printResult(options, { group: settings.name, files }, () => files.join('\n'));
}

export async function avoid(path: string, options: AvoidOptions): Promise<void> {
  checkProjectOutputs(path, [fileOfOption('--out', options.out, 'source')]);
  const { scenario, source } = openCrowd(path);
  const { grid, settings } = scenario.model;
  const proposed = proposeAvoidCells(grid, cellsInUse(settings, grid));
  const changed = { ...grid, cells: grid.cells.slice() };
  for (const cell of proposed) changed.cells[cell] = AVOID;
  const file = options.write ? confinedPath(locate(path).root, settings.map) : options.out;
  if (file !== undefined) {
    const content = writeMap(file, changed, options.write ? mapContent(source, settings.map) : undefined);
    const keepsEncoding = options.write && typeof content === 'string';
    await saveFile(file, keepsEncoding ? encodeText(content, readTextFile(file)) : content);
  }
  const cells = proposed.map((cell) => columnAndRow(grid, cell));
  printResult(options, { cells, file }, () =>
    file === undefined ? `${writeMap('', changed)}` : `${file}: ${cells.length} more cells to avoid`,
  );
}

function openCrowd(path: string) {
  const { source, definition } = openDefinition(path);
  const scenario = definition instanceof MapDefinition && definition.scenario;
  if (!(scenario instanceof CrowdScenario)) throw new CommandFailure(`${path} is not a crowd`);
  return { source, scenario };
}

/** Without a name, the only group that plans. */
function chosenGroup({ model: { groups } }: CrowdScenario, name: string | undefined): CrowdGroup {
  const found = groups.filter(({ settings }) =>
    name === undefined ? settings.mode === 'planning' : settings.name === name,
  );
  if (found.length === 1) return found[0];
  const names = groups.map(({ settings }) => settings.name);
  if (names.length === 0) throw new CommandFailure('this crowd has no groups');
  const nearest = name && nearestName(name, names);
  const hint = nearest ? `the nearest is "${nearest}"` : `there are ${names.map((each) => `"${each}"`).join(', ')}`;
  throw new CommandFailure(
    `${name === undefined ? 'name a group with --group' : `there is no group "${name}"`}; ${hint}`,
  );
}
