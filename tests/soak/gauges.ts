import type { Studio } from '../e2e/support/studio';

const MEGABYTE = 2 ** 20;

/** Counts the WebGL objects that were made and not deleted, in every context that is neither lost nor collected. */
export async function countGpuObjects({ page }: Studio) {
  await page.evaluate(() => {
    const counts = new WeakMap();
    const contexts = [];
    const { prototype } = WebGL2RenderingContext;
    for (const kind of ['Buffer', 'Texture', 'Framebuffer', 'Renderbuffer', 'Program', 'Shader', 'VertexArray']) {
      for (const [verb, step] of [
        ['create', 1],
        ['delete', -1],
      ]) {
        const original = prototype[verb + kind];
        prototype[verb + kind] = function (...args) {
          if (!counts.has(this)) contexts.push(new WeakRef(this));
          if (step > 0 || args[0]) counts.set(this, (counts.get(this) ?? 0) + step);
          return original.apply(this, args);
        };
      }
    }
    window.gpuObjects = () =>
      contexts
        .map((each) => each.deref())
        .filter((context) => context && !context.isContextLost())
        .reduce((sum, context) => sum + counts.get(context), 0);
  });
}

/** After collecting garbage. Sizes are in megabytes; the main process holds the workers. */
export async function readGauges({ app, page }: Studio): Promise<Record<string, number>> {
  const session = await page.context().newCDPSession(page);
  await session.send('HeapProfiler.collectGarbage');
  const { usedSize } = await session.send('Runtime.getHeapUsage');
  const { nodes, jsEventListeners } = await session.send('Memory.getDOMCounters');
  await session.detach();
  const main = await app.evaluate(({ app }) => {
    process.getBuiltinModule('node:v8').setFlagsFromString('--expose-gc');
    process.getBuiltinModule('node:vm').runInNewContext('gc')();
    const processes = app.getAppMetrics().map(({ type, memory }) => [type, memory.workingSetSize * 1024]);
    return { heap: process.memoryUsage().heapUsed, ...Object.fromEntries(processes) };
  });
  const megabytes = (bytes: number) => Math.round((10 * bytes) / MEGABYTE) / 10;
  return {
    'main heap': megabytes(main.heap),
    'main process': megabytes(main.Browser),
    'renderer heap': megabytes(usedSize),
    'renderer process': megabytes(main.Tab),
    'GPU process': megabytes(main.GPU),
    'GPU objects': await page.evaluate(() => window.gpuObjects()),
    'DOM nodes': nodes,
    listeners: jsEventListeners,
  };
}
