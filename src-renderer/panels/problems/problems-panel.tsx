import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { EmptyState, Spacer } from '../../shell/ui/kit';
import { RowList } from '../../shell/ui/row-list';
import { diagnosticKey, useDiagnostics } from '../../shell/workspace/diagnostics';
import { revealPlace } from '../../shell/workspace/edits';
import { StaleBanner } from '../abstraction/stale-banner';
import { SeverityIcon } from './severity-icon';

export default function ProblemsPanel(): ReactNode {
  const diagnostics = useDiagnostics((state) => state.diagnostics);
  if (diagnostics.length === 0) {
    return (
      <EmptyState icon={CircleCheck} title="No problems">
        Faults in the PDDL and in alibi.json appear here as you type.
      </EmptyState>
    );
  }
  return (
    <>
      <StaleBanner />
      <RowList
        label="Problems"
        rows={diagnostics}
        keyOf={diagnosticKey}
        onActivate={(diagnostic) => revealPlace(diagnostic)}
        rowProps={({ message, code }) => ({ title: `${message} (${code})` })}
        render={({ severity, message, file, line, column }) => (
          <>
            <SeverityIcon severity={severity} />
            <span className="truncate">{message}</span>
            <Spacer />
            <span className="mono muted">{`${file}:${line}:${column}`}</span>
          </>
        )}
      />
    </>
  );
}
