/** The runner for the library, in any JavaScript engine. `../support/route.ts` says what a runner does. */

const ERROR_CODES = { argument: -32602, project: 1, refused: 2, limit: 3 };

/** `host` has `readBytes(path)`, `now()` and `print(line)`. */
export async function play(library, stepsText, host) {
  const savedRuns = new Map();
  let world;

  async function open({ path, savedFile, ...options }) {
    const files = await library.gatherProject((file) => host.readBytes(`${path}/${file}`));
    const [, kind] = /"kind": "(\w+)"/.exec(String.fromCharCode(...files['alibi.json'].subarray(0, 200)));
    const openKind = kind === 'planning' ? library.openWorld : library.openSpatialWorld;
    world = openKind(files, { ...options, saved: savedRuns.get(savedFile) });
    return { kind, time: world.time, notes: world.notes };
  }

  function frames({ count, seconds, x, y, range }) {
    const began = host.now();
    let events = 0;
    for (let frame = 0; frame < count; frame++) {
      world.observe({ at: [x + frame / 32, y], range });
      events += world.advance(seconds).length;
      world.positions();
    }
    return { milliseconds: host.now() - began, events };
  }

  function call({ method, params, arguments: given }) {
    if (method === 'open') return open(params);
    if (method === 'frames') return frames(params);
    if (method === 'save' && params.file) return void savedRuns.set(params.file, world.save());
    return given ? world[method](...given) : world[method];
  }

  const withPlainArrays = (_, value) => (ArrayBuffer.isView(value) ? Array.from(value) : value);
  for (const line of stepsText.trim().split('\n')) {
    try {
      host.print(JSON.stringify({ result: (await call(JSON.parse(line))) ?? null }, withPlainArrays));
    } catch (error) {
      if (!(error instanceof library.AlibiError)) throw error;
      host.print(JSON.stringify({ error: { code: ERROR_CODES[error.code], message: error.message } }));
    }
  }
}
