import type { ReactNode } from 'react';
import { FigureTiles, type HeadlineFigure } from '../../../shell/ui/measuring';
import { figureText, percent } from '../../../shell/ui/wording';

interface Summary {
  speedup: number;
  efficiency: number;
  error: number | null;
  signedError: number | null;
  noise: number | null;
}

/** Shows the headline figures of a comparison. */
export function Figures({ comparison }: { comparison: Summary }): ReactNode {
  const { speedup, efficiency, error, signedError, noise } = comparison;
  const figures: HeadlineFigure[] = [
    ['Speed-up', "The full runs' time over the adaptive runs'", `${figureText(speedup)}×`],
    ['Efficiency', "The share of the adaptive runs' work that went into what was seen", percent(efficiency)],
    ['Error', 'How far the adaptive runs are from the full runs on average, by the worst measure', percent(error)],
    ['Signed', 'The error with its signs, so that differences can cancel', percent(signedError)],
    ['Noise', 'How far full runs are from one another, by chance alone', percent(noise)],
  ];
  return <FigureTiles figures={figures} />;
}
