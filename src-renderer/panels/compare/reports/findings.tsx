import './findings.css';
import { CircleCheck, CircleMinus, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type {
  Believability,
  Finding,
  Unmeasured,
} from '../../../../src-main/engine/tools/compare/believability/believability';
import type { Tone } from '../../../shell/ui/kit';

const TOPICS: Record<Finding['topic'], string> = {
  cost: 'Cost with alibis',
  fairness: 'Counters',
  state: 'State on arrival',
  story: 'Stories',
};

const LOOKS: Record<Finding['tone'], { icon: LucideIcon; tone: Tone }> = {
  good: { icon: CircleCheck, tone: 'success' },
  neutral: { icon: CircleMinus, tone: 'info' },
  bad: { icon: TriangleAlert, tone: 'warning' },
};

export function Headline({ finding }: { finding: Finding }): ReactNode {
  const { icon: Icon, tone } = LOOKS[finding.tone];
  return (
    <strong className={`finding-headline ui-tone-${tone}`}>
      <Icon size={13} />
      {finding.headline}
    </strong>
  );
}

/** Reports what the cheap levels cost an observer who visits, and whether it can tell them from the finest. */
export function Findings({ result }: { result: Believability | Unmeasured }): ReactNode {
  return (
    <section className="findings selectable" aria-label="Believability">
      {'unmeasured' in result ? (
        <p>Cost and fairness were not measured: {result.unmeasured}.</p>
      ) : (
        <>
          <dl>
            {result.findings.map((finding) => (
              <div key={finding.topic}>
                <dt>{TOPICS[finding.topic]}</dt>
                <dd>
                  <Headline finding={finding} />
                  {finding.detail}
                </dd>
              </div>
            ))}
          </dl>
          <p>{result.method}</p>
        </>
      )}
    </section>
  );
}
