import { addJob, removeJob } from '../../shell/bridge/jobs';
import { useWorld } from '../store';

const JOB_ID = 'seeking';
const SLOW_MS = 1000;

let timer: ReturnType<typeof setTimeout> | undefined;

/** A seek that takes a while shows as a job, whose Stop leaves the playhead where it has got to. */
export function listSeeking(isSeeking: boolean): void {
  clearTimeout(timer);
  removeJob(JOB_ID);
  const stop = (): void => useWorld.setState({ target: undefined, playing: false });
  if (isSeeking) timer = setTimeout(() => addJob({ id: JOB_ID, label: 'Seeking', stop }), SLOW_MS);
}
