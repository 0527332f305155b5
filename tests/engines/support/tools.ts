/** Finds the programs that the routes need, and names what the builds make. */
import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';

export const ROOT = resolve(import.meta.dirname, '../../..');
export const EXECUTABLE = join(ROOT, 'out/executable/alibi');
/** It holds `libalibi.so`. */
export const C_FOLDER = join(ROOT, 'out/c');

/** Where `scripts/engine-tools.sh` puts what it takes from conda-forge. */
const PREFIX =
  process.env.ALIBI_ENGINE_TOOLS ||
  join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'alibi-studio/engine-tools');

const SOURCES = {
  qjs: "conda-forge's quickjs",
  dotnet: "conda-forge's dotnet-sdk=8",
  'godot3-server': "Debian's godot3-server",
  cmake: "Debian's cmake",
  cc: "Debian's build-essential",
};

export type Tool = keyof typeof SOURCES;

/** What building the C library takes. */
export const C_TOOLS: Tool[] = ['qjs', 'cmake', 'cc'];

function find(tool: Tool): string | undefined {
  const folders = [join(PREFIX, 'bin'), join(PREFIX, 'lib/dotnet'), ...(process.env.PATH ?? '').split(delimiter)];
  return folders.map((folder) => join(folder, tool)).find(existsSync);
}

/** Says which of these programs are missing and how to get them, if any are. */
export function missingOf(tools: Tool[]): string | undefined {
  const missing = tools.filter((tool) => !find(tool)).map((tool) => `${tool} (${SOURCES[tool]})`);
  return missing.length > 0 ? `it needs ${missing.join(', ')}; scripts/engine-tools.sh installs all` : undefined;
}

export function pathOf(tool: Tool): string {
  const path = find(tool);
  if (!path) throw new Error(missingOf([tool]));
  return path;
}

/** The folder that QuickJS is installed in. */
export function quickJsRoot(): string {
  return dirname(dirname(pathOf('qjs')));
}

/** With these, .NET runs from where it lies, and calls nobody. */
export function dotnetEnvironment(): NodeJS.ProcessEnv {
  return {
    DOTNET_ROOT: dirname(realpathSync(pathOf('dotnet'))),
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1',
    DOTNET_CLI_TELEMETRY_OPTOUT: '1',
    DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE: '1',
    DOTNET_NOLOGO: '1',
  };
}
