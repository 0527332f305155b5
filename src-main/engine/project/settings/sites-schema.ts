import { z } from 'zod';
import { filePath, names, pddlName, pddlText, share } from './schema-parts';

export const MAX_SITES = 2000;
export const MAX_ROADS = 20_000;
export const MAX_TRAVELLERS = 10_000;

const siteName = z
  .string()
  .overwrite((name) => name.trim().normalize('NFC'))
  .regex(/^[^/\p{Cc}]{1,100}$/u, 'expected a name of 1 to 100 characters, without "/"')
  .meta({ names: 'site' });

const metres = z.number().min(-1e9).max(1e9);
const stay = z.number().min(0).max(1e12);

const gateway = {
  leaves: pddlText
    .optional()
    .describe('What must hold of a traveller, ?self, as it leaves. Each level asks for the parts that it can state.'),
  arrives: pddlText.optional().describe('The effect that places a traveller, ?self, as it arrives.'),
};

const crowdSchema = z.strictObject({
  map: filePath.describe('The settings file of a crowd project, such as "square/alibi.json". It lists the "places".'),
  origin: z
    .tuple([metres, metres])
    .optional()
    .describe(
      "Where the map's top left corner lies, from the site's position. Among sites, the map is centred by default.",
    ),
  extras: z
    .strictObject({
      pool: pddlName('type').describe('The pool from which a followed person gets its name.'),
      home: pddlName('predicate').optional().describe('The predicate that gives an agent its home.'),
      job: pddlName('predicate').optional().describe('The predicate that gives an agent its work.'),
    })
    .optional()
    .describe("Lets the crowd's anonymous people become named agents when the observer follows them."),
});

export type SiteCrowdSettings = z.infer<typeof crowdSchema>;

const siteSchema = z.strictObject({
  name: siteName.meta({ names: undefined }).describe('The name of the site. Its residents are known as SITE/NAME.'),
  problem: filePath.optional().describe("Its PDDL problem. By default, the project's."),
  position: z.tuple([metres, metres]).describe('Its centre on the ground, as [x, z] in metres.'),
  importance: share.default(0).describe('How much the site matters, seen or not. It adds to observability.'),
  level: z.int().min(1).optional().describe('Pins the site to this level, whatever the observer and the budget.'),
  crowd: crowdSchema.optional().describe("The crowd map on which its agents walk. By default, the project's."),
  ...gateway,
});

const travellerSchema = z
  .strictObject({
    name: pddlName('object').describe("An agent of its home's problem. No other agent anywhere has this name."),
    home: siteName.describe('The site at which it starts.'),
    route: z.array(siteName).min(2).optional().describe('Sites that it visits in turn by itself, round and round.'),
    roams: z.boolean().default(false).describe('Whether it takes a road at random after each stay.'),
    stay: stay.optional().describe('The world seconds that it spends at a site before it moves on by itself.'),
  })
  .refine(({ route, roams }) => !(route && roams), 'a traveller has a "route" or "roams", not both');

const roadSchema = z.strictObject({
  between: z.tuple([siteName, siteName]).describe('The two sites that it joins, both ways.'),
  seconds: z.number().min(0.001).max(1e12).optional().describe('How long it takes. By default, its length over speed.'),
});

const travelSchema = z.strictObject({
  travellers: z
    .array(travellerSchema)
    .max(MAX_TRAVELLERS, `at most ${MAX_TRAVELLERS} travellers are allowed`)
    .default([])
    .describe('The agents that can go from site to site.'),
  carries: names(['function', 'predicate']).describe('Functions and predicates that are belongings of a traveller.'),
  ...gateway,
  roads: z
    .array(roadSchema)
    .max(MAX_ROADS, `at most ${MAX_ROADS} roads are allowed`)
    .optional()
    .describe('The ways between sites. Without this key, travellers go straight from any site to any other.'),
  traffic: filePath
    .optional()
    .describe('The settings file of a traffic project, such as "roads/alibi.json". Travellers take cars on its roads.'),
  speed: z.number().min(0.001).default(1.4).describe('Metres a second on the way.'),
  stay: stay.default(3600).describe('The world seconds that a traveller spends at a site, unless it has its own.'),
});

/** The keys of alibi.json for a world of many sites. */
export const sitesShape = {
  sites: z
    .array(siteSchema)
    .min(1)
    .max(MAX_SITES, `at most ${MAX_SITES} sites are allowed`)
    .optional()
    .describe('Places that share the levels and the clock, each with its own level and history.'),
  crowd: crowdSchema.optional().describe('The crowd map on which the agents walk. A site may have another.'),
  budget: z
    .number()
    .min(0)
    .optional()
    .describe('The milliseconds of computing that all sites and their maps may take for each world second.'),
  travel: travelSchema.prefault({}).describe('Who travels between the sites, by which roads and with what.'),
};
