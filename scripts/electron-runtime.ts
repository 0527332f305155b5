import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import electronPackage from 'electron/package.json' with { type: 'json' };

const SCRIPTS = dirname(fileURLToPath(import.meta.url));
const ELECTRON_PACKAGE = dirname(createRequire(import.meta.url).resolve('electron'));
const ASSEMBLED = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'offline-electron', '41.1.0');
const LIBRARIES = ['libgtk-3-0', 'libnss3', 'libasound2', 'libgbm1', 'fonts-dejavu-core'];
/** A network that drops requests must not hold up every start once there is a runtime to fall back on. */
const DOWNLOAD_TIMEOUT_MS = existsSync(ASSEMBLED) ? 30_000 : 600_000;

const isLinux = process.platform === 'linux';

/** The path of Electron's executable: the normal download, or on Linux, failing that, an assembled runtime. */
export function findElectron(): string {
  const downloaded = downloadedElectron() ?? download();
  if (downloaded) {
    if (isLinux && lacksLibraries(downloaded)) requirePackages(LIBRARIES);
    return downloaded;
  }
  if (!isLinux || process.arch !== 'x64')
    fail(
      `Check the connection. Electron's installer asks for Node ${electronPackage.engines.node}, and this is ${process.version}.`,
    );
  const assembled = join(ASSEMBLED, 'electron');
  console.error(`Electron's own download is unreachable; using a runtime assembled from packages, in ${ASSEMBLED}.`);
  requirePackages([...LIBRARIES, 'libxnvctrl0']);
  if (!existsSync(assembled)) runScript('assemble-electron.sh', [ASSEMBLED]);
  return assembled;
}

export function isAssembled(electron: string): boolean {
  return dirname(electron) === ASSEMBLED;
}

/** The switches that Electron needs on this machine. */
export function electronSwitches(): string[] {
  const hasGpu = !isLinux || ['/dev/dri', '/dev/nvidia0', '/dev/dxg'].some((device) => existsSync(device));
  return [
    // Chromium's process sandbox refuses to start as root.
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    ...(hasGpu ? [] : ['--use-angle=swiftshader', '--enable-unsafe-webgpu']),
  ];
}

/** The command, under a virtual display where there is no real one. */
export function withDisplay(command: string[]): string[] {
  if (!isLinux || process.env.DISPLAY || process.env.WAYLAND_DISPLAY) return command;
  console.error('There is no display, so the window opens on a virtual one (Xvfb).');
  if (spawnSync('sh', ['-c', 'command -v xvfb-run && command -v xauth']).status !== 0)
    requirePackages(['xvfb', 'xauth']);
  return ['xvfb-run', '--auto-servernum', '--server-args=-screen 0 1920x1200x24', ...command];
}

function downloadedElectron(): string | undefined {
  const pathFile = join(ELECTRON_PACKAGE, 'path.txt');
  if (!existsSync(pathFile)) return undefined;
  const executable = join(ELECTRON_PACKAGE, 'dist', readFileSync(pathFile, 'utf8'));
  return existsSync(executable) ? executable : undefined;
}

function download(): string | undefined {
  console.error('Downloading Electron.');
  const { stderr } = spawnSync(process.execPath, [join(ELECTRON_PACKAGE, 'install.js')], {
    encoding: 'utf8',
    timeout: DOWNLOAD_TIMEOUT_MS,
  });
  const downloaded = downloadedElectron();
  if (!downloaded) console.error(`The download failed: ${/^\w*Error.*/m.exec(stderr)?.[0] ?? 'no answer came'}`);
  return downloaded;
}

function lacksLibraries(executable: string): boolean {
  return spawnSync('ldd', [executable], { encoding: 'utf8' }).stdout?.includes('not found') ?? false;
}

function requirePackages(packages: string[]): void {
  runScript('system-packages.sh', packages);
}

function runScript(name: string, args: string[]): void {
  if (spawnSync('bash', [join(SCRIPTS, name), ...args], { stdio: 'inherit' }).status !== 0)
    fail('Electron is not ready.');
}

export function fail(message: string): never {
  console.error(message);
  process.exit(1);
}
