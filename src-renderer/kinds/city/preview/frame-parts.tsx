/** The toolbar, keys and legend of the preview of a world with maps. */
import '../../../panels/map/drawing/map.css';
import './city.css';
import { Shapes } from 'lucide-react';
import type { ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { LayersMenu, ToolPrompt, Tools } from '../../../panels/map/frame-parts';
import type { FrameParts } from '../../../panels/preview/kind';
import { requestVisit } from '../../../panels/sites/store';
import { currentView, showView } from '../../../run/camera';
import { useCity } from '../../../run/map/city';
import { toggleLevelColours, useMapUi } from '../../../run/map/store';
import { seek, togglePlay } from '../../../run/playback';
import { useWorld } from '../../../run/store';
import { levelCss } from '../../../shell/theme/theme';
import { Checkbox, Select } from '../../../shell/ui/inputs';
import { Button, Divider, IconButton, Spacer } from '../../../shell/ui/kit';
import { clearSelection } from '../model/selection';
import { chooseReading, readingOf, steer } from '../model/walker';
import { NAMED_COLOUR } from './city-marks';

export const FRAME_PARTS: FrameParts = {
  className: 'spatial city',
  controls: <Controls />,
  overlay: <Overlay />,
  footer: <Legend />,
  keyHint: 'W A S D walk · drag or arrows turn · double click moves the observer',
  steer,
  onKey,
};

/** Space plays or pauses. Escape puts the tool down, or else leaves the observer's eyes, or else clears the selection. */
function onKey(key: string): boolean {
  if (key === ' ') togglePlay();
  else if (key !== 'Escape') return false;
  else if (useMapUi.getState().armed) useMapUi.setState({ armed: undefined });
  else if (currentView() === 'eyes') showView('overview');
  else clearSelection();
  return true;
}

function showScene(): void {
  useCity.setState({ showsScene: true });
  showView('site');
}

function Controls(): ReactNode {
  const city = useWorld((state) => state.city);
  const reading = useWorld(readingOf);
  const here = useWorld((state) => state.cityView?.site ?? '');
  const byLevel = useMapUi((state) => state.coloursByLevel.preview);
  const { showsHidden, lowersHouses } = useCity();
  if (!city) return null;
  const readings = [
    ...(city.path.length > 0 ? ([{ value: 'path', label: 'On its path' }] as const) : []),
    { value: 'placed', label: 'Walked by hand' },
    { value: 'away', label: 'Nobody watching' },
  ] as const;
  const sites = [
    ...(here ? [] : [{ value: '', label: 'Go to…' }]),
    ...city.sites.map(({ name }) => ({ value: name, label: name })),
  ];
  return (
    <>
      <Select label="Where the observer is" value={reading} options={readings} onChange={chooseReading} />
      {city.sites.length > 1 && <Select label="Go to a site" value={here} options={sites} onChange={requestVisit} />}
      <Divider />
      <LayersMenu layout={city.layout}>
        <Checkbox label="Colour by level" checked={byLevel} onChange={() => toggleLevelColours('preview')} />
        <Checkbox
          label="Hidden people and cars"
          checked={showsHidden}
          onChange={(next) => useCity.setState({ showsHidden: next })}
        />
        <Checkbox
          label="Low houses"
          checked={lowersHouses}
          onChange={(next) => useCity.setState({ lowersHouses: next })}
        />
      </LayersMenu>
      <Tools tools={city.layout.tools} />
      <Spacer />
      <IconButton icon={Shapes} label="Show the scene of places and things" onClick={showScene} />
      <Divider />
    </>
  );
}

function Overlay(): ReactNode {
  const isPast = useWorld((state) => state.cityView?.isPast);
  if (!isPast) return <ToolPrompt />;
  return (
    <div className="spatial-tool" role="status">
      <span>The past shows only the named people, on their paths.</span>
      <Button onClick={() => seek(Number.POSITIVE_INFINITY)}>Back to now</Button>
    </div>
  );
}

function Legend(): ReactNode {
  const levels = useWorld((state) => state.city?.layout.levels) ?? [];
  const census = useWorld(useShallow((state) => state.cityView?.census)) ?? [];
  const reach = useWorld((state) => state.cityView?.reach ?? 1);
  const hasPath = useWorld((state) => Boolean(state.cityView?.agent?.path.length));
  const byLevel = useMapUi((state) => state.coloursByLevel.preview);
  const entry = (text: string, background?: string, isLine = false): ReactNode => (
    <li key={text} data-layer={isLine}>
      {background && <i style={{ background }} />}
      {text}
    </li>
  );
  return (
    <ul className="spatial-legend" aria-label="Legend">
      {reach < 1 && (
        <li className="city-reach">The budget allows bodies within {Math.round(reach * 100)}% of the range</li>
      )}
      {entry('Named people', NAMED_COLOUR)}
      {hasPath && [entry('Seen', levelCss(levels.length), true), entry('Alibi', levelCss(1), true)]}
      {levels.map(
        (name, index) =>
          census[index] > 0 &&
          entry(`${name} ${census[index].toLocaleString('en')}`, byLevel ? levelCss(index + 1) : undefined),
      )}
    </ul>
  );
}
