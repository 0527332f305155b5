import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import { fastDetector } from './scripts/build/fast-detector.ts';
import { NOTICES } from './scripts/build/notices.ts';

const WORKERS = 'src-main/workers';
const workers = readdirSync(WORKERS)
  .filter((file) => file.endsWith('.worker.ts'))
  .map((file) => [file.replace(/\.ts$/, ''), `${WORKERS}/${file}`]);

export default defineConfig({
  main: {
    plugins: [fastDetector()],
    // Its build for Node declares a `require`, which clashes with the one that is added to a chunk.
    resolve: { alias: [{ find: /^fflate$/, replacement: 'fflate/browser' }] },
    build: {
      externalizeDeps: false,
      license: NOTICES,
      rolldownOptions: {
        input: { index: 'src-main/app/main.ts', ...Object.fromEntries(workers) },
        output: { format: 'es', entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
  preload: {
    build: {
      externalizeDeps: false,
      // A sandboxed preload script cannot be a module.
      rolldownOptions: {
        input: { bridge: 'src-preload/bridge.ts' },
        output: { format: 'cjs', entryFileNames: '[name].cjs' },
      },
    },
  },
  renderer: {
    root: 'src-renderer',
    plugins: [react()],
    worker: { format: 'es' },
    build: {
      outDir: 'out/renderer',
      minify: true,
      license: NOTICES,
      reportCompressedSize: false,
      chunkSizeWarningLimit: 8000,
      rolldownOptions: { input: resolve('src-renderer/index.html') },
    },
  },
});
