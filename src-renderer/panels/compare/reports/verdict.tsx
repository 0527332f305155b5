import type { ReactNode } from 'react';
import type { FailedAlibis } from '../../../../src-main/engine/tools/compare/failed-alibis';
import type { Judged } from '../../../../src-main/engine/tools/compare/result';
import { counted } from '../../../run/wording';
import { Banner } from '../../../shell/ui/kit';
import { percent } from '../../../shell/ui/wording';

/** Warns of runs that found no alibi, and of anchors. It shows nothing if there were none. */
export function FailureBanner({ failedRuns, firstFailure, anchors }: FailedAlibis): ReactNode {
  if (failedRuns > 0)
    return (
      <Banner tone="error">
        {counted(failedRuns, 'run')} found no alibi and stayed coarse, so the figures say little. The first:{' '}
        {firstFailure}.
      </Banner>
    );
  return anchors > 0 && <Banner tone="warning">{counted(anchors, 'alibi')} failed, and got an anchor instead.</Banner>;
}

interface VerdictProps {
  comparison: FailedAlibis & Judged & { speedup: number };
  /** Whether the adaptive runs are known to behave like the full ones. */
  isAlike: boolean;
  /** A sentence on how alike they are. */
  children: ReactNode;
}

/** Sums a comparison up. It is green only if the adaptive runs are faster, behave alike and found every alibi. */
export function Verdict({ comparison, isAlike, children }: VerdictProps): ReactNode {
  const { speedup, failedRuns, anchors, believability } = comparison;
  const saved = 1 - 1 / speedup;
  const hasFailed =
    failedRuns + anchors > 0 || (believability && 'unmeasured' in believability && believability.hasFailed);
  return (
    <>
      <FailureBanner {...comparison} />
      <Banner tone={isAlike && saved > 0 && !hasFailed ? 'success' : 'warning'}>
        Adaptive runs {saved >= 0 ? `save ${percent(saved)} of the` : `take ${percent(-saved)} more`} time. {children}
      </Banner>
    </>
  );
}
