import '../preview/preview.css';
import './spatial.css';
import { Circle, Crosshair, Layers, MapPinPlus, Square, X } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { Layout } from '../../src-main/engine/worlds/spatial/views';
import { runCommand } from '../commands/registry';
import { releaseKey } from '../preview/observer/steering';
import { levelCss, useTheme } from '../theme/theme';
import { Checkbox, NumberInput, Select } from '../ui/inputs';
import { Button, Divider, IconButton, Spacer, Toolbar } from '../ui/kit';
import { coloursOf } from './drawing/colours';
import { HEAT_RAMP } from './drawing/heat';
import { chooseReading, KEY_HINT, onWorldKey } from './observer';
import { MOST_SHOWN } from './playback';
import { readingOf, type Surface, toggleLayer, toggleLevelColours, useSpatial } from './store';
import { applyTool, toggleTool } from './tools';

const MOST_LOOKS_LISTED = 6;

interface WorldFrameProps {
  surface: Surface;
  /** The panel's own buttons, at the end of the toolbar. */
  tools: ReactNode;
  children: ReactNode;
}

/** What the preview and the map have around their picture: a toolbar, the keys that walk, and a legend. */
export function WorldFrame({ surface, tools, children }: WorldFrameProps): ReactNode {
  const layout = useSpatial((state) => state.world?.layout);
  const armedId = useSpatial((state) => state.armed?.tool.id);
  if (!layout) return null;
  return (
    <div className="preview spatial">
      <Toolbar label={surface === 'map' ? 'Map' : 'Preview'}>
        <ObserverControls />
        <Divider />
        <LayersMenu layout={layout} surface={surface} />
        {layout.tools.map((tool) => (
          <Button key={tool.id} title={tool.hint} aria-pressed={tool.id === armedId} onClick={() => toggleTool(tool)}>
            {tool.label}
          </Button>
        ))}
        <Spacer />
        {tools}
      </Toolbar>
      <div className="preview-scene">
        <div
          className="preview-keys"
          role="application"
          aria-label={`The world and its observer. ${KEY_HINT}`}
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the keys that move the observer
          tabIndex={0}
          data-autofocus
          onKeyDown={onWorldKey}
          onKeyUp={({ code }) => releaseKey(code)}
          onBlur={() => releaseKey()}
        >
          {children}
          <span className="preview-hint">{KEY_HINT}</span>
        </div>
        <ToolBar noun={layout.noun[0]} />
      </div>
      <Legend layout={layout} surface={surface} />
    </div>
  );
}

function ObserverControls(): ReactNode {
  const reading = useSpatial(readingOf);
  const hasPath = useSpatial((state) => state.world?.observer.path.length !== 0);
  const isRecording = useSpatial((state) => state.isRecording);
  const options = [
    { value: 'path', label: hasPath ? 'Observer on its path' : 'Observer in the middle' },
    { value: 'placed', label: 'Observer by hand' },
    { value: 'away', label: 'Nobody watching' },
  ] as const;
  return (
    <>
      <Select label="Where the observer is" value={reading} options={options} onChange={chooseReading} />
      <IconButton
        className="spatial-record"
        icon={isRecording ? Square : Circle}
        label={isRecording ? 'Stop, and store the path in the project' : "Record the observer's path"}
        pressed={isRecording}
        onClick={() => runCommand(isRecording ? 'path.stop' : 'path.record')}
      />
      <IconButton
        icon={MapPinPlus}
        label="Lead the path on to where the observer stands"
        onClick={() => runCommand('path.addPoint')}
      />
    </>
  );
}

function LayersMenu({ layout, surface }: { layout: Layout; surface: Surface }): ReactNode {
  const id = useId();
  const { layers, showsPath, showsEveryone, coloursByLevel } = useSpatial(
    useShallow(({ layers, showsPath, showsEveryone, coloursByLevel }) => ({
      layers,
      showsPath,
      showsEveryone,
      coloursByLevel,
    })),
  );
  return (
    <>
      <Button icon={Layers} popoverTarget={id}>
        Layers
      </Button>
      <fieldset id={id} popover="auto" className="spatial-menu" aria-label="Layers">
        {layout.layers.map((layer) => (
          <Checkbox
            key={layer.id}
            label={layer.label}
            checked={layers.includes(layer.id)}
            onChange={() => toggleLayer(layer.id)}
          />
        ))}
        <Checkbox
          label="The observer's path"
          checked={showsPath}
          onChange={(next) => useSpatial.setState({ showsPath: next })}
        />
        <hr />
        <Checkbox
          label="Colour by level"
          checked={coloursByLevel[surface]}
          onChange={() => toggleLevelColours(surface)}
        />
        {layout.looks.some(({ shape }) => shape === 'person') && (
          <Checkbox
            label="Members of aggregates"
            checked={showsEveryone}
            onChange={(next) => useSpatial.setState({ showsEveryone: next })}
          />
        )}
      </fieldset>
    </>
  );
}

/** Says what the armed tool needs next. */
function ToolBar({ noun }: { noun: string }): ReactNode {
  const armed = useSpatial((state) => state.armed);
  const hasBody = useSpatial((state) => state.selected !== undefined);
  if (!armed) return null;
  const { tool, amount } = armed;
  const lacksBody = tool.needsBody && !hasBody;
  return (
    <div className="spatial-tool" role="status">
      <Crosshair size={14} />
      <span>{lacksBody ? `Click a ${noun} first.` : tool.hint}</span>
      {tool.amount && (
        <span className="spatial-amount">
          {tool.amount.label}
          <NumberInput
            label={tool.amount.label}
            value={amount}
            onChange={(next) => useSpatial.setState({ armed: { tool, amount: next } })}
          />
        </span>
      )}
      {!tool.needsPoint && (
        <Button variant="primary" disabled={lacksBody} onClick={() => applyTool()}>
          Apply
        </Button>
      )}
      <IconButton icon={X} label="Put the tool down" onClick={() => toggleTool(tool)} />
    </div>
  );
}

function Legend({ layout, surface }: { layout: Layout; surface: Surface }): ReactNode {
  useTheme((state) => state.theme);
  const byLevel = useSpatial((state) => state.coloursByLevel[surface]);
  const isSample = useSpatial((state) => state.view?.frame.bodies.ids.length === MOST_SHOWN);
  const overlays = useSpatial(
    useShallow(
      ({ view }) =>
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
    const detail = overlays.find((each) => each.startsWith(`${id} `))?.slice(id.length + 1);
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
      {!byLevel && layout.levels.length > 1 && <li className="spatial-aside">Pale ones are estimates</li>}
      {isSample && <li className="spatial-aside">A sample: zoom in to see all</li>}
    </ul>
  );
}
