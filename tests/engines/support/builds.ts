import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { outputOf } from './route';
import { C_TOOLS, missingOf, quickJsRoot, ROOT } from './tools';

const build = (name: string, env?: NodeJS.ProcessEnv) => outputOf('npm', ['run', '--silent', `build:${name}`], env);

/** Builds the library, its single files, the executable and, where its tools are there, the C library. */
export async function buildRoutes(): Promise<void> {
  const edited = latestEdit();
  const renew = async (name: string, lastWritten: string) => {
    const built = statSync(lastWritten, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (built <= edited) await build(name);
  };
  // CMake knows by itself what is out of date.
  const buildC = () => (missingOf(C_TOOLS) ? undefined : build('c', { QUICKJS_ROOT: quickJsRoot() }));
  await Promise.all([
    renew('library', join(ROOT, 'out/library/index.d.ts')).then(() => build('executable')),
    renew('single', join(ROOT, 'out/single/alibi.d.cts')).then(buildC),
  ]);
}

/** When the sources of the bundles last changed. Folders count too, since a deleted file shows only in its folder. */
function latestEdit(): number {
  const within = (folder: string) =>
    readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' }).map((file) => join(folder, file));
  const paths = ['package-lock.json', 'vite.library.config.ts', ...['src-main', 'scripts'].flatMap(within)];
  return Math.max(...paths.map((path) => statSync(join(ROOT, path)).mtimeMs));
}
