import type { Job } from '../../../jobs/job';
import type { Project } from '../../../project/project';
import type { LevelLink } from '../ground-world';
import { AlibiRules } from './alibi-rules';
import { AlibiSearch } from './alibi-search';
import { Pacer } from './pacer';
import { Circles } from './separate/circles';
import { SeparateExplainer } from './separate/separate-explainer';
import { TurnExplainer } from './turn-explainer';

/** What follows from the link and the project alone, so that all runs share it. */
const shared = new WeakMap<LevelLink, { project: Project; rules: AlibiRules; circles: Circles }>();

/** The parts of refinement between two levels that last from one queue to the next. */
export class Refiner {
  readonly rules: AlibiRules;
  readonly search: AlibiSearch;
  readonly separate: SeparateExplainer;
  readonly explainer: TurnExplainer;

  constructor(
    readonly link: LevelLink,
    readonly project: Project,
    readonly job: Job,
    readonly pacer = new Pacer(),
  ) {
    const { refinement } = project.settings;
    let known = shared.get(link);
    if (known?.project !== project) {
      const rules = new AlibiRules(link, project);
      known = { project, rules, circles: new Circles(link, rules, refinement) };
      shared.set(link, known);
    }
    this.rules = known.rules;
    this.search = new AlibiSearch(link.fine, this.rules, refinement, job, pacer);
    this.separate = new SeparateExplainer(link, this.rules, known.circles, refinement, { job, pacer });
    this.explainer = new TurnExplainer(link, this.rules, this.search, this.separate);
  }
}
