/**
 * Checks the imports of the project in the current folder, and exits with 1 if any of them breaks a rule. Imports of
 * types count like all others. The rules are:
 *
 * - `layer-order`: a layer imports only from itself and from the layers before it in `LAYERS`.
 * - `file-circle`: no file imports itself by way of other files.
 * - `folder-circle`: the subfolders of a folder do not import one another in a ring. The folder's own files count as
 *   one more subfolder, so they may use a subfolder or be used by it, but not both.
 * - `types-only`: the window imports only types from outside `src-renderer`.
 */

import { type Circle, fileCircles, folderCircles } from './circles';
import { type Import, readImports, sourceFiles } from './imports';

const ENGINE_LAYERS = ['base', 'pddl', 'task', 'search', 'project', 'scene', 'regions', 'world', 'tools', 'studio'];
const HOST_LAYERS = ['api', 'contract', 'files', 'library', 'embedded', 'workers', 'cli', 'app'];
const SHELL_LAYERS = ['bridge', 'theme', 'ui', 'project', 'commands', 'frame', 'monaco', 'workspace', 'jobs'];
const WINDOW_LAYERS = [...SHELL_LAYERS.map((name) => `shell/${name}`), 'run', 'panels', 'kinds'];

/** The layers from the lowest to the highest. Every source file lies in one of them. */
const LAYERS = [
  ...ENGINE_LAYERS.map((name) => `src-main/engine/${name}`),
  ...HOST_LAYERS.map((name) => `src-main/${name}`),
  'src-preload',
  ...WINDOW_LAYERS.map((name) => `src-renderer/${name}`),
  // The window's entry point, which may import all the others.
  'src-renderer',
];

/** The window edits settings and poses models with the same code as the engine, so it may load these files. */
const SHARED_WITH_WINDOW = [
  'src-main/engine/project/json-edit.ts',
  'src-main/engine/project/settings/clip-names.ts',
  'src-main/engine/scene/rig-pose.ts',
];

function layerOf(file: string): number {
  return LAYERS.findIndex((layer) => file.startsWith(`${layer}/`));
}

function fault({ from, line, to }: Import, rule: string, reason: string): string {
  return `${from}:${line} ${rule}: imports ${to}, ${reason}`;
}

function importFaults(each: Import): string[] {
  const [from, to] = [layerOf(each.from), layerOf(each.to)];
  if (from < 0) return [];
  if (to < 0 && !each.to.endsWith('.json') && !each.to.startsWith('resources/'))
    return [fault(each, 'layer-order', 'which lies in no layer')];
  if (to > from) return [fault(each, 'layer-order', `but ${LAYERS[from]} lies below ${LAYERS[to]}`)];
  const leavesWindow = each.from.startsWith('src-renderer/') && to >= 0 && !each.to.startsWith('src-renderer/');
  if (leavesWindow && !each.isTypeOnly && !SHARED_WITH_WINDOW.includes(each.to))
    return [fault(each, 'types-only', 'which the window may only do with `import type`')];
  return [];
}

function circleFaults(rule: string, circles: Circle[]): string[] {
  return circles.flatMap(({ members, weakest }) =>
    weakest.map((each) => fault(each, rule, `which closes the circle ${[...members, members[0]].join(' → ')}`)),
  );
}

const files = sourceFiles('.', ['src-main', 'src-preload', 'src-renderer']);
const imports = readImports('.', files);
// An import that breaks the order of the layers is reported as that, and not once more as part of a circle.
const downward = imports.filter(({ from, to }) => layerOf(to) >= 0 && layerOf(to) <= layerOf(from));
const faults = [
  ...files.filter((file) => layerOf(file) < 0).map((file) => `${file}:1 layer-order: this file lies in no layer`),
  ...imports.flatMap(importFaults),
  ...circleFaults('file-circle', fileCircles(downward)),
  ...circleFaults('folder-circle', folderCircles(downward)),
];

for (const line of faults) console.error(line);
console.log(`Checked ${imports.length} imports of ${files.length} files: ${faults.length} break a rule.`);
process.exitCode = faults.length > 0 ? 1 : 0;
