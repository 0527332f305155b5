import { FileCode, History, ShieldCheck, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import type { PairVerdict } from '../../../src-main/engine/tools/abstraction/verification/verdict';
import { showPanel } from '../../shell/frame/layout';
import { Banner, Button, EmptyState, LevelBadge, Spacer, Toolbar } from '../../shell/ui/kit';
import { Scroller } from '../../shell/ui/scroller';
import { showError } from '../../shell/ui/toast';
import { revealPlace } from '../../shell/workspace/edits';
import { RunButton, Story, VerdictBadge, Working } from './parts';
import { applySuggestedEdit, showInTimeline, verifying, verifyLevels } from './verdicts';

export default function VerificationPanel(): ReactNode {
  const { result, isOutdated, fault } = verifying.use();
  return (
    <>
      <Toolbar label="Verification">
        <RunButton analysis={verifying} icon={ShieldCheck} label="Verify" onStart={verifyLevels} />
        <Spacer />
        {result && result.pairs.length > 1 && !isOutdated && <VerdictBadge verdict={result.verdict} />}
      </Toolbar>
      {fault && <Banner tone="warning">{fault}</Banner>}
      {isOutdated && <Banner tone="info">The project has changed since. Verify again.</Banner>}
      <Verdicts />
    </>
  );
}

function Verdicts(): ReactNode {
  const { progress, result, isOutdated = false } = verifying.use();
  if (progress) return <Working progress={progress}>Stop shows what is known so far.</Working>;
  if (!result) {
    return (
      <EmptyState icon={ShieldCheck} title="Can the coarse levels be trusted?">
        Verify finds out whether every coarse action has an alibi, from every state that the finer level can reach.
      </EmptyState>
    );
  }
  if (result.pairs.length === 0) {
    return (
      <EmptyState
        title="One level needs no alibis"
        action={<Button onClick={() => showPanel('abstraction')}>Derive a coarser level</Button>}
      />
    );
  }
  const pairs = result.pairs.toSorted(
    (first, second) => Number(second.verdict === 'refuted') - Number(first.verdict === 'refuted'),
  );
  return (
    <Scroller label="Verdicts" className="pairs" data-outdated={isOutdated}>
      {pairs.map((pair) => (
        <Pair key={pair.coarse} pair={pair} isOutdated={isOutdated} />
      ))}
    </Scroller>
  );
}

function Pair({ pair, isOutdated }: { pair: PairVerdict; isOutdated: boolean }): ReactNode {
  const { coarse, fine, verdict, summary, counterexample } = pair;
  return (
    <section className="pair" aria-label={`Level ${coarse} against level ${fine}`}>
      <header>
        <LevelBadge level={coarse} /> against <LevelBadge level={fine} />
        <VerdictBadge verdict={verdict} />
        <Spacer />
        {counterexample && (
          <>
            <Button
              icon={History}
              disabled={isOutdated}
              onClick={() => showInTimeline(counterexample).catch(showError)}
            >
              Show in timeline
            </Button>
            <Button icon={FileCode} disabled={isOutdated} onClick={() => revealPlace(counterexample.place)}>
              Go to action
            </Button>
          </>
        )}
      </header>
      {counterexample ? <Story counterexample={counterexample} /> : <p className="selectable">{summary}</p>}
      {counterexample && (
        <div className="mend">
          <span className="selectable">{counterexample.mend.text}</span>
          {counterexample.mend.edit && (
            <Button
              icon={Wrench}
              disabled={isOutdated}
              onClick={() => applySuggestedEdit(counterexample).catch(showError)}
            >
              Apply mend
            </Button>
          )}
        </div>
      )}
    </section>
  );
}
