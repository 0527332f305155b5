import { documentState } from '../../shell/project/store';
import { ask } from '../../shell/ui/dialog';
import { revertDocument, saveDocument } from '../../shell/workspace/disk';
import { removeTab, useTabs } from '../../shell/workspace/tabs';

/** Closes a tab. If it is the last tab of a file with unsaved text, the user is asked first. */
export async function closeTab(file: string, group: number): Promise<void> {
  const isLast = useTabs.getState().groups.filter(({ files }) => files.includes(file)).length === 1;
  if (isLast && documentState(file)?.dirty) {
    const answer = await ask(`Save ${file}?`, 'It has changes that are not on disk.', ['Save', "Don't Save"]);
    if (!answer || (answer === 'Save' && !(await saveDocument(file)))) return;
    if (answer !== 'Save') revertDocument(file);
  }
  removeTab(file, group);
}
