import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Diagnostic } from '../../../src-main/engine/pddl/diagnostic';
import { PROJECT_FILE } from '../../shell/project/store';
import { Button, EmptyState } from '../../shell/ui/kit';
import { revealPlace } from '../../shell/workspace/edits';

export function FixErrorsFirst({ fault, to }: { fault?: Diagnostic; to: string }): ReactNode {
  const action = fault && <Button onClick={() => revealPlace(fault)}>Go to line {fault.line}</Button>;
  return (
    <EmptyState icon={TriangleAlert} title={`Mend ${fault?.file ?? PROJECT_FILE} to ${to}`} action={action}>
      {fault?.message}
    </EmptyState>
  );
}
