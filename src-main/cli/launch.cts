/*
 * The `alibi` command. It runs the bundled program from the bytecode that the build saved beside it, since
 * compiling takes longer than planning a small task. Another version of Node refuses that, and compiles as usual.
 */

const { readFileSync, writeFileSync }: typeof import('node:fs') = require('node:fs');
const { join }: typeof import('node:path') = require('node:path');
const { Script }: typeof import('node:vm') = require('node:vm');

const programPath = join(__dirname, 'program.cjs');
const cachePath = join(__dirname, 'program.cache');

function readCache(): Buffer | undefined {
  try {
    return readFileSync(cachePath);
  } catch {
    return undefined;
  }
}

/** Commander asks for `child_process` but never uses it here, and loading it takes several milliseconds. */
function requireLazily(name: string): unknown {
  return name === 'node:child_process' ? new Proxy({}, { get: (_, key) => require(name)[key] }) : require(name);
}

const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(programPath, 'utf8')}\n})`;
const script = new Script(source, { filename: programPath, cachedData: readCache() });
if (process.env.ALIBI_SAVE_BYTECODE) process.on('exit', () => writeFileSync(cachePath, script.createCachedData()));
script.runInThisContext()(exports, requireLazily, module, programPath, __dirname);
