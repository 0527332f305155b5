import { Color, Matrix4, Vector3 } from 'three';
import type { Shape } from '../../../../../src-main/engine/project/settings/scene-schema';
import type { Flag, SceneLayout } from '../../../../../src-main/engine/scene/scene';
import type { ModelPlacer } from '../meshes/model-placer';
import type { ShapePool } from '../meshes/shape-pool';
import type { Prop } from '../meshes/shapes';
import { DistantPlaces } from './distant-places';
import type { FigureAnimator, ShownLink } from './figure-animator';
import { markPixels } from './level-marks';
import type { SitePalette } from './palette';
import { playingClips } from './playing-clips';

/** With more ties than this, only those of the selected object are drawn. */
const MOST_TIES = 40;
const MOST_DASHES = 27;
/** In a site of more objects than this, what is out of view or narrower than `NARROWEST` pixels is left out. */
const MOST_DRAWN_WHOLE = 3000;
const NARROWEST = 1.5;
const SPECK_PIXELS = 5;
/** A road between two places that have models is a dirt track, in either theme. */
const TRACK_COLOR = '#b8966a';
const PENNANT_COLORS = ['#4fd08a', '#f2cf4a', '#5fb4f5', '#e887d0'];

const colors = new Map<string, Color>();
const [matrix, stretch] = [new Matrix4(), new Vector3()];

export function colorOf(text: string): Color {
  const color = colors.get(text) ?? new Color(text);
  colors.set(text, color);
  return color;
}

/** The colour depends on the name alone, so that a flag keeps it while others come and go. */
function pennantColor(name: string): string {
  return PENNANT_COLORS[[...name].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % PENNANT_COLORS.length];
}

/** Fills the shape pool with one picture of the site: its objects, the links between them, and the flags on places. */
export class SiteShapes {
  private readonly distant = new DistantPlaces();

  constructor(
    private readonly pool: ShapePool,
    private readonly scene: SceneLayout,
    private readonly animator: FigureAnimator,
    private readonly palette: SitePalette,
    private readonly placer: ModelPlacer,
  ) {}

  /** `hasStreets` says that the ground already shows the paths. */
  place(selected: number, hasStreets: boolean): void {
    this.putBodies(selected);
    const { links } = this.animator;
    const hasFewTies = links.filter(({ link }) => link.kind === 'tie').length <= MOST_TIES;
    for (const shown of links) {
      const isOfSelected = shown.link.from === selected || shown.link.to === selected;
      if (shown.link.kind === 'path' && hasStreets && !shown.link.oneWay) continue;
      if (shown.link.kind !== 'tie' || hasFewTies || isOfSelected) this.putLink(shown, isOfSelected);
    }
    this.putFlags(this.animator.frame?.flags ?? []);
  }

  /** Puts a marker in its level's colour over each agent's head. */
  putLevels(levelOf: (agent: string) => number): void {
    const agents = this.scene.objects.filter(({ role }) => role === 'agent').length;
    for (const [at, { name, role, size, shape, model }] of this.scene.objects.entries()) {
      const { position, scale } = this.animator.figures[at];
      if (role !== 'agent' || scale === 0) continue;
      const level = levelOf(name);
      const height = size * scale * (model?.height ?? this.pool.heightOf(shape));
      const extent = Math.max(height, size * scale);
      const pixelsPerMetre = this.placer.scaleAt(position, 2 * extent, 0);
      const pixels = markPixels(level, extent * pixelsPerMetre, agents);
      if (pixels < NARROWEST) continue;
      const width = pixels / pixelsPerMetre;
      const tip = position.clone().setY(position.y + height * 1.05);
      this.put('marker', tip, 0, width, colorOf(this.palette.level(level)), at);
    }
  }

  private putBodies(selected: number): void {
    const playing = playingClips(this.scene, this.animator, this.placer);
    for (const [at, object] of this.scene.objects.entries()) {
      const { role, shape, size, color, model } = object;
      const { position, heading, scale } = this.animator.figures[at];
      if (scale === 0) continue;
      const width = size * scale;
      if (role === 'region') {
        const wash = colorOf(this.palette.site).clone().lerp(colorOf(color), 0.22);
        this.put('field', position, 0, [width, this.scene.unit * 0.012, width], wash, at);
      } else if (role === 'agent' && this.isSpeck(position, width * Math.max(1, model?.height ?? 1)))
        this.putSpeck(position, colorOf(color), at);
      else if (model) this.placer.putObject(object, position, heading, width, colorOf(color), at, playing.get(at));
      else if (role === 'place') this.putPlace(shape, position, heading, width, colorOf(color), at);
      else if (this.pixelsOf(position, width) > 0) this.put(shape, position, heading, width, colorOf(color), at);
      if (at !== selected) continue;
      const halo = width * (role === 'agent' || role === 'thing' ? 1.5 : 1.08);
      this.put('halo', position, 0, halo, colorOf(this.palette.accent));
    }
  }

