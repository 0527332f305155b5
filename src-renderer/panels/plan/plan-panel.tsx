import './plan.css';
import { Play, Route } from 'lucide-react';
import type { ReactNode } from 'react';
import type { NoPlan, ValidPlan } from '../../../src-main/engine/tools/plans/views';
import { counted, numberText } from '../../run/wording';
import { useWorkspace } from '../../shell/project/store';
import { Banner, Button, EmptyState, LevelBadge, Spinner } from '../../shell/ui/kit';
import { revealPlace } from '../../shell/workspace/edits';
import { PlanLanes } from './plan-lanes';
import { PlanToolbar } from './plan-toolbar';
import { watchPlan } from './planning';
import { type PlanResult, usePlan } from './store';

const VERDICTS: Record<NoPlan['status'], string> = {
  unsolvable: 'There is no plan',
  undecided: 'Undecided, so a plan may still exist',
  refused: 'Cannot plan',
};

export default function PlanPanel(): ReactNode {
  const progress = usePlan((state) => state.running?.progress);
  const result = usePlan((state) => state.result);
  return (
    <>
      <PlanToolbar />
      {progress && (
        <div className="ui-empty" role="status" data-testid="plan-progress">
          <Spinner />
          <strong className="plan-progress">{progress.label}</strong>
        </div>
      )}
      {result && <Result {...result} />}
      {!progress && !result && (
        <EmptyState icon={Route} title="No plan yet">
          Press Plan to search for a way to the problem's goal, or open a .plan file to validate it.
        </EmptyState>
      )}
    </>
  );
}

function Result(result: PlanResult): ReactNode {
  const { report, source, file } = result;
  const isOutdated = useWorkspace((state) => state.source !== source);
  const plan = 'plan' in report && report.plan.turns.length > 0 ? report.plan : undefined;
  const place = 'place' in report ? report.place : undefined;
  const actions = (
    <>
      {place && (report.status !== 'invalid' || file?.isInProject) && (
        <Button onClick={() => revealPlace(place)}>Show in the editor</Button>
      )}
      {plan && (
        <Button icon={Play} onClick={() => watchPlan(plan)}>
          Watch
        </Button>
      )}
    </>
  );
  return (
    <>
      <Banner
        tone={report.status === 'valid' ? 'success' : report.status === 'undecided' ? 'warning' : 'error'}
        actions={actions}
      >
        {report.status === 'valid' ? (
          <Summary {...result} report={report} />
        ) : report.status === 'invalid' ? (
          <>
            <strong>Invalid at level {report.plan.level}.</strong>{' '}
            {`${report.place.file}:${report.place.line}:${report.place.column}: ${report.message}`}
          </>
        ) : (
          <>
            <strong>{VERDICTS[report.status]}:</strong> {report.message}.
          </>
        )}
        {isOutdated && <em className="muted"> The project has changed since.</em>}
      </Banner>
      {report.status === 'valid' &&
        report.warnings?.map((warning) => (
          <Banner key={warning} tone="warning">
            <strong>Warning:</strong> {warning}.
          </Banner>
        ))}
      {plan && <PlanLanes plan={plan} />}
      {report.status === 'valid' && !plan && (
        <EmptyState title="The goal already holds">
          Give the problem a goal that takes some doing, then plan again.
        </EmptyState>
      )}
    </>
  );
}

function Summary({ report, file, seconds }: PlanResult & { report: ValidPlan }): ReactNode {
  const { plan, cost, optimal, statistics } = report;
  const steps = plan.turns.reduce((sum, turn) => sum + turn.length, 0);
  return (
    <>
      <LevelBadge level={plan.level} />{' '}
      <strong>{file ? `${file.name} is valid` : optimal ? 'Optimal plan' : 'Plan'}:</strong> {counted(steps, 'step')} in{' '}
      {counted(plan.turns.length, 'turn')}, {cost === null ? 'but the metric has no value' : `cost ${numberText(cost)}`}
      {statistics && (
        <span className="muted">
          {' '}
          · {counted(statistics.states, 'state')}, {seconds.toFixed(1)} s
        </span>
      )}
    </>
  );
}
