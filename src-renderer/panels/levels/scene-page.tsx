import { Eye, EyeOff, Plus, RotateCcw, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { JsonPath } from '../../../src-main/engine/project/json-edit';
import type { ObjectLook, SceneSettings } from '../../../src-main/engine/project/settings/scene-schema';
import type { Overview } from '../../../src-main/engine/tools/language/levels/overview';
import { Button, IconButton } from '../../shell/ui/kit';
import {
  ChoiceRow,
  ChoiceSetting,
  ColourSetting,
  change,
  NamePicker,
  NumberRow,
  NumberSetting,
  NumbersSetting,
  Row,
  Section,
} from './fields';

/** No more positions than this are listed. So many are better dragged in the preview. */
const MOST_POSITIONS = 100;
const OCCLUDER_DISTANCE = 45;

function LookCard({ path, name, look }: { path: JsonPath; name: string; look: ObjectLook | undefined }): ReactNode {
  return (
    <fieldset className="levels-card" aria-label={name}>
      <div className="levels-line">
        <span className="levels-title mono truncate">{name}</span>
        {look && <IconButton icon={RotateCcw} label={`Reset ${name}`} onClick={() => change(path, undefined)} />}
        <IconButton
          icon={look?.hidden ? EyeOff : Eye}
          label={`Hide ${name}`}
          pressed={Boolean(look?.hidden)}
          onClick={() => change([...path, 'hidden'], look?.hidden ? undefined : true)}
        />
      </div>
      <div className="levels-line">
        <ChoiceSetting path={[...path, 'shape']} label={`Shape of ${name}`} unset="auto" />
        <NumberSetting path={[...path, 'size']} label={`Size of ${name}`} step={0.1} placeholder="size" />
        <ColourSetting path={[...path, 'color']} label={`Colour of ${name}`} />
      </div>
    </fieldset>
  );
}

/** Returns the names that the file has, and those that it lacks. The file may spell a name in another letter case. */
function withUnwritten(written: object, names: string[]): { written: string[]; unwritten: string[] } {
  const keys = Object.keys(written);
  const taken = new Set(keys.map((key) => key.toLowerCase()));
  return { written: keys, unwritten: names.filter((name) => !taken.has(name)) };
}

function OccluderCard({ index }: { index: number }): ReactNode {
  const path = ['scene', 'occluders', index];
  const name = `Occluder ${index + 1}`;
  return (
    <fieldset className="levels-card" aria-label={name}>
      <div className="levels-line">
        <span className="levels-title">{name}</span>
        <IconButton icon={Trash2} label={`Remove ${name}`} onClick={() => change(path, undefined)} />
      </div>
      <ChoiceRow path={[...path, 'shape']} label="Shape" />
      <NumberRow path={[...path, 'turn']} label="Turn in degrees" step={15} />
      <Row path={[...path, 'at']} label="At">
        <NumbersSetting path={[...path, 'at']} label="At" parts={['x', 'z']} />
      </Row>
      <Row path={[...path, 'size']} label="Size">
        <NumbersSetting path={[...path, 'size']} label="Size" parts={['width', 'height', 'depth']} />
      </Row>
    </fieldset>
  );
}

/** New occluders stand around the site, each at an angle of its own. */
function newOccluder(count: number): { at: number[] } {
  return { at: [Math.sin(count), Math.cos(count)].map((part) => Math.round(part * OCCLUDER_DISTANCE)) };
}

export function ScenePage({ overview, scene }: { overview: Overview; scene: SceneSettings }): ReactNode {
  const types = withUnwritten(scene.types, overview.kinds);
  const objects = withUnwritten(scene.objects, overview.objects);
  const positions = withUnwritten(scene.positions, overview.objects);
  const card = (key: 'types' | 'objects', name: string): ReactNode => (
    <LookCard
      key={name}
      path={['scene', key, name]}
      name={name}
      look={Object.hasOwn(scene[key], name) ? scene[key][name] : undefined}
    />
  );
  const { length: occluderCount } = scene.occluders;
  return (
    <>
      <Section title="Looks by type">
        {[...types.written, ...types.unwritten].sort().map((name) => card('types', name))}
      </Section>
      <Section title="Looks by object">
        {objects.written.map((name) => card('objects', name))}
        <NamePicker
          label="Style an object"
          names={objects.unwritten}
          onPick={(name) => change(['scene', 'objects', name], {})}
        />
      </Section>
      <Section title="Positions">
        {positions.written.slice(0, MOST_POSITIONS).map((name) => (
          <div key={name} className="levels-line">
            <span className="levels-title mono truncate" title={name}>
              {name}
            </span>
            <NumbersSetting path={['scene', 'positions', name]} label={name} parts={['x', 'z']} />
            <IconButton
              icon={RotateCcw}
              label={`Let ${name} be laid out`}
              onClick={() => change(['scene', 'positions', name], undefined)}
            />
          </div>
        ))}
        {positions.written.length > MOST_POSITIONS && (
          <span className="muted">{positions.written.length - MOST_POSITIONS} more are in alibi.json.</span>
        )}
        <NamePicker
          label="Place an object"
          names={positions.unwritten}
          onPick={(name) => change(['scene', 'positions', name], [0, 0])}
        />
      </Section>
      <Section title="Occluders">
        {[...scene.occluders.keys()].map((index) => (
          <OccluderCard key={index} index={index} />
        ))}
        <Button
          variant="quiet"
          icon={Plus}
          onClick={() => change(['scene', 'occluders', occluderCount], newOccluder(occluderCount))}
        >
          Add an occluder
        </Button>
      </Section>
    </>
  );
}
