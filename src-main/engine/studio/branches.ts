import { Refusal } from '../base/refusal';
import type { Project } from '../project/project';
import { SiteSimulation } from '../regions/planning/site/site-simulation';
import type { BranchSummary } from './directing-views';
import { SitesWorld } from './old-sites/sites-world';
import { indexOfSite, type Run, restored, type Saved, type Surroundings, saved } from './runs';

const MAIN = 'Main run';

interface Branch {
  id: number;
  name: string;
  /** After an edit it stays saved until it is needed, so that typing costs nothing and a passing typo loses nothing. */
  run: Run | Saved;
  /** The site that was chosen when it was opened. A run of one site is of that. */
  site?: string;
  /** It holds a designer's work, which nothing but a deletion throws away. */
  isDirected: boolean;
  notes: string[];
}

/** All the runs, as plain data. */
export interface KeptBranches {
  all: (Branch & { run: Saved })[];
  shownIndex: number;
  chosen?: string;
}

function isAwake(run: Run | Saved): run is Run {
  return run instanceof SiteSimulation || run instanceof SitesWorld;
}

/** The runs of one project, and the site that is chosen. The first is the main run. */
export class Branches {
  private all: Branch[] = [];
  private shown: { branch: Branch; run: Run } | undefined;
  private loaded: Project | undefined;
  private chosen: string | undefined;
  /** Of the chosen site. */
  siteIndex = 0;

  constructor(private readonly surroundings: Surroundings) {}

  get isEmpty(): boolean {
    return this.shown === undefined;
  }

  get project(): Project {
    if (!this.loaded) throw new Error('no world is loaded');
    return this.loaded;
  }

  get run(): Run {
    if (!this.shown) throw new Error('no world is loaded');
    return this.shown.run;
  }

  /** The chosen site's part of the run on show. */
  get world(): SiteSimulation {
    return this.partOf(this.run);
  }

  choose(site: string | undefined): void {
    this.siteIndex = indexOfSite(this.project, site);
    this.chosen = this.project.settings.sites && this.project.geography.sites[this.siteIndex].name;
  }

  get shownId(): number {
    return this.shown?.branch.id ?? 0;
  }

  get mainPin(): number | undefined {
    const run = this.all.at(0)?.run;
    return run instanceof SiteSimulation ? run.pinnedLevel : undefined;
  }

  get summaries(): BranchSummary[] {
    return this.all.map(({ id, name, run, notes }) => ({
      id,
      name,
      notes,
      isDormant: !isAwake(run),
    }));
  }

  get kept(): KeptBranches {
    const all = this.all.map((branch) => ({ ...branch, run: isAwake(branch.run) ? saved(branch.run) : branch.run }));
    return { all, shownIndex: all.findIndex(({ id }) => id === this.shownId), chosen: this.chosen };
  }

  /** Takes kept runs in place of its own. Where that fails, nothing has changed. */
  resume({ all, shownIndex, chosen }: KeptBranches): void {
    const branch = all[shownIndex];
    this.shown = { branch, run: this.awake(branch) };
    this.all = all;
    this.choose(chosen);
  }

  /** Adds kept runs beside its own, and leaves them saved. */
  setAside({ all }: KeptBranches): void {
    for (const branch of all) {
      const name = this.freeName(branch === all[0] ? 'Before the fault' : branch.name);
      this.all.push({ ...branch, id: this.freeId, name, isDirected: true });
    }
  }

  markDirected(): void {
    if (this.shown) this.shown.branch.isDirected = true;
  }

  /** Shows a new main run, and keeps the directed ones beside it. */
  restart(run: Run, cause: 'edit' | 'restart'): void {
    const kept = this.all.filter(({ isDirected }) => isDirected);
    for (const branch of kept) {
      if (branch === this.all[0]) branch.name = this.freeName(`Before the ${cause}`);
      if (cause === 'edit' && isAwake(branch.run)) branch.run = saved(branch.run);
    }
    this.all = kept;
    this.all.unshift(this.show(MAIN, run));
  }

  /** Takes an edited project. Where it `runsAlike`, the runs go on with it. */
  adopt(project: Project, runsAlike: boolean): void {
    this.loaded = project;
    this.choose(this.chosen);
    const { sites } = project.geography;
    for (const { run, site } of runsAlike ? this.all : []) {
      if (run instanceof SiteSimulation) run.takeProject(sites[indexOfSite(project, site)].project);
      else if (isAwake(run)) for (const { world, index } of run.sites) world.takeProject(sites[index].project);
    }
  }

  /** Shows another run. It replaces one of the same name, unless that was directed. */
  open(wanted: string, run: Run, notes: string[] = []): void {
    const name = this.chosen && run instanceof SiteSimulation ? `${wanted}, ${this.chosen} alone` : wanted;
    this.all = this.all.filter((branch, index) => index === 0 || branch.isDirected || branch.name !== name);
    this.all.push(Object.assign(this.show(this.freeName(name), run), { notes }));
  }

  switchTo(id: number): void {
    const branch = this.find(id);
    this.shown = { branch, run: this.awake(branch) };
    if (this.shown.run instanceof SiteSimulation) this.choose(branch.site);
  }

  worldOf(id: number): SiteSimulation {
    const branch = this.find(id);
    const run = this.awake(branch);
    if (run instanceof SiteSimulation && indexOfSite(this.project, branch.site) !== this.siteIndex)
      throw new Refusal(`"${branch.name}" is not about ${this.chosen}; choose its site first`);
    return this.partOf(run);
  }

  remove(id: number): void {
    const branch = this.find(id);
    if (branch === this.all[0]) throw new Refusal('the main run can be restarted, but not deleted');
    if (branch === this.shown?.branch) this.switchTo(this.all[0].id);
    this.all = this.all.filter((other) => other !== branch);
  }

  private partOf(run: Run): SiteSimulation {
    return run instanceof SitesWorld ? run.sites[this.siteIndex].world : run;
  }

  private awake(branch: Branch): Run {
    if (isAwake(branch.run)) return branch.run;
    const { world, notes } = restored(this.project, branch.site, branch.run, this.surroundings);
    Object.assign(branch, { run: world, notes });
    return world;
  }

  private find(id: number): Branch {
    const branch = this.all.find((each) => each.id === id);
    if (!branch) throw new Refusal('that branch no longer exists');
    return branch;
  }

  private show(name: string, run: Run): Branch {
    this.shown = { branch: { id: this.freeId, name, run, site: this.chosen, isDirected: false, notes: [] }, run };
    return this.shown.branch;
  }

  private get freeId(): number {
    return Math.max(0, ...this.all.map((branch) => branch.id + 1));
  }

  private freeName(wanted: string): string {
    let name = wanted;
    for (let number = 2; this.all.some((branch) => branch.name === name); number++) name = `${wanted} (${number})`;
    return name;
  }
}
