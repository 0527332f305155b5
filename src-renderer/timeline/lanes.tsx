import { type ReactNode, useEffect, useRef } from 'react';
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
  const [first, end] = lanesInView(geometry, scrollTop, lanes.length);
  const selectedLane = selected === undefined ? -1 : lanes.indexOf(selected);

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
              title={name}
              aria-pressed={name === selected}
              onClick={() => selectObject(name === selected ? undefined : name)}
            >
              {name}
            </button>
          </div>
        ))}
      </div>
    </div>
  );
}
