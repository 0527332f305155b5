/** Builds `out/executable/alibi`: a copy of the Node that runs this script, with `alibi serve` inside it. */
import { execFileSync } from 'node:child_process';
import {
  appendFileSync,
  chmodSync,
  copyFileSync,
  existsSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from 'vite';
import { fastDetector } from './build/fast-detector';
import { NOTICES } from './build/notices';

const OUT = 'out/executable';
const EXECUTABLE = join(OUT, process.platform === 'win32' ? 'alibi.exe' : 'alibi');
const [PROGRAM, CONFIG, BLOB] = ['program.cjs', 'sea.json', 'sea.blob'].map((name) => join(OUT, name));
/** Node looks for its program under this name, once this marker in it has been switched on. */
const [RESOURCE, FUSE] = ['NODE_SEA_BLOB', 'NODE_SEA_FUSE_fce680ab2cc467b6e072b8b5df1996b2'];
const NODE = realpathSync(process.execPath);
const isMac = process.platform === 'darwin';

function run(command: string, ...args: string[]): void {
  execFileSync(command, args, { stdio: 'pipe' });
}

/** Node's licence also holds those of V8 and all else that is in it. */
function nodeLicence(): string {
  const places = ['LICENSE', '../LICENSE', '../share/doc/nodejs/LICENSE', '../share/doc/node/LICENSE'];
  const file = process.env.NODE_LICENSE ?? places.map((place) => join(dirname(NODE), place)).find(existsSync);
  if (file) return readFileSync(file, 'utf8');
  throw new Error(`No LICENSE lies near ${NODE}, and the executable must come with it. Set NODE_LICENSE to that file.`);
}

if (Reflect.get(process.config.variables, 'node_shared'))
  throw new Error(`${NODE} is only a launcher for a shared library. Build with a Node from the Node.js project.`);

await build({
  configFile: false,
  logLevel: 'warn',
  ssr: { noExternal: true },
  plugins: [fastDetector()],
  build: {
    ssr: true,
    target: 'node20',
    outDir: OUT,
    license: NOTICES,
    rolldownOptions: {
      input: { program: 'src-main/cli/executable.ts' },
      output: { format: 'cjs', entryFileNames: '[name].cjs', codeSplitting: false, comments: false },
    },
  },
});
appendFileSync(join(OUT, NOTICES.fileName), `\n## Node.js - ${process.versions.node}\n\n${nodeLicence()}`);

const config = { main: PROGRAM, output: BLOB, useCodeCache: true, disableExperimentalSEAWarning: true };
writeFileSync(CONFIG, JSON.stringify(config));
run(NODE, '--experimental-sea-config', CONFIG);
copyFileSync(NODE, EXECUTABLE);
chmodSync(EXECUTABLE, 0o755);
if (isMac) run('codesign', '--remove-signature', EXECUTABLE);
const segment = isMac ? ['--macho-segment-name', 'NODE_SEA'] : [];
run(NODE, 'node_modules/postject/dist/cli.js', EXECUTABLE, RESOURCE, BLOB, '--sentinel-fuse', FUSE, ...segment);
if (isMac) run('codesign', '--sign', '-', EXECUTABLE);
for (const file of [PROGRAM, CONFIG, BLOB]) rmSync(file);
