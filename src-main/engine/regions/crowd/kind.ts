/**
 * This folder simulates crowds on a map of cells, and this file is its entry: it loads a crowd project. A person has a
 * *mind* (needs, resources and a plan) and, at the finest level, a *body* that takes up room.
 *
 * - `maps/` reads map files, `routes/` finds ways on them, and `model/` resolves the project's settings.
 * - `planning/` plans which stations a person visits, and `motion/` moves the bodies.
 * - `run/` holds the state of a run and steps it, and `views/` describes it for the window.
 * - `conduct/` adds doors, breakdowns, alarms and motives to the projects that have them.
 * - `aggregation/` joins people who are out of view into aggregates without bodies.
 */

import { hasErrors } from '../../pddl/diagnostic';
import type { SpatialKind } from '../map/simulation';
import { mapContent, readMap } from './maps/map-file';
import { checkConduct, withWaysOut } from './model/check-conduct';
import { checkEvents } from './model/check-events';
import { readModel } from './model/read-model';
import { type CrowdSettings, crowdSchema } from './model/schema';
import { checkModel } from './planning/check-model';
import { CrowdScenario } from './scenario';

export const crowdKind: SpatialKind<CrowdSettings> = {
  schema: crowdSchema,
  load: ({ settings, file, source, report }) => {
    const content = mapContent(source, settings.map);
    if (content === undefined) {
      file.report(file.placeOf(['map']), 'missing-file', `the project's folder has no file "${settings.map}"`);
      return undefined;
    }
    const { grid, fault } = readMap(settings.map, content);
    // A picture has no lines, so its fault is shown where it is named.
    if (fault) report(typeof content === 'string' ? fault : { ...fault, ...file.placeOf(['map']) });
    const model = grid && readModel(settings, grid, file);
    if (!model) return undefined;
    checkModel(model, file);
    checkEvents(model, file);
    checkConduct(model, file);
    return hasErrors(file.diagnostics) ? undefined : new CrowdScenario(withWaysOut(model));
  },
};
