import { type Job, throwIfStopped, UNWATCHED } from '../../../base/job';
import type { Domain } from '../../../pddl/model';
import { readDomain } from '../../../pddl/reading/read-domain';
import { readProblem } from '../../../pddl/reading/read-problem';
import { type Solution, solve } from '../../../search/solve';
import type { Strategy } from '../../../search/space/request';
import { type CrowdGroup, type CrowdModel, canReach, chosen, type Target } from '../model/model';
import { type PddlNames, pddlNames } from './pddl-names';
import { cellName, domainText, problemText, VISIT_PREFIX } from './pddl-text';
import { type Roadmap, roadmapOfStops } from './roadmap';
import type { RouteCache } from './route-cache';
import type { Situation } from './situation';

/** Where resources can grow without end, only this stops the search for a plan that does not exist. */
export const MAX_PLAN_STATES = 500_000;
const STATES_PER_PLACE = 2000;
const CHEAPEST: Strategy = { optimal: true, heuristic: 'blind' };

/** The moves of a plan up to a visit, or up to the end. `cells` begins where the leg does. */
export interface PlannedLeg {
  cells: number[];
  target: Target;
}

/** `reason` is a clause in lower case. */
export type SituationPlan = { legs: PlannedLeg[]; reason?: undefined } | { legs?: undefined; reason: string };

/** Writes a situation as PDDL, reads that and gives it to the planner. */
export class SituationSolver {
  private readonly names: PddlNames;
  private readonly domains: Domain[] = [];

  constructor(
    private readonly model: CrowdModel,
    private readonly routes: RouteCache,
  ) {
    this.names = pddlNames(model);
  }

  /**
   * Plans on the `whole` roadmap. If that is absent, or its cheapest plan takes too long, the plan goes from stop to
   * stop.
   */
  solve(situation: Situation, whole?: Roadmap, job: Job = UNWATCHED): SituationPlan {
    const { model, names } = this;
    const obstacle = this.obstacleTo(situation);
    if (obstacle) return { reason: obstacle };
    const domain = this.domainOf(situation.group);
    const attempt = (on: Roadmap, strategy: Strategy): Solution => {
      const problem = readProblem(problemText(model, names, situation, on), 'problem.pddl', domain).model;
      const maxStates = Math.min(STATES_PER_PLACE * on.cells.length, MAX_PLAN_STATES);
      const result = solve(domain, problem, { ...strategy, maxStates, job });
      throwIfStopped(job);
      return result;
    };
    let roadmap = whole;
    let solution = roadmap && attempt(roadmap, CHEAPEST);
    if (!roadmap || !solution || solution.status === 'limit') {
      roadmap = roadmapOfStops(model, this.routes, situation, 1);
      solution = attempt(roadmap, CHEAPEST);
    }
    if (solution.status === 'limit') solution = attempt(roadmap, {});
    if (solution.status !== 'solved') return { reason: solution.message };

    const cellsByName = new Map(roadmap.cells.map((cell) => [cellName(model, cell), cell]));
    const legs: PlannedLeg[] = [];
    let cells = [situation.cell];
    for (const { name, terms } of solution.plan) {
      const cell = cellsByName.get(terms[terms.length - 1]) as number;
      if (name === 'move') {
        cells.push(cell);
        continue;
      }
      const station = model.stations.find(({ index }) => name === VISIT_PREFIX + names.stations[index]);
      legs.push({ cells, target: station?.targets.find((each) => each.cell === cell) ?? situation.destination });
      cells = [cell];
    }
    return { legs };
  }

  private domainOf(group: CrowdGroup): Domain {
    this.domains[group.index] ??= readDomain(domainText(this.model, this.names, group), 'domain.pddl').model;
    return this.domains[group.index];
  }

  /** Why there can be no plan, in the designer's words, where that shows even if nothing is ever spent or undone. */
  private obstacleTo({ group, cell, destination, facts, needs, amounts, unusable }: Situation): string | undefined {
    const { stations, settings } = this.model;
    if (!canReach(group.terrain, cell, destination)) return `no way leads to ${destination.name}`;
    const isNear = stations.map(
      ({ index, targets }) =>
        !unusable?.includes(index) && targets.some((target) => canReach(group.terrain, cell, target)),
    );
    const possible = { yes: facts, no: ~facts };
    const owned = [...amounts];
    let relieved = 0;
    const lacks = ({ yes, no }: typeof possible): [sign: 'yes' | 'no', fact: string][] => [
      ...chosen(this.model.facts, yes & ~possible.yes).map((fact): ['yes', string] => ['yes', fact]),
      ...chosen(this.model.facts, no & ~possible.no).map((fact): ['no', string] => ['no', fact]),
    ];
    const tooDear = (costs: number[]): number => costs.findIndex((cost, resource) => cost > owned[resource]);
    for (let round = 0; round < stations.length; round++) {
      const before = [possible.yes, possible.no, owned].join();
      for (const { index, requires, gives, costs, pays, relieves } of stations) {
        if (!isNear[index] || lacks(requires).length > 0 || tooDear(costs) >= 0) continue;
        possible.yes |= gives.yes;
        possible.no |= gives.no;
        relieved |= relieves;
        for (const [resource, paid] of pays.entries()) if (paid > costs[resource]) owned[resource] = Infinity;
      }
      if (before === [possible.yes, possible.no, owned].join()) break;
    }
    const explain = ([sign, fact]: ['yes' | 'no', string], depth: number): string => {
      const text = sign === 'yes' ? `"${fact}"` : `"not ${fact}"`;
      const giver = stations.find(({ gives }) => gives[sign] & (1 << this.model.facts.indexOf(fact)));
      if (!giver) return `${text}, which no station gives`;
      const from = `${text} from "${giver.settings.name}", which`;
      if (!isNear[giver.index]) return `${from} is out of reach`;
      const [lacking] = lacks(giver.requires);
      if (!lacking) return `${from} costs more ${settings.resources[tooDear(giver.costs)].name} than can be had`;
      return depth < 3 ? `${from} needs ${explain(lacking, depth + 1)}` : `${from} can never be used`;
    };
    const [lacking] = lacks(group.goal);
    if (lacking) return `it needs ${explain(lacking, 0)}`;
    const [unmet] = chosen(settings.needs, needs & ~relieved);
    return unmet && `no station that it can use relieves ${unmet.name}`;
  }
}
