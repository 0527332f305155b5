import { create } from 'zustand';
import type { Progress } from '../../../src-main/engine/base/job';
import type { LevelCalibration } from '../../../src-main/engine/tools/calibration/calibrate-levels';
import { call, isStopped } from '../../shell/bridge/call';
import { showPanel } from '../../shell/frame/layout';
import { useWorkspace } from '../../shell/project/store';
import { errorText } from '../../shell/ui/toast';
import { changeSettings, setSetting } from '../../shell/workspace/edits';

interface CalibrationState {
  seconds: number;
  running?: { stop: AbortController; progress?: Progress };
  fault?: string;
  /** The latest fit of a planning world's levels. */
  levelFit?: LevelCalibration;
}

const FRESH: CalibrationState = { seconds: 600 };

export const useCalibration = create<CalibrationState>(() => FRESH);

/** Stores the result in alibi.json, as one step of Undo. */
export async function calibrate(): Promise<void> {
  const { source, kind } = useWorkspace.getState();
  const { seconds, running } = useCalibration.getState();
  if (!source || running) return;
  const stop = new AbortController();
  const isCurrent = (): boolean => useCalibration.getState().running?.stop === stop;
  const onProgress = (progress: Progress): void => {
    if (isCurrent()) useCalibration.setState({ running: { stop, progress } });
  };
  showPanel('calibration');
  useCalibration.setState({ running: { stop }, fault: undefined });
  try {
    const options = { stop: stop.signal, onProgress, label: 'Calibrating' };
    if (kind === 'planning') {
      const levelFit = await call('calibration.fitLevels', { source }, options);
      if (!isCurrent() || stop.signal.aborted) return;
      if (useWorkspace.getState().source !== source)
        throw new Error('the project changed meanwhile, so nothing was stored');
      if (levelFit.settings.length > 0) await changeSettings(levelFit.settings);
      useCalibration.setState({ levelFit });
    } else {
      const calibration = await call('calibration.measure', { source, seconds }, options);
      if (isCurrent() && !stop.signal.aborted) await setSetting(['calibration'], calibration);
    }
  } catch (error) {
    if (isCurrent() && !isStopped(error)) useCalibration.setState({ fault: errorText(error) });
  } finally {
    if (isCurrent()) useCalibration.setState({ running: undefined });
  }
}

export function stopCalibrating(): void {
  useCalibration.getState().running?.stop.abort();
}

export function forgetCalibrating(): void {
  stopCalibrating();
  useCalibration.setState(FRESH, true);
}
