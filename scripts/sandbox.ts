/**
 * On Linux, Chromium's sandbox needs either user namespaces or a helper that belongs to root. Ubuntu forbids the first
 * since 24.04, and a download cannot bring the second.
 */
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';

const SET_USER_ID = 0o4000;

/** Says what the user must do before this Electron can start with its sandbox, if anything. */
export function sandboxAdvice(electron: string): string | undefined {
  const helper = join(dirname(electron), 'chrome-sandbox');
  const stats = statSync(helper, { throwIfNoEntry: false });
  if (stats?.uid === 0 && stats.mode & SET_USER_ID) return undefined;
  // Without `unshare` nothing is known, and Electron is left to try.
  if (!spawnSync('unshare', ['--user', '--map-root-user', 'true']).status) return undefined;
  // An AppArmor profile may allow namespaces to this one program.
  if (spawnSync('grep', ['-rqsF', electron, '/etc/apparmor.d']).status === 0) return undefined;
  const quoted = `'${helper.replaceAll("'", String.raw`'\''`)}'`;
  const remedy = stats
    ? `Give the sandbox its helper, and start again:\n\n  sudo chown root ${quoted} && sudo chmod 4755 ${quoted}`
    : `Allow them to ${electron}, as with an AppArmor profile that has the rule "userns", and start again.`;
  return `This system forbids the user namespaces that Chromium's sandbox needs. ${remedy}\n`;
}
