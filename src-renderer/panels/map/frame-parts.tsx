import { currentView } from '../../run/camera';
import { stepFrom } from '../../run/map/bounds';
import { currentStand, placeObserver, walkingSpeed } from '../../run/map/observer';
import { selectBody } from '../../run/map/store';
import { togglePlay } from '../../run/playback';
import type { FrameParts } from '../preview/kind';
import type { Steering } from '../preview/steering';
import './drawing/map.css';
import { Circle, Crosshair, Layers, MapPinPlus, Square, X } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import type { Layout, Tool } from '../../../src-main/engine/regions/map/views';
import { chooseReading } from '../../run/map/observer';
import { readingOf, type Surface, toggleLayer, toggleLevelColours, useMapUi } from '../../run/map/store';
import { applyTool, toggleTool } from '../../run/map/tools';
import { useWorld } from '../../run/store';
import { runCommand } from '../../shell/commands/registry';
import { Checkbox, NumberInput, Select } from '../../shell/ui/inputs';
import { Button, Divider, IconButton, Spacer } from '../../shell/ui/kit';
import { Legend } from './legend';

const TURN_DEGREES_PER_SECOND = 90;

/** The toolbar, keys and legend of a crowd, traffic or units world. The Preview and the Map both have them. */
export function frameParts(surface: Surface): FrameParts {
  return {
    className: 'spatial',
    controls: <Controls surface={surface} />,
    overlay: <ToolPrompt />,
    footer: <Footer surface={surface} />,
    keyHint: 'W A S D walk · arrows turn · double click moves the observer',
    steer,
    onKey,
  };
}

function steer([ahead, right, , turnLeft, alsoAhead]: Steering): void {
  const { at, heading } = currentStand();
  const speed = walkingSpeed();
  placeObserver({
    at: stepFrom(stepFrom(at, heading, (ahead + alsoAhead) * speed), heading + 90, right * speed),
    heading: heading - turnLeft * TURN_DEGREES_PER_SECOND,
  });
}

/**
 * Space plays or pauses. Escape puts the tool down, or else leaves the observer's eyes, or else clears the selection.
 */
function onKey(key: string): boolean {
  if (key === ' ') togglePlay();
  else if (key === 'Escape' && useMapUi.getState().armed) useMapUi.setState({ armed: undefined });
  else if (key === 'Escape' && currentView() !== 'eyes') selectBody(undefined);
  else return false;
  return true;
}

function Controls({ surface }: { surface: Surface }): ReactNode {
  const layout = useWorld((state) => state.map?.layout);
  if (!layout) return null;
  return (
    <>
      <ObserverControls />
      <Divider />
      <LayersMenu layout={layout}>
        <Switches layout={layout} surface={surface} />
      </LayersMenu>
      <Tools tools={layout.tools} />
      <Spacer />
    </>
  );
}

function Footer({ surface }: { surface: Surface }): ReactNode {
  const layout = useWorld((state) => state.map?.layout);
  return layout && <Legend layout={layout} surface={surface} />;
}

function ObserverControls(): ReactNode {
  const reading = useWorld(readingOf);
  const hasPath = useWorld((state) => state.map?.observer.path.length !== 0);
  const isRecording = useMapUi((state) => state.isRecording);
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

export function Tools({ tools }: { tools: Tool[] }): ReactNode {
  const id = useId();
  const armed = useMapUi((state) => state.armed?.tool);
  const buttons = tools.map((tool) => (
    <Button
      key={tool.id}
      variant={tools.length > 1 ? 'quiet' : 'plain'}
      title={tool.hint}
      aria-pressed={tool.id === armed?.id}
      popoverTarget={id}
      onClick={() => toggleTool(tool)}
    >
      {tool.label}
    </Button>
  ));
  if (tools.length < 2) return buttons;
  return (
    <>
      <Button icon={Crosshair} aria-pressed={armed !== undefined} popoverTarget={id}>
        {armed?.label ?? 'Orders'}
      </Button>
      <fieldset id={id} popover="auto" className="spatial-menu spatial-orders" aria-label="Orders">
        {buttons}
      </fieldset>
    </>
  );
}

/** `children` are the switches below the layers. */
export function LayersMenu({ layout, children }: { layout: Layout; children: ReactNode }): ReactNode {
  const id = useId();
  const layers = useMapUi((state) => state.layers);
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
        <Switch name="showsPath" label="The observer's path" />
        <hr />
        {children}
      </fieldset>
    </>
  );
}

function Switches({ layout, surface }: { layout: Layout; surface: Surface }): ReactNode {
  const byLevel = useMapUi((state) => state.coloursByLevel[surface]);
  return (
    <>
      <Checkbox label="Colour by level" checked={byLevel} onChange={() => toggleLevelColours(surface)} />
      {layout.looks.some(({ shape }) => shape === 'person') && (
        <Switch name="showsEveryone" label="Members of aggregates" />
      )}
      {surface === 'preview' && <Switch name="lowersWalls" label="Low walls and buildings" />}
    </>
  );
}

function Switch({ name, label }: { name: 'showsPath' | 'showsEveryone' | 'lowersWalls'; label: string }): ReactNode {
  const checked = useMapUi((state) => state[name]);
  return <Checkbox label={label} checked={checked} onChange={(next) => useMapUi.setState({ [name]: next })} />;
}

/** Says what the armed tool needs next. */
export function ToolPrompt(): ReactNode {
  const noun = useWorld((state) => state.map?.layout.noun[0] ?? state.city?.maps.at(-1)?.layout.noun[0]);
  const armed = useMapUi((state) => state.armed);
  const hasBody = useMapUi((state) => state.selected !== undefined);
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
            onChange={(next) => useMapUi.setState({ armed: { tool, amount: next } })}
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
