import type { Project } from '../../project/project';
import { moverName } from '../../project/settings/scene-schema';
import type { Snapshot } from '../../project/snapshot';
import { holdingsOf } from '../interpretation/holdings';
import { type Interpretation, interpret } from '../interpretation/interpretation';
import { linksOf } from '../interpretation/links';
import type { Flag, Gauge, SceneFrame, SceneLayout } from '../scene';
import { seatHoldings } from './seating';

type IndexOf = (name: string) => number | undefined;

/** A number with no known top fills half its bar at this value. */
const HALF_FULL = 10;

/** Returns the function that turns a state of any level into a frame to draw. */
export function createPoser(
  project: Project,
  layout: SceneLayout,
  interpretation = interpret(project),
): (snapshot: Snapshot) => SceneFrame {
  const { senses } = interpretation;
  return (snapshot) => {
    const present = new Set(snapshot.objects.map(({ name }) => name));
    for (const { name } of snapshot.facts) if (senses.get(name)?.kind === 'mover') present.add(moverName(name));
    const shown = new Map<string, number>();
    for (const [at, { name, role }] of layout.objects.entries())
      if (role !== 'value' && present.has(name)) shown.set(name, at);
    const indexOf: IndexOf = (name) => shown.get(name);
    return {
      level: snapshot.level,
      ...seatHoldings(layout.objects, shown, holdingsOf(snapshot.facts, interpretation)),
      links: linksOf(snapshot.facts, senses, indexOf),
      gauges: gaugesOf(snapshot, interpretation, indexOf),
      flags: flagsOf(snapshot, interpretation, indexOf),
    };
  };
}

function gaugesOf({ facts, values }: Snapshot, { senses, meters }: Interpretation, indexOf: IndexOf): Gauge[] {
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
    gauges.push({
      object,
      name: fluent.name,
      text: String(Number(value.toPrecision(4))),
      share: Math.min(1, Math.max(0, share)),
    });
  }
  return gauges;
}

function flagsOf({ facts }: Snapshot, { senses }: Interpretation, indexOf: IndexOf): Flag[] {
  return facts.flatMap(({ name, terms }) => {
    const sense = senses.get(name);
    const object = sense?.kind === 'flag' ? indexOf(terms[sense.subject]) : undefined;
    if (sense?.kind !== 'flag' || object === undefined) return [];
    return [{ object, name: sense.value === undefined ? name : `${name} ${terms[sense.value]}`, blocks: sense.blocks }];
  });
}
