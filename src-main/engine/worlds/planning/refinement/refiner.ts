import type { Job } from '../../../jobs/job';
import type { Project } from '../../../project/project';
import type { LevelLink } from '../ground-world';
import { AlibiRules } from './alibi-rules';
import { AlibiSearch } from './alibi-search';
import { TurnExplainer } from './turn-explainer';

/** The parts of refinement between two levels that last from one queue to the next. */
export class Refiner {
  readonly rules: AlibiRules;
  readonly search: AlibiSearch;
  readonly explainer: TurnExplainer;

  constructor(
    readonly link: LevelLink,
    readonly project: Project,
    readonly job: Job,
  ) {
    this.rules = new AlibiRules(link, project);
    this.search = new AlibiSearch(link.fine, this.rules, project.settings.refinement, job);
    this.explainer = new TurnExplainer(link, this.rules, this.search);
  }
}
