import { CircleCheck, CircleHelp, CircleX, type LucideIcon, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Counterexample, Verdict } from '../../../src-main/engine/tools/abstraction/verification/verdict';
import { Button, LevelBadge, Spinner, type Tone } from '../../shell/ui/kit';
import type { Analysis } from './analysis';
import './abstraction.css';

const LOOKS: Record<Verdict, { icon: LucideIcon; tone: Tone; label: string }> = {
  proved: { icon: CircleCheck, tone: 'success', label: 'Proved' },
  refuted: { icon: CircleX, tone: 'error', label: 'Refuted' },
  undecided: { icon: CircleHelp, tone: 'warning', label: 'Undecided' },
};

export function VerdictBadge({ verdict }: { verdict: Verdict }): ReactNode {
  const { icon: Icon, tone, label } = LOOKS[verdict];
  return (
    <span className={`verdict ui-tone-${tone}`}>
      <Icon size={12} />
      {label}
    </span>
  );
}

interface RunButtonProps {
  analysis: Analysis<unknown>;
  icon: LucideIcon;
  label: string;
  onStart(): void;
}

/** A button that starts an analysis, and stops it while it runs. */
export function RunButton({ analysis, icon, label, onStart }: RunButtonProps): ReactNode {
  const isRunning = analysis.use(({ progress }) => progress !== undefined);
  return isRunning ? (
    <Button icon={Square} onClick={() => analysis.stop()}>
      Stop
    </Button>
  ) : (
    <Button variant="primary" icon={icon} onClick={onStart}>
      {label}
    </Button>
  );
}

export function Working({ progress, children }: { progress: string; children: ReactNode }): ReactNode {
  return (
    <div className="ui-empty" role="status">
      <Spinner />
      <strong className="analysis-progress">{progress}</strong>
      <div className="ui-empty-text">{children}</div>
    </div>
  );
}

/** Shows a counterexample's turns, and the facts that block the last of them. */
export function Story({ counterexample: { turns, obstacles } }: { counterexample: Counterexample }): ReactNode {
  return (
    <div className="story selectable">
      <ol aria-label="History">
        {turns.map(({ level, time, actions }, index) => (
          <li key={time}>
            <LevelBadge level={level} />
            <code>{actions.join(' ')}</code>
            {index === turns.length - 1 && <span className="ui-fault">no alibi</span>}
          </li>
        ))}
      </ol>
      <ul aria-label="In the way">
        {obstacles.map(({ fact, reason }) => (
          <li key={fact + reason}>
            <code>{fact}</code> {reason}
          </li>
        ))}
      </ul>
    </div>
  );
}
