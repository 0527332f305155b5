import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Plugin } from 'vite';

const SOURCES = dirname(createRequire(import.meta.url).resolve('jschardet'));

/**
 * Bundles jschardet without its last step, which guesses a text's language. That step has no effect on the encoding
 * found, and unpacking its model would double the time that a short command takes.
 */
export function fastDetector(): Plugin {
  return {
    name: 'alibi-fast-detector',
    enforce: 'pre',
    resolveId: {
      filter: { id: /^jschardet$|\/runtime\/decompress\.js$/ },
      // The package's own build for browsers is one file, in which no step can be replaced.
      handler: (id) => join(SOURCES, id === 'jschardet' ? 'index.js' : 'runtime/decompress.browser.js'),
    },
    load: {
      filter: { id: /jschardet[\\/]build[\\/]pipeline[\\/]language\.js$/ },
      handler: () => 'export const fillLanguages = (bytes, results) => results;',
    },
  };
}
