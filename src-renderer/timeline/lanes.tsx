import { Gamepad2 } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef } from 'react';
import { usePast } from '../past/store';
import { useWorld } from '../world/store';
import type { Block } from './blocks';
import { type Geometry, lanesInView } from './geometry';
import { useLaneGestures } from './gestures';

interface Props {
  geometry: Geometry;
  lanes: string[];
  blocks: readonly Block[];
  scrollTop: number;
  onScroll(scrollTop: number): void;
}

/** The scrolling list of the agents' names, over their painted actions. */
export function Lanes({ geometry, lanes, blocks, scrollTop, onScroll }: Props): ReactNode {
  const { laneHeight, lanesTop, gutter } = geometry;
  const list = useRef<HTMLDivElement>(null);
  const selected = useWorld((state) => state.selectedObject);
  const selectObject = useWorld((state) => state.selectObject);
  const controlled = useWorld((state) => state.world?.controlled);
  const absent = useWorld((state) => state.status?.absent);
  const answers = usePast((state) => state.answered?.answers);
  const answering = useMemo(() => new Set(answers?.flatMap(({ objects }) => objects)), [answers]);
  const firstAnswering = useMemo(() => lanes.findIndex((name) => answering.has(name)), [lanes, answering]);
  const [first, end] = lanesInView(geometry, scrollTop, lanes.length);
  const selectedLane = selected === undefined ? firstAnswering : lanes.indexOf(selected);

  useEffect(() => {
    if (!list.current || selectedLane < 0) return;
    const { scrollTop: top, clientHeight } = list.current;
    const laneTop = selectedLane * laneHeight;
    list.current.scrollTop = Math.min(laneTop, Math.max(top, laneTop + laneHeight - clientHeight));
  }, [selectedLane, laneHeight]);

  return (
    <div
      ref={list}
      className="timeline-lanes"
      style={{ top: lanesTop }}
      onScroll={(event) => onScroll(event.currentTarget.scrollTop)}
      {...useLaneGestures(geometry, blocks, lanes)}
    >
      <div style={{ height: lanes.length * laneHeight }}>
        {lanes.slice(first, end).map((name, index) => (
          <div key={name} className="timeline-lane" style={{ top: (first + index) * laneHeight, height: laneHeight }}>
            <button
              type="button"
              tabIndex={-1}
              className="timeline-agent truncate"
              style={{ width: gutter }}
              title={[
                name,
                controlled?.includes(name) && 'acts only when told to',
                absent?.includes(name) && 'is not in the world',
              ]
                .filter(Boolean)
                .join(' ')}
              aria-label={name}
              data-absent={absent?.includes(name)}
              data-answers={answering.has(name)}
              aria-pressed={name === selected}
              onClick={() => selectObject(name === selected ? undefined : name)}
            >
              {name}
              {controlled?.includes(name) && <Gamepad2 size={12} />}
            </button>
          </div>
        ))}
      </div>
    </div>
  );
}
