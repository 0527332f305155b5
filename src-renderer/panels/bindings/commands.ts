import type { BindingsLanguage } from '../../../src-main/engine/tools/bindings/bindings';
import { call } from '../../shell/bridge/call';
import type { Command } from '../../shell/commands/registry';
import { PLANNING } from '../../shell/project/kinds';
import { useWorkspace } from '../../shell/project/store';
import { exportData } from '../../shell/ui/file-dialogs';

function exportCommand(language: BindingsLanguage, title: string, name: string, extension: string): Command {
  return {
    id: `export.${language}Bindings`,
    title: `Export ${title} Bindings…`,
    menu: 'File',
    group: 'f-bindings',
    kinds: PLANNING,
    enabled: () => Boolean(useWorkspace.getState().source),
    async run() {
      const { source } = useWorkspace.getState();
      if (!source) return;
      const text = await call('bindings.text', { source, language }, { label: 'Writing bindings' });
      await exportData({ name: `${name}.${extension}`, filters: [{ name: title, extensions: [extension] }] }, text);
    },
  };
}

export default [
  exportCommand('csharp', 'C#', 'Bindings', 'cs'),
  exportCommand('typescript', 'TypeScript', 'bindings', 'ts'),
] satisfies Command[];
