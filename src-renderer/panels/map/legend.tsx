import type { ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { Layout } from '../../../src-main/engine/regions/map/views';
import { MOST_SHOWN } from '../../run/map/requests';
import { type Surface, useMapUi } from '../../run/map/store';
import { useWorld } from '../../run/store';
import { levelCss, useTheme } from '../../shell/theme/theme';
import { coloursOf } from './drawing/colours';
import { HEAT_RAMP } from './drawing/heat';

const MOST_LOOKS_LISTED = 6;

export function Legend({ layout, surface }: { layout: Layout; surface: Surface }): ReactNode {
  useTheme((state) => state.theme);
  const byLevel = useMapUi((state) => state.coloursByLevel[surface]);
  const isSample = useWorld((state) => state.mapView?.frame.bodies.ids.length === MOST_SHOWN);
  const hasEstimates = useWorld(
    ({ mapView: view }) => view !== undefined && view.census.length > 1 && view.census[0] > 0,
  );
  const overlays = useWorld(
    useShallow(
      ({ mapView: view }) =>
        view?.frame.overlays.map(
          (each) => `${each.layer} ${each.form === 'heat' ? `0 to ${each.max} ${each.unit}` : each.tone}`,
        ) ?? [],
    ),
  );
  const { looks, tones } = coloursOf(layout);
  const bodies = byLevel
    ? layout.levels.map((name, index) => [name, levelCss(index + 1)])
    : layout.looks.slice(0, MOST_LOOKS_LISTED).map(({ name }, index) => [name, looks[index]]);
  const layers = layout.layers.flatMap(({ id, label }) => {
    const details = overlays.filter((each) => each.startsWith(`${id} `)).map((each) => each.slice(id.length + 1));
    const detail = details.includes('event') ? 'event' : details.at(0);
    if (detail === undefined) return [];
    const tone = Object.entries(tones).find(([name]) => name === detail)?.[1];
    return [tone ? [label, tone] : [`${label}, ${detail}`, `linear-gradient(to right, ${HEAT_RAMP})`]];
  });
  return (
    <ul className="spatial-legend" aria-label="Legend">
      {[bodies, layers].flatMap((entries, group) =>
        entries.map(([name, background]) => (
          <li key={`${name} ${background}`} data-layer={group === 1}>
            <i style={{ background }} />
            {name}
          </li>
        )),
      )}
      {!byLevel && hasEstimates && <li className="spatial-aside">Pale ones are estimates</li>}
      {isSample && <li className="spatial-aside">A sample: zoom in to see all</li>}
    </ul>
  );
}
