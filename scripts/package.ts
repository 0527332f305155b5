/** `package.ts [--no-installer] [--out FOLDER]`: packages the built app for this system, as electron-builder.yml says. */
import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { build, type Configuration } from 'electron-builder';
import { name, version } from '../package.json';
import { findElectron, isAssembled } from './electron-runtime';

const { values: options } = parseArgs({
  options: { 'no-installer': { type: 'boolean', default: false }, out: { type: 'string', default: 'dist' } },
});
const output = resolve(options.out);
const electron = findElectron();
const runtime = dirname(electron);

let unpacked = '';
const config: Configuration = {
  extends: './electron-builder.yml',
  directories: { output },
  ...(process.platform === 'linux' && {
    electronDist: runtime,
    electronVersion: readFileSync(join(runtime, 'version'), 'utf8').trim().replace(/^v/, ''),
  }),
  afterPack: ({ appOutDir }) => {
    unpacked = appOutDir;
    rmSync(join(appOutDir, 'resources/default_app.asar'), { force: true });
  },
};
// The tools that make installers are downloaded from the same place as Electron.
if (isAssembled(electron) && !options['no-installer'])
  console.error("The tools for an AppImage are out of reach, like Electron's download, so only the archive is built.");
const products = await build({ config, dir: options['no-installer'] || isAssembled(electron) });

if (process.platform === 'linux') products.push(archive(unpacked));
console.log([unpacked, ...products].join('\n'));

function archive(folder: string): string {
  const top = `${name}-${version}`;
  const path = join(output, `${top}-linux-${process.arch}.tar.gz`);
  const neutral = [`--transform=s,^\\.,${top},`, '--owner=0', '--group=0'];
  execFileSync('tar', ['--create', '--use-compress-program=gzip -1', '--file', path, ...neutral, '-C', folder, '.']);
  return path;
}
