/** `qjs quickjs.mjs LIBRARY STEPS` takes away all that `qjs` adds to the language, and then loads a single file. */
// biome-ignore lint/style/useNodejsImportProtocol: This is the module of QuickJS.
import * as os from 'os';
import * as std from 'std';
import { play } from './play.mjs';

const [, libraryFile, stepsFile] = scriptArgs;
for (const name of ['console', 'print', 'performance', 'scriptArgs', '__loadScript']) delete globalThis[name];
const globalNames = () => Reflect.ownKeys(globalThis).map(String).join();
const namesBefore = globalNames();

function requireFile(path) {
  const module = { exports: {} };
  new Function('exports', 'module', std.loadFile(path))(module.exports, module);
  return module.exports;
}

function readBytes(path) {
  const bytes = new Uint8Array(os.stat(path)[0].size);
  const file = std.open(path, 'rb');
  file.read(bytes.buffer, 0, bytes.length);
  file.close();
  return bytes;
}

const library = libraryFile.endsWith('.cjs') ? requireFile(libraryFile) : await import(libraryFile);
await play(library, std.loadFile(stepsFile), { readBytes, now: os.now, print: (line) => std.puts(`${line}\n`) });
if (globalNames() !== namesBefore) throw new Error(`the library changed the globals to ${globalNames()}`);
