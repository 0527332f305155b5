import { Play, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../shell/ui/kit';
import { calibrate, stopCalibrating, useCalibration } from './store';

/** The button turns into Stop while a calibration runs. */
export function CalibrateButton({ disabled }: { disabled?: boolean }): ReactNode {
  const isRunning = useCalibration(({ running }) => running !== undefined);
  return isRunning ? (
    <Button variant="plain" icon={Square} onClick={stopCalibrating}>
      Stop
    </Button>
  ) : (
    <Button variant="primary" icon={Play} disabled={disabled} onClick={calibrate}>
      Calibrate
    </Button>
  );
}
