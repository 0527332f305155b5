import type { Job } from '../../../../../base/job';
import type { Project } from '../../../../../project/project';
import type { LevelLink } from '../../hierarchy/grounded-project';
import { AlibiRules } from '../search/alibi-rules';
import { AlibiSearch } from '../search/alibi-search';
import { Pacer } from '../search/pacer';
import { AgentGroups } from '../separate/agent-groups';
import { SeparateExplainer } from '../separate/separate-explainer';
import { livesAlibis } from './beats';
import { IdleActions } from './idle-actions';
import { TurnExplainer } from './turn-explainer';

/** The parts that depend only on the link and the project, so that all runs can share them. */
interface Shared {
  project: Project;
  rules: AlibiRules;
  groups: AgentGroups;
  idleActions?: IdleActions;
}

const shared = new WeakMap<LevelLink, Shared>();

/** Holds the tools for making alibis between two neighbouring levels. They are reused from one queue to the next. */
export class Refiner {
  readonly rules: AlibiRules;
  readonly search: AlibiSearch;
  readonly separate: SeparateExplainer;
  readonly explainer: TurnExplainer;
  private readonly shared: Shared;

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
      known = { project, rules, groups: new AgentGroups(link, rules, refinement) };
      shared.set(link, known);
    }
    this.shared = known;
    this.rules = known.rules;
    this.search = new AlibiSearch(link.fine, this.rules, refinement, job, pacer);
    this.separate = new SeparateExplainer(link, this.rules, known.groups, refinement, { job, pacer });
    this.explainer = new TurnExplainer(link, this.rules, this.search, this.separate);
  }

  get idleActions(): IdleActions {
    this.shared.idleActions ??= new IdleActions(this.link, this.rules);
    return this.shared.idleActions;
  }

  /** True if the agents fill their spare time in the alibis between these two levels. */
  get livesAlibis(): boolean {
    return livesAlibis(this.link, this.project);
  }
}
