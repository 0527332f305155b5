import { type ComponentProps, type ReactNode, useEffect, useRef } from 'react';
import { Scroller } from '../../shell/ui/scroller';
import { lanesInView } from './geometry';
import { useLaneGestures } from './input';
import type { Room, Tracks } from './kind';

interface LaneListProps {
  tracks: Tracks;
  room: Room;
  onScroll(scrollTop: number): void;
}

/** The scrolling list of the lanes' names. It lies over the canvas, and renders only the lanes in view. */
export function LaneList({ tracks, room, onScroll }: LaneListProps): ReactNode {
  const { gutter, lanesTop, laneHeight, laneCount, reveal, noLanesText } = tracks;
  const list = useRef<HTMLDivElement>(null);
  const revealed = useRef<Tracks['reveal']>(undefined);
  const [first, end] = lanesInView(tracks, room);

  // Moving the panel in the dock scrolls the list to its top without an event, which would part the names from the canvas.
  useEffect(() => {
    const element = list.current;
    if (!element || room.height === 0) return;
    element.scrollTop = room.scrollTop;
    onScroll(element.scrollTop);
  }, [room.width, room.height]);

  useEffect(() => {
    if (!list.current || !reveal) return;
    const isNewGroup = reveal.group !== undefined && reveal.group !== revealed.current?.group;
    const isNewName = reveal.name !== undefined && reveal.name !== revealed.current?.name;
    revealed.current = reveal;
    if (reveal.lane < 0 || (!isNewGroup && !isNewName)) return;
    const { scrollTop, clientHeight } = list.current;
    const top = reveal.lane * laneHeight;
    list.current.scrollTop = isNewGroup ? top : Math.min(top, Math.max(scrollTop, top + laneHeight - clientHeight));
  });

  return (
    <Scroller
      label="Lanes"
      ref={list}
      className="timeline-lanes"
      style={{ top: lanesTop }}
      data-rows={laneCount}
      onScroll={(event) => onScroll(event.currentTarget.scrollTop)}
      {...useLaneGestures(tracks)}
    >
      <div style={{ height: laneCount * laneHeight }}>
        {Array.from({ length: end - first }, (_, index) => first + index).map((lane) => (
          <div key={lane} className="timeline-lane" style={{ top: lane * laneHeight, height: laneHeight }}>
            <div style={{ width: gutter }}>{tracks.laneName(lane)}</div>
          </div>
        ))}
      </div>
      {laneCount === 0 && noLanesText && (
        <p className="timeline-no-lanes" style={{ left: gutter }}>
          {noLanesText}
        </p>
      )}
    </Scroller>
  );
}

/** The button that names a lane and selects its agent. */
export function LaneName({
  isSelected,
  isAbsent,
  ...rest
}: ComponentProps<'button'> & { isSelected: boolean; isAbsent?: boolean }): ReactNode {
  return (
    <button
      type="button"
      className="timeline-agent truncate"
      aria-pressed={isSelected}
      data-absent={isAbsent}
      {...rest}
    />
  );
}
