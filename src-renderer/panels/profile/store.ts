import { create } from 'zustand';
import type { Progress } from '../../../src-main/engine/base/job';
import type { ProjectSource } from '../../../src-main/engine/project/source/source';
import type { Profile, ProfileRequest } from '../../../src-main/engine/tools/profile/profile';
import { call, isStopped } from '../../shell/bridge/call';
import { showPanel } from '../../shell/frame/layout';
import { useWorkspace } from '../../shell/project/store';
import { errorText } from '../../shell/ui/toast';

interface ProfileState extends ProfileRequest {
  running?: { stop: AbortController; progress?: Progress };
  /** The latest profile, with the project as it was then. */
  result?: { profile: Profile; source: ProjectSource };
  fault?: string;
}

export const useProfile = create<ProfileState>(() => ({}));

export async function profileWorld(): Promise<void> {
  const { source } = useWorkspace.getState();
  const { seconds, watch, running } = useProfile.getState();
  if (!source || running) return;
  const stop = new AbortController();
  const update = (state: ProfileState): void => {
    if (useProfile.getState().running?.stop === stop) useProfile.setState(state);
  };
  showPanel('profile');
  useProfile.setState({ running: { stop }, fault: undefined });
  try {
    const onProgress = (progress: Progress): void => {
      const profile = progress.interim as Profile | undefined;
      update({ running: { stop, progress }, ...(profile && { result: { profile, source } }) });
    };
    const profile = await call(
      'profile.run',
      { source, seconds, watch },
      { stop: stop.signal, onProgress, label: 'Profiling' },
    );
    update({ result: { profile, source } });
  } catch (error) {
    if (!isStopped(error) && !stop.signal.aborted) update({ fault: errorText(error) });
  } finally {
    update({ running: undefined });
  }
}

export function forgetProfile(): void {
  useProfile.getState().running?.stop.abort();
  useProfile.setState({}, true);
}
