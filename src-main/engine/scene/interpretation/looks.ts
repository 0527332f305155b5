import { Random } from '../../base/random';
import type { ObjectLook, SceneSettings, Shape } from '../../project/settings/scene-schema';
import type { SceneObject } from '../scene';
import type { Interpretation } from './interpretation';
import { NATURAL_COLORS, shapeNamedBy } from './named-shapes';
import { byFoldedName, isFixed, kindOf } from './survey';

const PLACE_COLORS = ['#7f8ba3', '#8f9f8a', '#a3927f', '#9487a8'];
const AGENT_COLORS = ['#f2994a', '#3fb6e8', '#ef6f9c', '#8bd05a', '#b48cf2', '#f2cf4a', '#45d0b5', '#ee6a5b'];
const THING_COLORS = ['#e3b95a', '#5ec9b5', '#a892ee', '#e58a72', '#77aee8', '#a3c964', '#df8cc4'];
const AGENT_SHAPES: Shape[] = ['robot', 'truck', 'drone', 'rover'];
const THING_SHAPES: Shape[] = ['box', 'crystal', 'sphere', 'cone'];

export type ChosenLook = ObjectLook & Required<Pick<ObjectLook, 'shape' | 'color' | 'size' | 'hidden'>>;

/**
 * Chooses each object's look. It comes from the `scene` key if that gives one, then from a telling word in the
 * object's name or types, and otherwise sets the object's kind apart from the others.
 */
export function chooseLooks(
  interpretation: Interpretation,
  scene: SceneSettings,
  isBoard: boolean,
): Map<string, ChosenLook> {
  const { survey, roles } = interpretation;
  const [byType, byObject] = [byFoldedName(scene.types), byFoldedName(scene.objects)];
  const [stacked, landmarks] = [kindsInRelation(interpretation, 'on'), kindsInRelation(interpretation, 'tie')];
  const kindsByRole = new Map<SceneObject['role'], string[]>();
  const looks = new Map<string, ChosenLook>();
  const toldOfSorts = new Map<string[], ObjectLook>();
  let agents = 0;
  for (const [name, role] of roles) {
    const kind = kindOf(survey, name);
    const kinds = kindsByRole.get(role) ?? [];
    kindsByRole.set(role, kinds);
    if (!kinds.includes(kind)) kinds.push(kind);
    const rank = kinds.indexOf(kind);
    const look = { shape: nth(THING_SHAPES, rank), color: nth(THING_COLORS, rank), size: 1, hidden: role === 'value' };
    if (role === 'agent') Object.assign(look, { shape: nth(AGENT_SHAPES, rank), color: nth(AGENT_COLORS, agents++) });
    else if (role !== 'thing') Object.assign(look, { shape: isBoard ? 'tile' : 'pad', color: nth(PLACE_COLORS, rank) });
    else if (stacked.has(kind)) look.shape = 'box';
    else if (landmarks.has(kind)) look.shape = 'beacon';
    const sorts = survey.sorts.get(name) ?? [];
    const named =
      role === 'agent' ? shapeNamedBy(sorts, role) : role === 'thing' && shapeNamedBy([name, ...sorts], role);
    if (named) Object.assign(look, { shape: named, color: NATURAL_COLORS[named] ?? look.color });
    const own = byObject.get(name);
    const told =
      (!own && toldOfSorts.get(sorts)) || merged([...sorts.toReversed().map((sort) => byType.get(sort)), own]);
    if (!own) toldOfSorts.set(sorts, told);
    looks.set(name, Object.assign(look, told));
  }
  return looks;
}

/** Lays looks over one another, the most general first. */
function merged(looks: (ObjectLook | undefined)[]): ObjectLook {
  // A shape puts aside the model that a wider type has.
  const layers = looks.map((layer) => (layer?.shape ? { model: undefined, ...layer } : layer));
  const clips = layers.flatMap((layer) => (layer?.animations ? [...byFoldedName(layer.animations)] : []));
  return Object.assign({}, ...layers, clips.length > 0 && { animations: Object.fromEntries(clips) });
}

/**
 * Picks one of a look's models. The choice depends only on the name, so an object keeps its model while others come and
 * go.
 */
export function modelFor(name: string, { model = [] }: Pick<ObjectLook, 'model'>): string | undefined {
  const choices = typeof model === 'string' ? [model] : model;
  if (choices.length < 2) return choices.at(0);
  return choices.at(new Random(...[...name].map((letter) => letter.charCodeAt(0))).below(choices.length));
}

function nth<T>(choices: T[], rank: number): T {
  return choices[rank % choices.length];
}

/** The kinds that are stacked or stacked on, or that are fixed to several places at once. */
function kindsInRelation({ survey, senses, roles }: Interpretation, wanted: 'on' | 'tie'): Set<string> {
  const kinds = new Set<string>();
  for (const [name, sense] of senses) {
    const relation = survey.relations.get(name);
    if (!relation || sense.kind !== wanted) continue;
    const [subjects, holders] = [[...relation.ranges[sense.subject]], [...relation.ranges[sense.holder]]];
    if (wanted === 'tie' && !(isFixed(relation) && roles.get(holders[0]) === 'place')) continue;
    for (const object of wanted === 'on' ? [...subjects, ...holders] : subjects) kinds.add(kindOf(survey, object));
  }
  return kinds;
}
