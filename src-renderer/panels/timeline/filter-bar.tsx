import { Funnel, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../../shell/ui/kit';
import { clearAnswers, usePast } from '../past/store';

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
