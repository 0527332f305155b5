import { execFileSync } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { defineConfig, type Plugin, transformWithOxc } from 'vite';
import { fastDetector } from './scripts/build/fast-detector.ts';
import { NOTICES } from './scripts/build/notices.ts';

const OUT = 'out/cli';
const LAUNCHER = 'src-main/cli/launch.cts';
const WARM_UP = 'src-main/cli/warm-up';

/** Adds the launcher, and runs it once so that it saves the bytecode of what planning uses. */
function launcher(): Plugin {
  return {
    name: 'alibi-launcher',
    async generateBundle() {
      const { code } = await transformWithOxc(readFileSync(LAUNCHER, 'utf8'), LAUNCHER);
      this.emitFile({ type: 'asset', fileName: 'alibi.cjs', source: `#!/usr/bin/env node\n${code}` });
    },
    writeBundle() {
      const command = `${OUT}/alibi.cjs`;
      chmodSync(command, 0o755);
      execFileSync(process.execPath, [command, 'plan', `${WARM_UP}/domain.pddl`, `${WARM_UP}/problem.pddl`], {
        env: { ...process.env, NODE_OPTIONS: '', ALIBI_SAVE_BYTECODE: '1' },
      });
    },
  };
}

export default defineConfig({
  logLevel: 'warn',
  ssr: { noExternal: true },
  plugins: [fastDetector(), launcher()],
  build: {
    ssr: true,
    target: 'node20',
    outDir: OUT,
    license: NOTICES,
    rolldownOptions: {
      input: { program: 'src-main/cli/index.ts' },
      output: { format: 'cjs', entryFileNames: '[name].cjs', chunkFileNames: '[name]-[hash].cjs', comments: false },
    },
  },
});
