import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Occluder } from '../../../../src-main/engine/project/settings/scene-schema';
import { NumberInput, Select } from '../../../shell/ui/inputs';
import { IconButton } from '../../../shell/ui/kit';
import { changeOccluder, removeSelectedOccluder } from './model/scene-edits';
import { usePreview } from './model/store';

const SHAPES: { value: Occluder['shape']; label: string }[] = [
  { value: 'box', label: 'Wall' },
  { value: 'rock', label: 'Rock' },
  { value: 'cylinder', label: 'Tower' },
];
const SIDES = ['Width', 'Height', 'Depth'];

/** A form for the shape, size and rotation of the selected occluder. */
export function OccluderForm({ occluders }: { occluders: Occluder[] }): ReactNode {
  const index = usePreview((state) => state.selectedOccluder) ?? -1;
  if (!occluders[index]) return null;
  const { shape, size, turn } = occluders[index];
  const resize = (side: number, metres: number): void =>
    changeOccluder(index, 'size', size.with(side, metres) as Occluder['size']);
  return (
    <fieldset className="preview-occluder" aria-label="Selected occluder" data-inset>
      <Select label="Shape" value={shape} options={SHAPES} onChange={(next) => changeOccluder(index, 'shape', next)} />
      {SIDES.map((name, side) => (
        <span key={name} title={`${name} in metres`}>
          {name[0]}
          <NumberInput
            label={name}
            min={0.1}
            max={10_000}
            step="any"
            value={size[side]}
            onChange={(metres) => resize(side, metres)}
          />
        </span>
      ))}
      <span title="Turn in degrees">
        <NumberInput
          label="Turn"
          step={5}
          value={turn}
          onChange={(degrees) => changeOccluder(index, 'turn', degrees)}
        />
        °
      </span>
      <IconButton icon={Trash2} label="Remove the occluder" onClick={removeSelectedOccluder} />
    </fieldset>
  );
}
