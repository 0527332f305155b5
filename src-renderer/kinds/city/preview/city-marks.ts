/** The colours of the bodies, and what is drawn and written beside them. */
import type { Bodies, Viewpoint } from '../../../../src-main/engine/regions/map/views';
import type { Point } from '../../../../src-main/engine/regions/observer';
import type { CitySetup, CityView } from '../../../../src-main/engine/studio/city/views';
import { type BodyColours, bodyColours, type Colours, mixed } from '../../../panels/map/drawing/colours';
import type { MapProjection } from '../../../panels/map/drawing/gestures';
import { type Mark, shapeOf } from '../../../panels/map/drawing/marks';
import type { Label } from '../../../panels/preview/scene/label-layer';
import { capitalised } from '../../../shell/ui/wording';
import { isInSight } from '../model/obstacles';

export const NAMED_COLOUR = '#ffb000';
/** Each look is mixed with each of these, so that no two neighbours seem to wear a uniform. */
const VARIATIONS = ['#ffffff', '#000000', '#b5483a', '#2f6f9f', '#3f8f5f', '#e8d9b0', '#6b4a8a'];
const HEAD_HEIGHT = 2;
/** At eye level, names and places are written within so many metres. */
const LEGIBLE_METRES = { agent: 22, place: 60 };
/** From above, they are written while a pixel covers less than so many metres. */
const LEGIBLE_SCALE = { agent: 0.07, place: 0.45 };
const MOST_NAMES = 10;

/** One picture of the maps. `bodies` are where they are drawn, and `selected` is an index into them, or -1. */
export interface CityPicture {
  city: CitySetup;
  view: CityView;
  bodies: Bodies;
  viewpoint: Viewpoint | undefined;
  selected: number;
  /** Where the selected agent or body is, even if it is not drawn. */
  subject: Point | undefined;
  colours: Colours;
}

export function cityColours(colours: Colours, byLevel: boolean): BodyColours {
  if (byLevel) return bodyColours(colours, true);
  const named = colours.looks.length - 1;
  const all = colours.looks.flatMap((colour, look) =>
    VARIATIONS.map((other) => (look === named ? mixed(NAMED_COLOUR, other, 0.06) : mixed(colour, other, 0.35))),
  );
  return {
    all,
    indexOf: ({ look, ids }, body) =>
      look[body] * VARIATIONS.length + ((Math.imul(ids[body], 0x9e3779b1) >>> 8) % VARIATIONS.length),
  };
}

/** A dot above the head of each named person. At eye level, only those within the observer's range have one. */
export function namedMarks(
  { view, bodies }: CityPicture,
  metresPerPixel: (at: Point) => number,
  eye: Viewpoint | undefined,
): Mark {
  const circles = view.frame.names.flatMap((_, index) => {
    const at: Point = [bodies.x[index], bodies.y[index]];
    if (eye && Math.hypot(at[0] - eye.at[0], at[1] - eye.at[1]) > eye.range) return [];
    return [...at, Math.max(0.06, 1.5 * metresPerPixel(at))];
  });
  return { form: 'dots', circles, height: 1.95, colour: NAMED_COLOUR, alpha: 1 };
}

/** A ring round whoever is selected, and their way so far. Stretches that nobody saw have the colour of level 1. */
export function selectionMarks({ view, subject, colours }: CityPicture, metresPerPixel: (at: Point) => number): Mark[] {
  const path = view.agent?.path ?? [];
  const stretches = [false, true].map((hadBody): Mark => {
    const points = path.flatMap((to, index) =>
      index > 0 && to.hadBody === hadBody ? [...path[index - 1].at, ...to.at] : [],
    );
    const starts = Uint32Array.from({ length: points.length / 4 + 1 }, (_, line) => 2 * line);
    const colour = hadBody ? colours.tones.fine : colours.tones.coarse;
    return {
      form: 'lines',
      shapes: { points: Float32Array.from(points), starts },
      colour,
      alpha: 1,
      pixels: hadBody ? 4 : 2.5,
    };
  });
  const circles = subject ? [...subject, Math.max(0.55, 8 * metresPerPixel(subject))] : [];
  return [
    ...stretches,
    { form: 'lines', shapes: shapeOf(view.story?.trail ?? []), colour: colours.accent, alpha: 0.9, pixels: 2.5 },
    { form: 'rings', circles, colour: colours.accent, alpha: 1, pixels: 3 },
  ];
}

/** The most important come first. `eye` is given for a view at eye level, in which walls hide what is behind them. */
export function cityLabels(picture: CityPicture, projection: MapProjection, eye: Point | undefined): Label[] {
  const { city, view, bodies, viewpoint, selected, subject, colours } = picture;
  const labels: Label[] = [];
  const add = (at: Point, height: number, label: Omit<Label, 'x' | 'y'>): void => {
    const pixel = projection.toScreen(at, height);
    if (pixel) labels.push({ ...label, x: pixel[0], y: pixel[1] - (label.style === 'place' ? 0 : 8) });
  };
  const away = (at: Point): number =>
    eye ? Math.hypot(at[0] - eye[0], at[1] - eye[1]) : projection.metresPerPixel(at);
  const isLegible = (at: Point, kind: 'agent' | 'place'): boolean =>
    away(at) < (eye ? LEGIBLE_METRES : LEGIBLE_SCALE)[kind] &&
    projection.toScreen(at, HEAD_HEIGHT) !== undefined &&
    (!eye || isInSight(city, eye, at));

  const title = view.story ? capitalised(view.story.title) : view.agent?.name;
  if (subject && title)
    add(subject, HEAD_HEIGHT, {
      key: 'selected',
      text: view.agent?.isIndoors ? `${title}, indoors` : title,
      style: 'agent',
      isSelected: true,
    });
  if (viewpoint && !eye)
    add(viewpoint.at, 0, { key: 'observer', text: 'Observer', style: 'agent', color: colours.accent });
  for (const { name, centre } of eye || city.sites.length < 2 ? [] : city.sites)
    if (away(centre) >= LEGIBLE_SCALE.place) add(centre, 0, { key: `site ${name}`, text: name, style: 'site' });
  const near = view.frame.names
    .map((name, index) => ({ name, index, at: [bodies.x[index], bodies.y[index]] as Point }))
    .filter(({ at, index }) => index !== selected && isLegible(at, 'agent'))
    .sort((one, other) => away(one.at) - away(other.at));
  for (const { name, index, at } of near.slice(0, MOST_NAMES))
    add(at, HEAD_HEIGHT, { key: `agent ${bodies.ids[index]}`, text: name, style: 'agent', color: NAMED_COLOUR });
  for (const [index, { text, at }] of city.layout.labels.entries())
    if (isLegible(at, 'place')) add(at, eye ? 3.8 : 0, { key: `spot ${index}`, text, style: 'place' });
  return labels;
}
