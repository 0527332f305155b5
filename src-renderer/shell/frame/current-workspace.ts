import { create } from 'zustand';
import { recall, remember } from '../bridge/preferences';
import { useWorkspace } from '../project/store';
import { type Workspace, type WorkspaceId, workspaceNamed } from './workspaces';

/** The workspace on show. The dock follows it. */
export const useCurrentWorkspace = create<{ workspace: Workspace }>(() => ({ workspace: workspaceNamed('write') }));

const keyOf = (root: string): string => `workspace ${root}`;

/** The workspace in which the next project opens, whatever was remembered for its folder. */
let forNewProject: WorkspaceId | undefined;

export function chooseWorkspace(id: WorkspaceId): void {
  const { root } = useWorkspace.getState();
  if (root !== undefined) remember(keyOf(root), id);
  useCurrentWorkspace.setState({ workspace: workspaceNamed(id) });
}

/** Has the project that `open` opens start in a workspace. */
export async function openingIn(id: WorkspaceId, open: () => Promise<void>): Promise<void> {
  forNewProject = id;
  await open().finally(() => {
    forNewProject = undefined;
  });
}

/** Goes to the workspace in which the open project was left. */
export function recallWorkspace(root: string): void {
  chooseWorkspace(forNewProject ?? workspaceNamed(recall(keyOf(root))).id);
}
