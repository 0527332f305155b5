import { z } from 'zod';
import { readRunFile } from '../../base/run-file';
import { MAX_SITES, MAX_TRAVELLERS } from '../../project/settings/sites-schema';
import { RUN_FORMAT } from '../../regions/planning/formats/grounded-run';
import { LIFTED_FORMAT } from '../../regions/planning/formats/lifted-run';
import { savedSimulationSchema } from '../../regions/planning/formats/saved-simulation';

const call = z.string().regex(/^\([^\s()]+( [^\s()]+)*\)$/, 'expected a call, as "(coins marco)"');
const time = z.number().min(0);
const share = z.number().min(0).max(1);
const level = z.int().min(1);

const site = z.object({
  name: z.string(),
  importance: share,
  recentImportance: share.default(0),
  memory: z.object({ strength: share, time }),
  /** Without a distance it is out of reach. */
  reading: z.object({ distance: z.number().optional(), visibility: z.number() }),
  ceiling: level.optional(),
  /** A turn under way whose actions were forced or denied. */
  proposal: z
    .object({ actions: z.array(call).optional(), told: z.array(call), resting: z.array(z.string()).default([]) })
    .optional(),
  isHeld: z.boolean().optional(),
  run: savedSimulationSchema,
});

const traveller = z.object({
  name: z.string(),
  site: z.string(),
  journey: z
    .object({
      from: z.string(),
      departs: time,
      arrives: time,
      way: z.array(z.object({ site: z.string(), time })),
    })
    .optional(),
  since: time,
  bound: z.string().optional(),
  stop: z.int().min(0),
  facts: z.array(call),
  values: z.array(z.tuple([call, z.number()])),
  hindrance: z.object({ reason: z.string(), until: time }).optional(),
});

export const choicesSchema = z.array(
  z.object({
    review: z.int().min(0),
    time,
    site: z.string(),
    ceiling: level.optional(),
    paused: z.literal(true).optional(),
  }),
);

/** A saved run of all sites. It has the format of their runs. Sites and travellers go by name. */
const savedSitesSchema = z.object({
  format: z.literal([RUN_FORMAT, LIFTED_FORMAT]),
  kind: z.literal('run'),
  world: z.literal('sites'),
  project: z.string(),
  seed: z.int().min(0),
  time,
  budget: z.number().min(0).optional(),
  reviews: z.int().min(0),
  choices: choicesSchema,
  sites: z.array(site).min(1).max(MAX_SITES),
  travellers: z.array(traveller).max(MAX_TRAVELLERS),
});

export type SavedSites = z.infer<typeof savedSitesSchema>;
export type SavedSite = z.infer<typeof site>;
export type SavedTraveller = z.infer<typeof traveller>;

export function readSavedSites(text: string): SavedSites {
  return readRunFile(text, 'sites', LIFTED_FORMAT, savedSitesSchema);
}
