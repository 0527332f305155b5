import './calibration.css';
import { ChartSpline } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ActionFit, LevelCalibration } from '../../../src-main/engine/tools/calibration/calibrate-levels';
import { Banner, EmptyState, LevelBadge, Toolbar } from '../../shell/ui/kit';
import { ProgressRow } from '../../shell/ui/measuring';
import { Scroller } from '../../shell/ui/scroller';
import { asSentence, figureText } from '../../shell/ui/wording';
import { CalibrateButton } from './calibrate-button';
import { useCalibration } from './store';

export default function LevelsPanel(): ReactNode {
  const { running, fault, levelFit } = useCalibration();
  return (
    <>
      <Toolbar label="Calibration">
        <CalibrateButton />
        <span className="muted truncate">the coarser levels on runs of the finest</span>
      </Toolbar>
      {running && <ProgressRow progress={running.progress} />}
      {fault && <Banner tone="error">{asSentence(fault)}</Banner>}
      {levelFit ? (
        <Report fit={levelFit} />
      ) : (
        <EmptyState icon={ChartSpline} title="Make the levels agree on how often things happen">
          Calibrate runs the finest level, fits the weights of each level that you wrote by hand, and stores them in
          alibi.json. Undo takes them back.
        </EmptyState>
      )}
    </>
  );
}

function Report({ fit: { seconds, runs, levels, settings } }: { fit: LevelCalibration }): ReactNode {
  return (
    <Scroller label="Report" className="calibration-report selectable">
      <p className="muted">
        How often each action runs in {seconds.toLocaleString('en-US')} s, as the mean of {runs} runs.{' '}
        {settings.length > 0 ? 'The fit was stored in alibi.json.' : 'The project fits as it is.'}
      </p>
      {levels.map(({ level, actions }) => (
        <LevelTable key={level} level={level} actions={actions} />
      ))}
    </Scroller>
  );
}

function LevelTable({ level, actions }: LevelCalibration['levels'][number]): ReactNode {
  const off = actions.filter(({ isOff }) => isOff).map(({ action }) => action);
  return (
    <>
      <table aria-label={`Actions of level ${level}`}>
        <thead>
          <tr>
            <th>
              <LevelBadge level={level} /> Action
            </th>
            {['Finest', 'Before', 'After', 'Weight'].map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {actions.map((fit) => (
            <ActionRow key={fit.action} fit={fit} />
          ))}
        </tbody>
      </table>
      {off.length > 0 && (
        <Banner tone="warning">
          Still off: {off.join(', ')}. Look at their conditions and goals, or give level {level} shorter turns.
        </Banner>
      )}
    </>
  );
}

function ActionRow({ fit: { action, finest, before, after, weights, duration } }: { fit: ActionFit }): ReactNode {
  const conditions = weights.map(({ when, weight }) => `${weight} ${when ? `when ${when}` : 'otherwise'}`);
  return (
    <tr>
      <td>{action}</td>
      <td>{figureText(finest)}</td>
      <td>{figureText(before)}</td>
      <td>{figureText(after)}</td>
      <td title={weights.length > 1 ? conditions.join('\n') : undefined}>
        {weights.map(({ weight }) => weight).join(' / ')}
        {duration !== undefined && `, lasts ${duration} s`}
      </td>
    </tr>
  );
}
