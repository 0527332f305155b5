import './calibration.css';
import { ChartSpline } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { CalibrationView } from '../../../src-main/engine/tools/calibration/delay-histogram';
import { call, isStopped } from '../../shell/bridge/call';
import type { PanelProps } from '../../shell/frame/panels';
import { useWorkspace } from '../../shell/project/store';
import { NumberInput } from '../../shell/ui/inputs';
import { Banner, EmptyState, Toolbar } from '../../shell/ui/kit';
import { FigureTiles, type HeadlineFigure, ProgressRow } from '../../shell/ui/measuring';
import { Scroller } from '../../shell/ui/scroller';
import { errorText } from '../../shell/ui/toast';
import { asSentence, figureText, percent } from '../../shell/ui/wording';
import { CalibrateButton } from './calibrate-button';
import { DelayChart, gaussianColour } from './delay-chart';
import { useCalibration } from './store';

interface Stored {
  view?: CalibrationView;
  /** Why the project cannot be read. */
  error?: string;
}

/** Returns the stored calibration, or undefined until the worker first answers. */
function useStored(isWanted: boolean): Stored | undefined {
  const source = useWorkspace((state) => state.source);
  const [stored, setStored] = useState<Stored>();
  useEffect(() => {
    if (!source || !isWanted) return;
    const outdated = new AbortController();
    call('calibration.view', { source }, { signal: outdated.signal }).then(
      (view) => setStored({ view }),
      (error) => isStopped(error) || setStored((last) => ({ view: last?.view, error: errorText(error) })),
    );
    return () => outdated.abort();
  }, [source, isWanted]);
  return stored;
}

export default function CalibrationPanel({ visible }: PanelProps): ReactNode {
  const { seconds, running, fault } = useCalibration();
  const stored = useStored(visible && !running);
  const { view, error } = stored ?? {};
  return (
    <>
      <Toolbar label="Calibration">
        <CalibrateButton disabled={error !== undefined} />
        <span className="muted">on a full run of</span>
        <NumberInput
          label="World seconds"
          min={1}
          value={seconds}
          onChange={(value) => useCalibration.setState({ seconds: value })}
        />
        <span className="muted">s</span>
      </Toolbar>
      {running && <ProgressRow progress={running.progress} />}
      {error && <Banner tone="warning">Mend the project first: {error}.</Banner>}
      {fault && !error && <Banner tone="error">{asSentence(fault)}</Banner>}
      {view?.isOutdated && !running && !error && (
        <Banner tone="info">The world has changed since this was measured. Calibrate it again.</Banner>
      )}
      {view && <Report view={view} />}
      {stored && !view && (
        <EmptyState icon={ChartSpline} title="The proxy uses rough delays">
          Press Calibrate to run this world in full, measure how long units hold each other up, and store the fit in
          alibi.json.
        </EmptyState>
      )}
    </>
  );
}

function Report({ view }: { view: CalibrationView }): ReactNode {
  const figures: HeadlineFigure[] = [
    ['Delays', 'How often a unit gave way in the full run', view.delays.toLocaleString('en-US')],
    ['Mean', 'The time that one delay costs', `${figureText(view.meanDelay)} s`],
    ['Per km', 'The delays on a kilometre of the way', figureText(view.delaysPerKilometre)],
    ['Per meeting', 'How many delays the proxy draws where two units meet', figureText(view.delaysPerMeeting)],
    ['Fit', 'The share of the histogram that the mixture covers', percent(view.agreement ?? null)],
  ];
  return (
    <Scroller label="Report" className="calibration-report selectable">
      <FigureTiles figures={figures} />
      <DelayChart view={view} />
      <table aria-label="Gaussians">
        <thead>
          <tr>
            {['Gaussian', 'Weight', 'Mean', 'Deviation'].map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[...view.mixture.entries()].map(([place, { weight, mean, deviation }]) => (
            <tr key={place}>
              <td>
                <i className="calibration-swatch" style={{ background: gaussianColour(place) }} />
                {place + 1}
              </td>
              <td>{percent(weight)}</td>
              <td>{figureText(mean)} s</td>
              <td>{figureText(deviation)} s</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
