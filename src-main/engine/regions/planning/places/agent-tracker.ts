import { atan2 } from '../../../base/maths';
import type { Point } from '../../observer';
import { ABSENT, type AgentReader, Motion, NO_PLACE } from '../site/agent-reader';
import type { AgentPoints } from '../site/agent-views';
import type { PlaceCoordinates } from './place-coordinates';

/** The metres by which rounding may lengthen a step. */
const SLACK = 1e-6;

/** One agent's step in metres, and where it was last shown. */
class Track {
  /** The reader that the step was read from. */
  reader: AgentReader | undefined = undefined;
  place = ABSENT;
  to = ABSENT;
  fromX = Number.NaN;
  fromY = Number.NaN;
  toX = Number.NaN;
  toY = Number.NaN;
  start = Number.NaN;
  end = Number.NaN;
  x = Number.NaN;
  y = Number.NaN;
  heading = 0;
  /** The world time at which it was at `x` and `y`, and the time and level of its site when its step was read. */
  shownAt = Number.NEGATIVE_INFINITY;
  siteTime = Number.NEGATIVE_INFINITY;
  siteLevel = 0;
  /** The speed of the fastest step that it was seen to take, in metres a second. */
  speed = 0;
}

/**
 * Gives the positions of a site's agents at any moment. An agent is on the straight line between the two places of the
 * step that it is taking, as far along as the time says.
 *
 * A step that was shown may yet be taken back, as by a denial, and a finer level may know better where an agent is. The
 * agent then walks from where it was last shown to where it belongs. That memory is no part of the run.
 */
export class AgentTracker {
  private tracks: Track[] = [];
  private agents: readonly string[] = [];
  private lanes: Map<string, number> | undefined;
  /** The x and y of each of `objects`, or NaN before it is first needed. */
  private points = new Float64Array(0);
  private objects: readonly string[] = [];
  private revision = -1;
  private readonly motion = new Motion();

  constructor(
    private readonly coordinates: PlaceCoordinates,
    private readonly presentReader: () => AgentReader,
    /** The tracker of the site that this one's replaces, as after an edit. It must not be used again. */
    earlier?: AgentTracker,
  ) {
    if (!earlier) return;
    this.tracks = earlier.tracks;
    this.agents = earlier.agents;
    this.objects = earlier.objects;
    this.points = earlier.points;
  }

  /** The reader of the turn under way. */
  get reader(): AgentReader {
    const reader = this.presentReader();
    if (reader.agents !== this.agents) this.takeAgents(reader.agents);
    if (reader.objects !== this.objects || this.coordinates.revision !== this.revision) this.takePlaces(reader.objects);
    return reader;
  }

  /** Returns an agent's index among the reader's agents, or -1. */
  laneOf(agent: string): number {
    const { agents } = this.reader;
    this.lanes ??= new Map(agents.map((name, lane) => [name, lane]));
    return this.lanes.get(agent) ?? -1;
  }

  /** Writes where the agents of some lanes are at a world time, from entry `first` on. */
  write(time: number, lanes: ArrayLike<number>, { x, y, heading, level }: AgentPoints, first: number): void {
    const { reader, tracks } = this;
    for (let at = 0; at < lanes.length; at++) {
      const lane = lanes[at];
      const track = tracks[lane];
      if (track.reader !== reader) this.readStep(reader, lane, track);
      if (track.place !== ABSENT) follow(track, time, reader.turnSeconds);
      x[first + at] = track.x;
      y[first + at] = track.y;
      heading[first + at] = track.heading;
      level[first + at] = track.place === ABSENT ? 0 : reader.levelOf(lane, track.place);
    }
  }

  /** The place at which the facts put an agent, if they put it anywhere. */
  placeOf(lane: number): string | undefined {
    const { reader, motion } = this;
    reader.readMotion(lane, motion);
    return motion.place < 0 ? undefined : reader.objects[motion.place];
  }

  /** Agents who were there before go on from where they were shown. */
  private takeAgents(agents: readonly string[]): void {
    const before = new Map(this.agents.map((name, lane) => [name, this.tracks[lane]]));
    this.tracks = agents.map((name) => before.get(name) ?? new Track());
    this.agents = agents;
    this.lanes = undefined;
  }

