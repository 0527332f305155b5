import type { ReactNode } from 'react';
import { focusPanel } from '../../shell/frame/layout';
import type { StatusItem } from '../../shell/frame/status-bar';
import { useWorkspace } from '../../shell/project/store';
import { useDiagnostics } from '../../shell/workspace/diagnostics';
import { SeverityIcon } from './severity-icon';

function ProblemCounts(): ReactNode {
  const diagnostics = useDiagnostics((state) => state.diagnostics);
  if (!useWorkspace((state) => state.root)) return null;
  const errors = diagnostics.filter(({ severity }) => severity === 'error').length;
  const warnings = diagnostics.filter(({ severity }) => severity === 'warning').length;
  const label = `Errors: ${errors}, warnings: ${warnings}`;
  return (
    <button
      type="button"
      className="status-item"
      title={label}
      aria-label={label}
      onClick={() => focusPanel('problems')}
    >
      <SeverityIcon severity="error" faint={errors === 0} /> {errors}
      <SeverityIcon severity="warning" faint={warnings === 0} /> {warnings}
    </button>
  );
}

export default [{ id: 'problems', side: 'left', order: 500, component: ProblemCounts }] satisfies StatusItem[];
