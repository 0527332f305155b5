import { Refusal } from '../../../base/refusal';
import type { CrowdModel } from '../model/model';
import { pddlNames } from './pddl-names';
import { domainText, problemText } from './pddl-text';
import { groupRoadmap } from './roadmap';
import { RouteCache } from './route-cache';
import { usualSituation } from './situation';

/** The texts that the planner is given for a group, by its index. */
export function groupPddl({ model }: { model: CrowdModel }, index: number): { domain: string; problem: string } {
  const group = model.groups[index];
  if (!group) throw new Refusal('there is no such group');
  const names = pddlNames(model);
  const situation = usualSituation(group);
  return {
    domain: domainText(model, names, group),
    problem: problemText(model, names, situation, groupRoadmap(model, new RouteCache(), situation)),
  };
}
