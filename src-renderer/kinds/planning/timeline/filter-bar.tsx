import { Funnel, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { clearAnswers, usePast } from '../../../panels/past/store';
import { IconButton } from '../../../shell/ui/kit';

/** Says which question filters the lanes. */
export function FilterBar(): ReactNode {
  const question = usePast((state) => state.answered?.question);
  return (
    question && (
      <section className="timeline-filter" aria-label="Filter">
        <Funnel size={12} />
        <code className="truncate">{question}</code>
        <IconButton icon={X} label="Clear the filter" onClick={clearAnswers} />
      </section>
    )
  );
}
