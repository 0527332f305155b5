import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { loadProject } from '../../../src-main/engine/project/loading/load';
import { bindingsOf } from '../../../src-main/engine/tools/bindings/bindings';
import { readProjectSource } from '../../../src-main/files/project-folder';
import { outputOf, type Route } from '../support/route';
import { C_FOLDER, C_TOOLS, dotnetEnvironment, EXECUTABLE, pathOf, ROOT } from '../support/tools';

const OUT = join(ROOT, 'out/csharp');
const SOURCE = join(ROOT, 'tests/engines/runners/csharp');

let building: Promise<void> | undefined;

/** Builds the package, and the runner with the bindings of two projects. A warning fails the build. */
async function build(): Promise<void> {
  mkdirSync(join(OUT, 'bindings'), { recursive: true });
  for (const path of ['resources/examples/dry-gulch', 'tests/fixtures/odd-names']) {
    const { project } = loadProject(readProjectSource(join(ROOT, path)).source);
    if (!project) throw new Error(`${path} has errors`);
    writeFileSync(join(OUT, `bindings/${basename(path)}.cs`), bindingsOf(project, 'csharp'));
  }
  const settings = ['NuGetAudit=false', 'RunAnalyzers=false', `RestoreConfigFile=${join(SOURCE, 'nuget.config')}`];
  const options = ['-c', 'Release', '--artifacts-path', OUT, '--disable-build-servers', '-m:1', '-warnaserror'];
  await outputOf(
    pathOf('dotnet'),
    ['build', SOURCE, ...options, ...settings.map((each) => `-p:${each}`)],
    // The compiler runs too briefly to gain from optimising itself.
    { ...dotnetEnvironment(), DOTNET_TieredPGO: '0', DOTNET_gcServer: '0', DOTNET_TC_CallCountThreshold: 'FFFF' },
  );
}

/** Runs tests/engines/runners/csharp. It finds the C library only if its second argument is `library`. */
export async function runCsharp(...args: string[]): Promise<string> {
  building ??= build();
  await building;
  const libraries = args[1] === 'library' ? { LD_LIBRARY_PATH: C_FOLDER } : {};
  return outputOf(pathOf('dotnet'), [join(OUT, 'bin/Runner/release/Runner.dll'), ...args], {
    ...dotnetEnvironment(),
    ...libraries,
  });
}

export const ROUTES: Route[] = [
  { name: 'C# with the executable', needs: ['dotnet'], play: (steps) => runCsharp('steps', EXECUTABLE, steps) },
  {
    name: 'C# with the C library',
    needs: ['dotnet', ...C_TOOLS],
    playsOnlyStart: true,
    play: (steps) => runCsharp('steps', 'library', steps),
  },
];
