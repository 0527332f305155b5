import { defineConfig, type Plugin } from 'vite';
import { libraryDeclarations } from './scripts/build/declarations.ts';
import { fastDetector } from './scripts/build/fast-detector.ts';
import { NOTICES } from './scripts/build/notices.ts';

const ENTRIES = { index: 'src-main/library/index.ts', node: 'src-main/library/node.ts' };

function declarations(): Plugin {
  return {
    name: 'alibi-declarations',
    generateBundle() {
      const names = Object.keys(ENTRIES);
      for (const [index, source] of libraryDeclarations(names).entries())
        this.emitFile({ type: 'asset', fileName: `${names[index]}.d.ts`, source });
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