  /** In a large site, an agent that would be too small to see is drawn as a speck of its colour. */
  private isSpeck(at: Vector3, extent: number): boolean {
    const pixels = this.pixelsOf(at, extent);
    return pixels > 0 && pixels < SPECK_PIXELS;
  }

  private putSpeck(at: Vector3, color: Color, owner: number): void {
    const pixelsPerMetre = this.placer.scaleAt(at, this.scene.unit);
    if (pixelsPerMetre > 0) this.put('marker', at, 0, SPECK_PIXELS / pixelsPerMetre, color, owner);
  }

  private putPlace(shape: Shape, at: Vector3, heading: number, width: number, color: Color, owner: number): void {
    const pixels = this.pixelsOf(at, width);
    const square = pixels > 0 ? this.distant.squareOf(at.x, at.z, width, pixels) : 'drawn';
    if (square === 'own') this.put(shape, at, heading, width, color, owner);
    else if (square !== 'drawn')
      this.put('tile', new Vector3(square.x, 0, square.z), 0, [square.side, width, square.side], color, owner);
  }

  /** Returns how wide something that lies within `reach` of a point is on screen. It is unbounded in a small site. */
  private pixelsOf(at: Vector3, width: number, reach = width): number {
    if (this.scene.objects.length <= MOST_DRAWN_WHOLE) return Number.POSITIVE_INFINITY;
    return width * this.placer.scaleAt(at, reach);
  }

  private putLink({ link, presence }: ShownLink, isOfSelected: boolean): void {
    const { objects, unit } = this.scene;
    const from = this.animator.figures[link.from].position;
    const to = this.animator.figures[link.to].position;
    const span = from.distanceTo(to);
    const isOnBoard = objects[link.from].shape === 'tile' && span < objects[link.from].size * 1.2;
    if (isOnBoard && link.kind === 'path' && !link.oneWay) return;
    if (!isOfSelected && this.pixelsOf(from, unit * 0.36, span) < NARROWEST) return;
    const heading = Math.atan2(to.x - from.x, to.z - from.z);
    // A link ends just under the rim of a place's pad. A model may not fill its circle, so there it runs further in.
    const [start, end] = [objects[link.from], objects[link.to]].map(({ role, size, model }) =>
      role === 'place' ? Math.min(0.45, (size * (model ? 0.32 : 0.46)) / span) : 0,
    );
    const length = span * (1 - start - end);
    const along = (share: number, height = 0): Vector3 =>
      from
        .clone()
        .lerp(to, start + share * (1 - start - end))
        .setY(height * unit);
    if (link.kind === 'tie') {
      const color = colorOf(isOfSelected ? this.palette.accent : this.palette.tie);
      const dashes = Math.min(MOST_DASHES, Math.ceil((length / unit) * 3));
      for (let dash = 0.5; dash < dashes; dash++) {
        this.put(
          'road',
          along(dash / dashes),
          heading,
          [unit * 0.035 * presence, unit * 0.02, length / dashes / 2],
          color,
        );
      }
    } else if (link.kind === 'mark') {
      // A mark that blocks one way only has an arrow for that way.
      const danger = colorOf(this.palette.danger);
      this.put('barrier', along(link.oneWay ? 0.6 : 0.5, 0.04), heading, unit * 0.62 * presence, danger);
      if (link.oneWay) this.put('arrow', along(0.33, 0.04), heading, unit * 0.3 * presence, danger);
    } else {
      if (!isOnBoard)
        this.put(
          'road',
          along(0.5),
          heading,
          [unit * 0.36 * presence, unit * 0.04, length],
          colorOf(objects[link.from].model && objects[link.to].model ? TRACK_COLOR : this.palette.road),
        );
      if (link.oneWay)
        this.put('arrow', along(0.5, 0.055), heading, unit * 0.4 * presence, colorOf(this.palette.arrow));
    }
  }

  private putFlags(flags: Flag[]): void {
    const counts = new Map<number, number>();
    for (const { object, name, blocks } of flags) {
      const { role, size } = this.scene.objects[object];
      const { position, scale } = this.animator.figures[object];
      if (role !== 'place' || this.pixelsOf(position, size) < NARROWEST) continue;
      if (blocks) {
        this.put('fence', position, 0, size * scale, colorOf(this.palette.danger));
        continue;
      }
      const rank = counts.get(object) ?? 0;
      counts.set(object, rank + 1);
      const foot = new Vector3().setFromCylindricalCoords(size * 0.45, 2.2 + rank * 0.6, 0).add(position);
      this.put('pennant', foot, 0, this.scene.unit * scale * 0.9, colorOf(pennantColor(name)));
    }
  }

  private put(
    shape: Shape | Prop,
    at: Vector3,
    heading: number,
    size: number | [number, number, number],
    color: Color,
    owner?: number,
  ): void {
    if (typeof size === 'number') stretch.setScalar(size);
    else stretch.set(...size);
    this.pool.put(shape, matrix.makeRotationY(heading).scale(stretch).setPosition(at), color, owner);
  }
}
