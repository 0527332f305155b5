import type { ReactNode } from 'react';
import type { Judged } from '../../../../src-main/engine/tools/compare/result';
import { Findings } from './findings';

export function BelievabilitySection({ believability }: Judged): ReactNode {
  if (!believability) return null;
  return (
    <div className="compare-believability">
      <h3>Believability, under an observer who visits now and then</h3>
      <Findings result={believability} />
    </div>
  );
}
