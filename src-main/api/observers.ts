/** How a game describes its observers, and how that is put to the world. */

import { z } from 'zod';
import { Refusal } from '../engine/base/refusal';
import { MAX_SITES } from '../engine/project/settings/sites-schema';
import type { Observer, SiteReading, Viewpoint } from '../engine/regions/observer';
import type { World } from '../engine/world/world';
import { named, text } from './call';
import { siteName, siteOfTraveller, splitName } from './regions';

/** It keeps an observability that equals a threshold from being rounded to just below it. */
const NUDGE = 1e-12;
const MOST_FOCUSED_NAMES = 100_000;

const share = z.number().min(0).max(1);
const metres = z.number().min(0);

const viewpointShape = {
  at: z.tuple([z.number(), z.number()]).optional(),
  height: z.number().optional(),
  heading: z.number().optional(),
  pitch: z.number().optional(),
  range: metres.optional(),
};

const measureShape = {
  site: siteName,
  observability: share.optional(),
  distance: z.union([metres, z.literal(Number.POSITIVE_INFINITY)], 'expected metres, 0 or more').optional(),
  visibility: share.optional(),
  centrality: share.optional(),
  focus: z.array(text).max(MOST_FOCUSED_NAMES).optional(),
};

const reading = named({ ...measureShape, ...viewpointShape }).superRefine((given, context) => {
  const message = faultOf(given);
  if (message) context.addIssue({ code: 'custom', message });
});

type Reading = z.output<z.ZodObject<typeof measureShape & typeof viewpointShape>>;

export const readingsSchema = z.array(reading).max(2 * MAX_SITES);

const placedObserver = named({ ...viewpointShape, readings: readingsSchema.optional() })
  .refine(({ at, readings }) => at ?? readings, 'expected "at" or "readings"')
  .refine(({ at, range }) => at ?? range === undefined, '"range" needs "at"');

/** A union of the two would not say which part of an observer is wrong. */
export const observerSchema = z
  .custom<'path' | 'away' | null | z.input<typeof placedObserver>>()
  .transform((given, context) => {
    if (given === null || given === 'away' || given === 'path') return given ?? 'away';
    const { data, error } = placedObserver.safeParse(given);
    for (const { path, message } of error?.issues ?? []) context.addIssue({ code: 'custom', path, message });
    return data ?? z.NEVER;
  });

/** Puts what a game has said into the world's terms. It throws a `Refusal` where that does not fit the world. */
export function worldObserver(world: World, given: z.output<typeof observerSchema>): Observer {
  if (typeof given === 'string') return given;
  const { readings, ...viewpoint } = given;
  const { kind, levelRules } = world.definition;
  if (!readings && viewpoint.range === undefined) return viewpoint;
  if (!levelRules && readings)
    throw new Refusal(`a ${kind} world has no sites to take readings of; say where the observer is`);
  if (!levelRules) throw new Refusal(`a ${kind} world takes the observer's range from its project`);
  if (!readings) return viewpoint;
  const others: Viewpoint[] = readings.filter(({ at }) => at);
  return {
    ...viewpoint,
    readings: readings.flatMap((each) => (each.at ? [] : measured(world, each, levelRules.observer.proximityRange))),
    ...(others.length > 0 && { others }),
  };
}

function faultOf(given: Reading): string | undefined {
  const { at, observability, distance, visibility, focus } = given;
  const stray = Object.keys(at ? measureShape : viewpointShape).find(
    (key) => given[key as keyof Reading] !== undefined,
  );
  if (stray) return at ? `an observer with "at" has no "${stray}"` : `"${stray}" needs "at"`;
  const isWeighed = distance !== undefined && visibility !== undefined;
  const isBare = distance === undefined && visibility === undefined;
  if (at || (observability === undefined ? isWeighed || (isBare && focus) : isBare)) return undefined;
  return 'expected "observability", or else "distance" and "visibility", or "focus", or "at"';
}

/**
 * An observability that the game gives is put as the distance and visibility which the project weighs to it. A focus
 * may name agents of several sites, so it may give a reading for each.
 */
function measured(world: World, given: Reading, proximityRange: number): SiteReading[] {
  const { site, observability = 1, distance, visibility, centrality, focus } = given;
  const { isPart } = world.definition;
  const part = observability > 0 ? observability + NUDGE : 0;
  const away = distance ?? (1 - part) * proximityRange;
  const measure = {
    distance: Number.isFinite(away) ? away : undefined,
    visibility: visibility ?? part,
    ...(centrality !== undefined && { centrality }),
  };
  // A run of one site alone is still told of all the project's sites.
  const known = (name: string | undefined): string | undefined => {
    if (isPart) return name;
    const region = world.region(name);
    return world.regions.length > 1 ? region.name : undefined;
  };
  if (!focus) return [{ site: known(site), ...measure }];
  if (focus.length === 0 && (site !== undefined || world.regions.length === 1))
    return [{ site: known(site), ...measure, focus }];
  const bySite = new Map<string | undefined, string[]>();
  for (const name of focus) {
    const { site: own = site, agent } = splitName(name);
    const key = known(own ?? (world.regions.length > 1 ? siteOfFocused(world, name) : undefined));
    if (!bySite.get(key)?.push(agent)) bySite.set(key, [agent]);
  }
  return Array.from(bySite, ([name, names]) => ({ site: name, ...measure, focus: names }));
}

function siteOfFocused(world: World, name: string): string {
  const { regions } = world;
  const { agent } = splitName(name);
  const site = siteOfTraveller(world, agent);
  if (site) return site.name;
  throw new Refusal(`"${name}" is no traveller; give the reading a site, or name it as "${regions[0].name}/${agent}"`);
}
