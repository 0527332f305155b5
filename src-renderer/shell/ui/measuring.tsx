/** The parts of a panel that measures something over whole runs. */
import './styles/measuring.css';
import type { ReactNode } from 'react';
import type { Progress } from '../../../src-main/engine/base/job';

export function ProgressRow({ progress }: { progress: Progress | undefined }): ReactNode {
  return (
    <div className="ui-progress" role="status">
      <progress value={progress?.fraction} aria-label="Progress" />
      <span className="muted truncate">{progress?.label ?? 'Starting'}</span>
    </div>
  );
}

export type HeadlineFigure = [name: string, hint: string, value: string];

/** Shows the headline figures of a report. */
export function FigureTiles({ figures }: { figures: HeadlineFigure[] }): ReactNode {
  return (
    <dl className="ui-figures selectable">
      {figures.map(([name, hint, value]) => (
        <div key={name} title={hint}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
