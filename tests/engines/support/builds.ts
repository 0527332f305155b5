import { outputOf } from './route';
import { C_TOOLS, missingOf, quickJsRoot } from './tools';

const build = (name: string, env?: NodeJS.ProcessEnv) => outputOf('npm', ['run', '--silent', `build:${name}`], env);

/** Builds the library, its single files, the executable and, where its tools are there, the C library. */
export async function buildRoutes(): Promise<void> {
  const buildC = () => (missingOf(C_TOOLS) ? undefined : build('c', { QUICKJS_ROOT: quickJsRoot() }));
  await Promise.all([build('library').then(() => build('executable')), build('single').then(buildC)]);
}
