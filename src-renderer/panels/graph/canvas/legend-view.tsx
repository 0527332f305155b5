import type { ReactNode } from 'react';
import { type LegendEntry, SWATCH } from '../drawing/legend';
import './canvas.css';

const CENTRE = { x: SWATCH.width / 2, y: SWATCH.height / 2 };

export function LegendView({ entries }: { entries: LegendEntry[] }): ReactNode {
  return (
    <ul className="graph-legend" aria-label="Legend">
      {entries.map(({ label, swatch }) => (
        <li key={label}>
          <svg {...SWATCH} aria-hidden="true" strokeLinecap="round">
            {swatch(CENTRE).map(({ path, fill = 'none', stroke, width, opacity }) => (
              <path key={path + fill} d={path} style={{ fill, stroke, strokeWidth: width, opacity }} />
            ))}
          </svg>
          {label}
        </li>
      ))}
    </ul>
  );
}
