import type { SaveDialog } from '../../src-main/contract/dialogs';
import { pickTextFile } from '../shell/ui/file-dialogs';

const FILTERS = [{ name: 'Saved runs', extensions: ['json'] }];

export function runFileDialog(worldName = 'world'): SaveDialog {
  return { name: `${worldName.replace(/[^\p{L}\p{N}]+/gu, '-').toLowerCase()}.run.json`, filters: FILTERS };
}

export function pickRunFile(): ReturnType<typeof pickTextFile> {
  return pickTextFile(FILTERS);
}
