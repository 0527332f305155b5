/** Builds single files that need nothing but the language into `out/single`: the library, and the C library's script. */
import { rmSync, writeFileSync } from 'node:fs';
import { build, type LibraryOptions } from 'vite';
import { BARE_HOST, PLAIN_PACKAGES } from './build/bare-host';
import { libraryDeclarations } from './build/declarations';
import { fastDetector } from './build/fast-detector';
import { NOTICES } from './build/notices';

const OUT = 'out/single';

async function bundle(outDir: string, lib: LibraryOptions): Promise<void> {
  await build({
    configFile: false,
    logLevel: 'warn',
    plugins: [fastDetector()],
    resolve: PLAIN_PACKAGES,
    build: {
      target: 'es2023',
      outDir,
      minify: false,
      license: NOTICES,
      lib,
      rolldownOptions: {
        platform: 'neutral',
        transform: BARE_HOST,
        output: { strict: true, comments: { jsdoc: false, annotation: false } },
      },
    },
  });
}

rmSync(OUT, { recursive: true, force: true });
await bundle(OUT, {
  entry: 'src-main/library/index.ts',
  formats: ['es', 'cjs'],
  fileName: (format) => (format === 'es' ? 'alibi.mjs' : 'alibi.cjs'),
});
await bundle(`${OUT}/c`, {
  entry: 'src-main/embedded/engine.ts',
  formats: ['iife'],
  name: 'alibiEngine',
  fileName: () => 'engine.js',
});
const [declarations] = libraryDeclarations(['index']);
for (const file of ['alibi.d.mts', 'alibi.d.cts']) writeFileSync(`${OUT}/${file}`, declarations);
