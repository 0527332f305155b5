import { Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { useJobs } from '../bridge/jobs';
import type { StatusItem } from '../frame/status-bar';
import { IconButton, Spinner } from '../ui/kit';

function RunningJobs(): ReactNode {
  return useJobs(({ jobs }) => jobs).map(({ id, label, progress, stop }) => (
    <span key={id} className="status-item status-job" data-testid="job">
      <Spinner />
      <span className="truncate">{progress ? `${label} · ${progress.label}` : label}</span>
      {progress?.fraction !== undefined && <progress value={progress.fraction} aria-label={label} />}
      <IconButton icon={Square} label={`Stop: ${label}`} onClick={stop} />
    </span>
  ));
}

export default [{ id: 'jobs', side: 'left', order: 1000, component: RunningJobs }] satisfies StatusItem[];
