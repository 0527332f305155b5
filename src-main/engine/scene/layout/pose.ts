import type { Call } from '../../pddl/model';
import type { Project } from '../../project/project';
import { moverName } from '../../project/settings/scene-schema';
import type { Snapshot } from '../../project/snapshot';
import { holdingsOf } from '../interpretation/holdings';
import { type Interpretation, interpret } from '../interpretation/interpretation';
import { LINK_KINDS, linksOf } from '../interpretation/links';
import { byFoldedName, isFixed } from '../interpretation/survey';
import type { Amount, Flag, Gauge, SceneFrame, SceneLayout, SceneLink } from '../scene';
import { seatHoldings } from './seating';

type IndexOf = (name: string) => number | undefined;

/** A number with no known top fills half its bar at this value. */
const HALF_FULL = 10;

/** Turns a state of any level into a frame to draw. */
export type Poser = (snapshot: Snapshot) => SceneFrame;

/** The objects that a state has, and what follows from that alone. */
interface Cast {
  objects: Snapshot['objects'];
  movers: string;
  shown: Map<string, number>;
  tracks: SceneLink[];
  /** By predicate, the facts that were last drawn as links, and those links. */
  links: Map<string, { facts: Call[]; links: SceneLink[] }>;
}

/**
 * A poser keeps what its last frame has in common with the next, so that a large map is worked through only once. The
 * links that no action changes come first in a frame.
 */
export function createPoser(project: Project, layout: SceneLayout): Poser {
  const interpretation = interpret(project);
  const { senses, survey } = interpretation;
  const bars = numbersWithBars(project, interpretation);
  const linking = [...survey.relations.values()]
    .filter(({ name }) => LINK_KINDS.some((kind) => kind === senses.get(name)?.kind))
    .sort((first, second) => Number(isFixed(second)) - Number(isFixed(first)))
    .map(({ name }) => name);
  let last: Cast | undefined;
  return (whole) => {
    const linkFacts = new Map(linking.map((name): [string, Call[]] => [name, []]));
    const snapshot = { ...whole, facts: [] as Call[] };
    for (const fact of whole.facts) if (senses.has(fact.name)) (linkFacts.get(fact.name) ?? snapshot.facts).push(fact);
    const movers = snapshot.facts
      .filter(({ name }) => senses.get(name)?.kind === 'mover')
      .map(({ name }) => moverName(name));
    if (!last || last.movers !== movers.join() || !isSameList(last.objects, snapshot.objects))
      last = castOf(layout, snapshot.objects, movers);
    const { shown, tracks, links } = last;
    const indexOf: IndexOf = (name) => shown.get(name);
    for (const [name, facts] of linkFacts)
      if (!isSameList(links.get(name)?.facts, facts))
        links.set(name, { facts, links: linksOf(facts, senses, indexOf) });
    return {
      level: snapshot.level,
      ...seatHoldings(layout.objects, shown, holdingsOf(snapshot.facts, interpretation)),
      links: tracks.concat(...Array.from(links.values(), (each) => each.links)),
      ...readingsOf(snapshot, interpretation, bars, indexOf),
      flags: flagsOf(snapshot, interpretation, indexOf),
    };
  };
}

function isSameList<Item>(known: readonly Item[] | undefined, items: readonly Item[]): boolean {
  return known?.length === items.length && known.every((item, at) => item === items[at]);
}

function castOf(layout: SceneLayout, objects: Snapshot['objects'], movers: string[]): Cast {
  // Where places are buildings, they and their tracks stay in the picture at a level that knows nothing of them.
  const hasBuildings = layout.objects.some(({ role, model }) => role === 'place' && model !== undefined);
  const isBuilt = (at: number): boolean => hasBuildings && layout.objects[at].role === 'place';
  const present = new Set([...objects.map(({ name }) => name), ...movers]);
  const shown = new Map<string, number>();
  for (const [at, { name, role }] of layout.objects.entries())
    if (role !== 'value' && (present.has(name) || isBuilt(at))) shown.set(name, at);
  const tracks = layout.paths
    .filter((ends) => ends.every(isBuilt) && ends.some((at) => !present.has(layout.objects[at].name)))
    .map(([from, to]): SceneLink => ({ from, to, kind: 'path', name: '', oneWay: false }));
  return { objects, movers: movers.join(), shown, tracks, links: new Map() };
}

/** A bar promises a top, so a number gets one only if an action fills it up, or if the `scene` key asks for it. */
function numbersWithBars({ settings }: Project, { survey }: Interpretation): Set<string> {
  const refills = survey.actions
    .flatMap(({ numbers }) => numbers)
    .filter(({ assigned }) => assigned?.kind === 'fluent' || (assigned?.kind === 'number' && assigned.value > 0));
  return new Set([...refills.map(({ fluent }) => fluent.name), ...byFoldedName(settings.scene.predicates).keys()]);
}

function readingsOf(
  { facts, values }: Snapshot,
  { senses, meters }: Interpretation,
  bars: Set<string>,
  indexOf: IndexOf,
): Pick<SceneFrame, 'gauges' | 'amounts'> {
  const amounts: Amount[] = [];
  const gauges: Gauge[] = [];
  for (const { name, terms } of facts) {
    const sense = senses.get(name);
    const object = sense?.kind === 'gauge' ? indexOf(terms[sense.subject]) : undefined;
    if (sense?.kind !== 'gauge' || object === undefined) continue;
    const text = terms[sense.value];
    gauges.push({
      object,
      name,
      text,
      share: Math.max(0, sense.steps.indexOf(text)) / Math.max(1, sense.steps.length - 1),
    });
  }
  for (const { fluent, value } of values) {
    const object = meters.has(fluent.name) ? indexOf(fluent.terms[0]) : undefined;
    if (object === undefined) continue;
    const share = value / (meters.get(fluent.name) ?? Math.abs(value) + HALF_FULL);
    const amount = {
      object,
      name: fluent.name,
      text: String(Number.isInteger(value) ? value : Number(value.toFixed(2))),
    };
    if (bars.has(fluent.name)) gauges.push({ ...amount, share: Math.min(1, Math.max(0, share)) });
    else amounts.push(amount);
  }
  return { gauges, amounts };
}

function flagsOf({ facts }: Snapshot, { senses }: Interpretation, indexOf: IndexOf): Flag[] {
  return facts.flatMap(({ name, terms }) => {
    const sense = senses.get(name);
    const object = sense?.kind === 'flag' ? indexOf(terms[sense.subject]) : undefined;
    if (sense?.kind !== 'flag' || object === undefined) return [];
    return [{ object, name: sense.value === undefined ? name : `${name} ${terms[sense.value]}`, blocks: sense.blocks }];
  });
}
