/*
 * The `alibi` command. It runs the program's chunks from the bytecode that the build saved beside them, since
 * compiling takes longer than planning a small task. Another version of Node refuses that, and compiles as usual.
 */

const { existsSync, readFileSync, writeFileSync }: typeof import('node:fs') = require('node:fs');
const { join }: typeof import('node:path') = require('node:path');
const { Script }: typeof import('node:vm') = require('node:vm');

const chunks = new Map<string, { exports: unknown }>();
const scriptsByCachePath = new Map<string, import('node:vm').Script>();

function runChunk(path: string, chunk: { exports: unknown }): void {
  const cachePath = `${path}.cache`;
  const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(path, 'utf8')}\n})`;
  const cachedData = existsSync(cachePath) ? readFileSync(cachePath) : undefined;
  const script = new Script(source, { filename: path, cachedData });
  scriptsByCachePath.set(cachePath, script);
  script.runInThisContext()(chunk.exports, load, chunk, path, __dirname);
}

function load(name: string): unknown {
  // Commander asks for this but never uses it here, and loading it takes several milliseconds.
  if (name === 'node:child_process') return new Proxy({}, { get: (_, key) => require(name)[key] });
  if (!name.startsWith('./')) return require(name);
  let chunk = chunks.get(name);
  if (!chunk) {
    chunk = { exports: {} };
    chunks.set(name, chunk);
    runChunk(join(__dirname, name), chunk);
  }
  return chunk.exports;
}

function saveBytecode(): void {
  for (const [cachePath, script] of scriptsByCachePath) writeFileSync(cachePath, script.createCachedData());
}

if (process.env.ALIBI_SAVE_BYTECODE) process.on('exit', saveBytecode);
load('./program.cjs');
