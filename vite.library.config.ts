import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import { defineConfig, type Plugin } from 'vite';
import { fastDetector } from './scripts/build/fast-detector.ts';
import { NOTICES } from './scripts/build/notices.ts';

const ENTRIES = { index: 'src-main/library/index.ts', node: 'src-main/library/node.ts' };

/** Adds the declarations that the entries lead to, with the endings that Node's way of resolving asks for. */
function declarations(): Plugin {
  return {
    name: 'alibi-declarations',
    generateBundle() {
      const folder = mkdtempSync(join(tmpdir(), 'alibi-types-'));
      try {
        const compiler = ['node_modules/typescript/bin/tsc', '-p', 'src-main/library/tsconfig.types.json'];
        execFileSync(process.execPath, [...compiler, '--outDir', folder], { stdio: 'inherit' });
        const modules = new Set(Object.keys(ENTRIES).map((name) => `library/${name}`));
        for (const module of modules) {
          const source = readFileSync(join(folder, `${module}.d.ts`), 'utf8').replace(
            /(?<=from ['"])[^'"]+(?=['"];)/g,
            (imported) => {
              modules.add(posix.join(posix.dirname(module), imported));
              return `${imported}.js`;
            },
          );
          this.emitFile({ type: 'asset', fileName: `types/${module}.d.ts`, source });
        }
      } finally {
        rmSync(folder, { recursive: true });
      }
    },
  };
}

/** All that `index` needs is bundled, so that a browser can load it as it is. */
export default defineConfig({
  logLevel: 'warn',
  plugins: [fastDetector(), declarations()],
  build: {
    target: 'es2023',
    outDir: 'out/library',
    minify: false,
    license: NOTICES,
    lib: { entry: ENTRIES, formats: ['es'] },
    rolldownOptions: {
      external: [/^node:/],
      output: { entryFileNames: '[name].js', chunkFileNames: 'engine-[hash].js', comments: { jsdoc: false } },
    },
  },
});
