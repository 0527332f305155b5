import { type Job, LimitError, UNWATCHED } from '../../../src-main/engine/base/job';
import { Refusal } from '../../../src-main/engine/base/refusal';
import type { ProjectSource } from '../../../src-main/engine/project/source/source';
import { kindOf } from '../../../src-main/engine/project/source/source';
import { soundWorld } from '../../../src-main/engine/tools/compare/sound-world';
import { readDesign } from '../../../src-main/engine/tools/design/design';
import { ProjectAnalysis } from '../../../src-main/engine/tools/language/analysis/analysis';
import { schemasAt } from '../../../src-main/engine/tools/language/analysis/schema-tree';
import { diagnose } from '../../../src-main/engine/tools/language/checks/diagnostics';
import { readSavedRun } from '../../../src-main/engine/world/saving/saving';
import { readProjectSource } from '../../../src-main/files/project-folder';
import { awkwardLike, type Damage, damagedText, damagesOf, requireNoNaN } from './damage';
import { openStudio } from './studio';
import { withSettings } from './worlds';

const WALK = {
  loop: true,
  path: [
    { time: 0, at: [3, 3], heading: 20 },
    { time: 0.5, at: [90, 60] },
  ],
};

/** Small projects, with the parts of their schema that they leave out. */
const SMALL_PROJECTS: Record<string, [folder: string, more: object]> = {
  planning: [
    'resources/examples/rovers',
    { horizon: { turns: 2 }, scene: { occluders: [{ at: [5, 5] }], types: { rover: { size: 2 } } } },
  ],
  living: ['resources/examples/smugglers', {}],
  sites: ['resources/embedding/valley', {}],
  crowd: [
    'resources/templates/crowd',
    {
      observer: { range: 6, ...WALK },
      needs: [{ name: 'hunger' }],
      resources: [{ name: 'coins', start: [1, 3] }],
      exits: [{ name: 'door', at: [[27, 6]] }],
      closed: [{ at: [[20, 2]], to: ['visitors'] }],
      events: [{ name: 'fire', at: [10, 10] }],
    },
  ],
  maze: [
    'resources/templates/traffic',
    {
      cars: 20,
      observer: WALK,
      routes: [
        {
          name: 'across',
          through: [
            [0, 0],
            [400, 320],
          ],
        },
      ],
    },
  ],
  roads: [
    'resources/templates/traffic',
    {
      cars: 6,
      maze: undefined,
      junctions: { a: [0, 0], b: [120, 0], c: [60, 100] },
      roads: [
        { from: 'a', to: 'b', via: [[60, -20]] },
        { from: 'b', to: 'c' },
        { from: 'c', to: 'a' },
      ],
    },
  ],
  units: [
    'resources/templates/units',
    {
      observer: WALK,
      groups: [
        {
          name: 'scout',
          units: 10,
          at: [[5, 5]],
          from: [
            [2, 2],
            [30, 30],
          ],
          to: [
            [
              [60, 5],
              [95, 60],
            ],
          ],
          rest: [0, 1],
        },
      ],
      calibration: { mixture: [{ weight: 1, mean: 1, deviation: 0.5 }], delaysPerMeeting: 1, delaysPerKilometre: 5 },
    },
  ],
};

export const SMALL_PROJECT_NAMES = Object.keys(SMALL_PROJECTS);

/** A small project, and the changes to its settings and their defaults, which include the bounds of its schema. */
export function damageable(name: string) {
  const [folder, more] = SMALL_PROJECTS[name];
  const source = withSettings(readProjectSource(folder).source, more);
  const settings = JSON.parse(JSON.stringify(soundWorld(source).settings));
  const fromSchema = (path: Damage['path']): Damage[] =>
    schemasAt(path, kindOf(source)).flatMap((schema) => {
      const present = path.reduce((each, key) => each[key], settings);
      const absent = Object.entries(schema.properties ?? {}).filter(([key]) => present[key] === undefined);
      return [
        ...extremesOf(schema).map((value) => ({ path, value })),
        ...absent.flatMap(([key, inner]) =>
          [...extremesOf(inner), ...awkwardLike(inner.type === 'string' ? '' : 0)].map((value) => ({
            path: [...path, key],
            value,
          })),
        ),
      ];
    });
  return {
    damages: damagesOf(settings, fromSchema),
    damaged: (...damages: Damage[]) => ({
      files: { ...source.files, 'alibi.json': damagedText(settings, ...damages) },
    }),
  };
}

function extremesOf({ type, minimum, maximum, enum: choices = [] }) {
  // The largest crowds and cities are sound, but slow.
  const isLargeCount = type === 'integer' && maximum > 500 && maximum < Number.MAX_SAFE_INTEGER;
  return [minimum, isLargeCount ? maximum + 1 : maximum, ...choices].filter((value) => value !== undefined);
}

/** Does what the window does with a project. Throws unless it is refused with a reason, or runs soundly. */
export function checkAndRun(source: ProjectSource): 'ran' | 'refused' {
  requireNoNaN(diagnose(new ProjectAnalysis(source)));
  try {
    const { diagnostics, outcome } = kindOf(source) === 'planning' ? runPlanning(source) : runSpatial(source);
    if (outcome !== 'refused') return 'ran';
    if (!diagnostics.some(({ severity }) => severity === 'error')) throw new Error('refused without a reason');
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof LimitError) || error.message.includes('damaged')) throw error;
  }
  return 'refused';
}

/** Long work is no hang, as long as it asks whether to stop. */
export function impatientJob(polls = 3000): Job {
  return { ...UNWATCHED, shouldStop: () => --polls < 0 };
}

function runPlanning(source: ProjectSource) {
  const window = openStudio(source, { job: impatientJob() });
  if (window.loaded.outcome === 'refused') return window.loaded;
  const { definition, turns } = window.session;
  for (const level of [1, 1, 1, 2]) {
    window.pin({ level: Math.min(level, definition.levelNames.length), site: turns.site.name });
    window.take();
  }
  requireNoNaN([window.session.siteContext.scenes.view, window.status, turns.turn]);
  readSavedRun(window.save(), definition);
  return window.loaded;
}

function runSpatial(source: ProjectSource) {
  readDesign(source);
  const window = openStudio(source);
  if (window.loaded.outcome === 'refused') return window.loaded;
  const { layout, tickSeconds } = window.session.map.setup;
  const { bounds, layers } = layout;
  window.seek({ time: 16 * tickSeconds });
  const frame = { bounds, limit: 500, layers: layers.map(({ id }) => id) };
  requireNoNaN([window.show({ map: { frame, bodies: [0], scenery: bounds } }), window.counters()]);
  return window.loaded;
}
