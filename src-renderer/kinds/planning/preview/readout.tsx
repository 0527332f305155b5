import './readout.css';
import { type ReactNode, useCallback } from 'react';
import type { WorldView } from '../../../../src-main/engine/regions/planning/site/views';
import { useWorld } from '../../../run/store';
import { counted } from '../../../run/wording';
import { levelCss } from '../../../shell/theme/theme';
import { levelRings } from './model/level-rings';
import type { SensingMethod } from './model/measurement';
import { usePreview, useVisibility } from './model/store';

const METHODS: Record<SensingMethod, string> = {
  webgpu: 'Pixels counted by a WebGPU compute shader',
  webgl2: 'Pixels counted by a WebGL2 reduction',
  rays: 'Measured by ray casts',
  tiles: 'All sites measured in one WebGL2 pass',
};

/** Shows the sensor's two pictures of the site, and the figures that decide the level. */
export function Readout({ world }: { world: WorldView }): ReactNode {
  const observation = useWorld((state) => state.status?.observation);
  const level = useWorld((state) => state.status?.level ?? 1);
  const inFocus = useWorld((state) => state.status?.inFocus?.length);
  const shown = useWorld(({ pose }) => (pose?.isPast && !pose.inFocus ? pose.level : level));
  const finest = world.levels.length;
  return (
    <section className="preview-readout" aria-label="Observability">
      <Pictures />
      <dl>
        <Figure name="Proximity" value={observation?.proximity} />
        <Figure name="Visibility" value={observation?.visibility} />
        <Figure
          name="Observability"
          value={observation?.observability}
          color={levelCss(level)}
          ticks={world.levels.slice(1)}
        />
      </dl>
      <div className="level" style={{ color: levelCss(level) }}>
        <strong>Level {level}</strong>
        {inFocus !== undefined && (
          <span data-testid="in-focus" style={{ color: levelCss(finest) }}>
            {counted(inFocus, 'agent')} at L{finest}
          </span>
        )}
        {shown === level ? (
          <NextChange world={world} level={level} />
        ) : (
          <span style={{ color: levelCss(shown) }}>Showing a turn of L{shown}</span>
        )}
      </div>
    </section>
  );
}

function Pictures(): ReactNode {
  const pictures = usePreview((state) => state.pictures);
  const measurement = usePreview((state) => state.measurement);
  const adopt = useCallback(
    (holder: HTMLElement | null) => holder?.replaceChildren(...(pictures ? [pictures] : [])),
    [pictures],
  );
  return (
    <figure title={measurement && `${METHODS[measurement.method]}: the site without occluders, and as it is seen`}>
      <div ref={adopt} />
      <figcaption>
        <span>Site {measurement?.whole.toLocaleString('en')}</span>
        <span>Seen {measurement?.seen.toLocaleString('en')}</span>
      </figcaption>
    </figure>
  );
}

interface FigureProps {
  name: string;
  value: number | undefined;
  color?: string;
  ticks?: WorldView['levels'];
}

function Figure({ name, value, color, ticks = [] }: FigureProps): ReactNode {
  return (
    <>
      <dt>{name}</dt>
      <dd data-figure={name}>
        <span className="bar">
          <span style={{ width: `${(value ?? 0) * 100}%`, background: color }} />
          {ticks.map(({ number, observability }) => (
            <i
              key={number}
              title={`Level ${number} from ${observability}`}
              style={{ left: `${observability * 100}%`, background: levelCss(number) }}
            />
          ))}
        </span>
        {value?.toFixed(2) ?? '–'}
      </dd>
    </>
  );
}

/** Says how far the observer must move to change the level, at the present visibility. */
function NextChange({ world, level }: { world: WorldView; level: number }): ReactNode {
  const importance = useWorld(({ status, site }) => {
    const own = status?.allSites?.sites[site];
    return own ? Math.min(1, own.importance + own.recentImportance) : 0;
  });
  const attention = useWorld(({ status, site }) => status?.allSites?.sites[site]?.attention ?? 0);
  const hasCrowdMap = useWorld(({ status }) => status?.hasCrowdMap);
  const isHeld = useWorld(({ status }) => status?.pinnedLevel !== undefined);
  const rings = levelRings(world, useVisibility(), importance, attention);
  if (hasCrowdMap) return <span>Its crowd map saves the work</span>;
  if (isHeld) return <span>Held at any distance</span>;
  if (world.levels[0].isErrandLevel && level === 1) {
    const [{ starts }] = levelRings(world, 1);
    return starts >= 0 && <span>L2 if seen{starts < Infinity && ` within ${Math.floor(starts)} m`}</span>;
  }
  const [own, finer] = [level, level + 1].map((number) => rings.find((ring) => ring.level === number));
  return (
    <>
      {finer && finer.starts !== Infinity && (
        <span>
          {finer.starts < 0
            ? `L${level + 1} needs a clearer view`
            : `L${level + 1} within ${Math.floor(finer.starts)} m`}
        </span>
      )}
      {own && own.lasts >= 0 && (
        <span>
          {own.lasts === Infinity
            ? `L${level - 1} needs a worse view`
            : `L${level - 1} beyond ${Math.ceil(own.lasts)} m`}
        </span>
      )}
    </>
  );
}