  /** An agent goes on from where it was shown, unless a place of its step has been moved or removed. */
  private takePlaces(objects: readonly string[]): void {
    const { objects: before, points } = this;
    const numbers =
      objects === before || before.length === 0 ? undefined : new Map(objects.map((name, at) => [name, at]));
    const renumbered = (object: number): number | undefined => {
      if (object < 0) return object;
      const [x, y] = this.pointOf(before[object]);
      if (!Number.isNaN(points[2 * object]) && (x !== points[2 * object] || y !== points[2 * object + 1]))
        return undefined;
      return numbers ? numbers.get(before[object]) : object;
    };
    this.tracks = this.tracks.map((track) => {
      const [place, to] = [track.place, track.to].map(renumbered);
      if (place === undefined || place < 0 || to === undefined) return new Track();
      return Object.assign(track, { place, to, reader: undefined });
    });
    this.objects = objects;
    this.points = new Float64Array(2 * objects.length).fill(Number.NaN);
    this.revision = this.coordinates.revision;
  }

  private readStep(reader: AgentReader, lane: number, track: Track): void {
    const { motion, points } = this;
    const { time: siteTime, level: siteLevel } = reader;
    reader.readMotion(lane, motion);
    const { place, from, to, start, end } = motion;
    const isOtherLevel = siteLevel !== track.siteLevel;
    if (place === ABSENT || (!isOtherLevel && wasPutAt(place, reader, lane, track))) track.x = track.y = Number.NaN;
    track.reader = reader;
    track.place = place;
    track.siteTime = siteTime;
    track.siteLevel = siteLevel;
    track.to = to;
    track.start = start;
    track.end = end;
    if (place === ABSENT) return;
    if (place === NO_PLACE) {
      const [x, y] = Number.isNaN(track.x) ? this.pointOf(reader.agents[lane]) : [track.x, track.y];
      track.fromX = track.toX = x;
      track.fromY = track.toY = y;
      return;
    }
    this.lookUp(from);
    this.lookUp(to);
    track.fromX = points[2 * from];
    track.fromY = points[2 * from + 1];
    track.toX = points[2 * to];
    track.toY = points[2 * to + 1];
    if (from === to) return;
    const across = track.toX - track.fromX;
    const down = track.toY - track.fromY;
    const length = Math.sqrt(across * across + down * down);
    track.speed = Math.max(track.speed, length / (end - start));
    if (length > 0) track.heading = atan2(down, across);
  }

  private lookUp(object: number): void {
    if (Number.isNaN(this.points[2 * object])) this.points.set(this.pointOf(this.objects[object]), 2 * object);
  }

  private pointOf(name: string): Readonly<Point> {
    return this.coordinates.of(name) ?? this.coordinates.centre;
  }
}

/** Tells whether a rule or a change from outside has put an agent at a place since its step was last read. */
function wasPutAt(place: number, reader: AgentReader, lane: number, track: Track): boolean {
  const seconds = reader.time - track.siteTime;
  if (place === track.place || place === NO_PLACE) return false;
  if (seconds === 0) return true;
  return place !== track.to && seconds < 2 * reader.turnSeconds && !reader.hasActedSince(lane, track.siteTime);
}

/** Moves an agent to where its step puts it at a time, or as far that way as it can have walked since it was shown. */
function follow(track: Track, time: number, turnSeconds: number): void {
  const { fromX, fromY, toX, toY, start, end } = track;
  const share = time >= end ? 1 : time <= start ? 0 : (time - start) / (end - start);
  const x = fromX + (toX - fromX) * share;
  const y = fromY + (toY - fromY) * share;
  const seconds = time - track.shownAt;
  track.shownAt = time;
  const gap = Math.sqrt((x - track.x) * (x - track.x) + (y - track.y) * (y - track.y));
  // After a longer pause it may have taken steps that nobody saw.
  const isInReach = !(gap > track.speed * seconds + SLACK) || seconds > turnSeconds || seconds < 0;
  if (isInReach) {
    track.x = x;
    track.y = y;
    return;
  }
  // It makes for the end of its step, so that it need not turn round on the way, and does not arrive early.
  if (track.speed === 0) track.speed = gap / turnSeconds;
  const across = toX - track.x;
  const down = toY - track.y;
  const left = Math.sqrt(across * across + down * down);
  if (left === 0 || seconds === 0) return;
  const part = Math.min((track.speed * seconds) / left, seconds / (Math.max(end - time, 0) + seconds));
  track.x += across * part;
  track.y += down * part;
  track.heading = atan2(down, across);
}
