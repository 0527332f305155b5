import { LimitError } from '../../base/job';
import { nearestName } from '../../base/nearest-name';
import { type Diagnostic, diagnosticText, hasErrors, type Place, startOfFile } from '../../pddl/diagnostic';
import type { Domain, Problem } from '../../pddl/model';
import { readDomain } from '../../pddl/reading/read-domain';
import { readProblem } from '../../pddl/reading/read-problem';
import { readProjection } from '../../pddl/reading/read-projection';
import type { Read } from '../../pddl/syntax/read-result';
import { withClockFunctions, withClockValues } from '../clock';
import { levelCondition, readMacros, reported } from '../embedded-pddl';
import { absentAtStart } from '../presence';
import type { Geography, Level, LoadedProject, Project } from '../project';
import { proposeAgents } from '../propose-agents';
import { type ProjectSettings, projectSchema } from '../settings/schema';
import { PROJECT_FORMAT } from '../settings/schema-parts';
import { type SettingPath, SettingsFile } from '../settings/settings-file';
import { PROJECT_FILE, type ProjectSource } from '../source/source';
import { checkClips } from './check-clips';
import { checkNeighbours } from './check-levels';
import { checkModels, checkScene } from './check-scene';
import { checkSettings } from './check-settings';
import { checkSupplied } from './check-supplied';
import { errandDomain } from './errand-domain';
import { projectProblem } from './project-problem';
import { readLife, withPools } from './read-life';
import { readMaps } from './read-maps';
import { SitesReader } from './read-sites';

export const PLAIN_READERS = { readDomain, readProblem, readProjection };

/** The functions that read PDDL files. The editor passes ones that cache their results. */
export type Readers = typeof PLAIN_READERS;

/**
 * Reads and checks a whole project. Checks that depend on a faulty file are skipped, so that each fault is reported
 * once.
 */
export function loadProject(source: ProjectSource, readers: Readers = PLAIN_READERS): LoadedProject {
  const file = new SettingsFile(settingsText(source, readers), projectSchema);
  const loader = file.settings && new Loader(source, file, file.settings, readers);
  const project = loader?.load();
  const diagnostics = distinct([...file.diagnostics, ...(loader?.diagnostics ?? [])]);
  return hasErrors(diagnostics) ? { diagnostics } : { project, diagnostics };
}

/**
 * Returns the text of alibi.json. For a bare domain and problem, it makes up that of a project with one level and the
 * proposed agents.
 */
export function settingsText({ files, bare }: ProjectSource, readers: Readers = PLAIN_READERS): string {
  if (!bare) return files[PROJECT_FILE] ?? '';
  const settings = { format: PROJECT_FORMAT, kind: 'planning', problem: bare.problem ?? bare.domain };
  const agents = proposeAgents(readers.readDomain(files[bare.domain] ?? '', bare.domain).model);
  const levels = [{ domain: bare.domain }];
  return `${JSON.stringify({ ...settings, ...(agents.length > 0 && { agents }), levels }, null, 2)}\n`;
}

class Loader {
  readonly diagnostics: Diagnostic[] = [];
  private readonly locators: Project['locate'][] = [];

  constructor(
    private readonly source: ProjectSource,
    private readonly file: SettingsFile,
    private readonly settings: ProjectSettings,
    private readonly readers: Readers,
  ) {}

  load(): Project | undefined {
    const { settings, file } = this;
    if (!this.hasErrandsInPlace()) return undefined;
    const written = settings.levels.map(({ domain, errands }, index) =>
      errands ? undefined : this.read(['levels', index, 'domain'], domain, this.readers.readDomain),
    );
    const finest = written[written.length - 1];
    const domains = settings.levels.map(({ errands }, index) =>
      errands && finest ? errandDomain(finest, errands.moves) : written[index],
    );
    const problems = finest && this.readProblems(finest);
    if (!problems || !domains.every((domain) => domain !== undefined)) return undefined;
    const sites = new SitesReader(file, settings, finest, problems);
    const projects = new Map<string, Project>();
    const findings: Diagnostic[][] = [];
    const { length } = file.diagnostics;
    for (const [name, problem] of problems) {
      const own = { ...settings, problem: name };
      const project = this.projectOf(own, domains, sites.withTravellers(problem), sites.geography);
      if (!project) return undefined;
      projects.set(name, project);
      findings.push(file.diagnostics.splice(length));
    }
    for (const diagnostic of commonTo(findings)) file.diagnostics.push(diagnostic);
    sites.read(projects);
    readMaps(file, settings, sites.geography, this.source);
    return projects.get(settings.problem);
  }

  private hasErrandsInPlace(): boolean {
    const { levels } = this.settings;
    const misplaced = levels.findIndex(({ errands }, index) => errands && (index > 0 || levels.length !== 2));
    const message = 'an errand level comes first in "levels", and only the finest level follows it';
    if (misplaced >= 0)
      this.file.report(this.file.placeOfKey(['levels', misplaced, 'errands']), 'bad-setting', message);
    return misplaced < 0;
  }

  private projectOf(
    settings: ProjectSettings,
    domains: Domain[],
    problem: Problem,
    geography: Geography,
  ): Project | undefined {
    const { file } = this;
    const levels = this.levelsOf(
      domains.map((domain) => withClockFunctions(domain, settings)),
      withPools(withClockValues(problem, settings), domains[domains.length - 1], settings),
    );
    if (!levels) return undefined;
    const locate = locatorAmong(this.locators);
    for (const [index, level] of levels.entries()) {
      const finer = levels.at(index + 1);
      const placeOf = (node: object): Place => locate(node) ?? startOfFile(level.domainFile);
      if (finer) this.diagnostics.push(...checkNeighbours(level, finer, placeOf));
      level.macros = readMacros(file, settings.levels[index].macros ?? {}, level, finer);
    }
    checkSettings(file, settings, levels);
    checkScene(file, settings.scene, levels);
    checkModels(file, settings.scene, this.source);
    checkClips(file, settings.scene, levels, this.source);
    const never = settings.never.map((text, index) => reported(file, ['never', index], levelCondition(text, levels)));
    const life = readLife(file, settings, levels, locate);
    const project = { name: settings.name ?? problem.name, settings, levels, never, life, geography, locate };
    checkSupplied(file, project);
    return project;
  }

  /** Reads the problems of all sites, keyed by their file. The project's own problem comes first. */
  private readProblems(domain: Domain): Map<string, Problem> | undefined {
    const { problem, sites = [] } = this.settings;
    if (this.source.bare && !this.source.bare.problem) {
      const goal = { kind: 'and' as const, parts: [] };
      const empty = { name: domain.name, domainName: domain.name, objects: [], facts: [], values: [], goal };
      return new Map([[problem, empty]]);
    }
    const paths = new Map<string, SettingPath>([[problem, ['problem']]]);
    for (const [index, site] of sites.entries()) {
      if (site.problem && !paths.has(site.problem)) paths.set(site.problem, ['sites', index, 'problem']);
    }
    const problems = new Map<string, Problem>();
    for (const [name, path] of paths) {
      const read = this.read(path, name, (text, file) => this.readers.readProblem(text, file, domain));
      if (read) problems.set(name, read);
    }
    return problems.size === paths.size ? problems : undefined;
  }

  /** Builds the levels starting with the finest, since each level's problem is projected from the next finer one. */
  private levelsOf(domains: Domain[], problem: Problem): Level[] | undefined {
    const levels: Level[] = [];
    const thresholds = thresholdsOf(this.settings);
    for (let index = domains.length - 1; index >= 0; index--) {
      const { domain: domainFile, turnSeconds, projection: projectionFile, errands } = this.settings.levels[index];
      const domain = domains[index];
      const level: Omit<Level, 'problem'> = {
        number: index + 1,
        domainFile,
        domain,
        macros: [],
        errands,
        observability: thresholds[index],
        turnSeconds,
      };
      const finer = levels.at(0);
      const path = ['levels', index, 'projection'];
      if (projectionFile && !finer) {
        this.file.report(this.file.placeOf(path), 'bad-setting', 'the finest level has no finer one to project from');
      } else if (projectionFile && finer) {
        level.projection = this.read(path, projectionFile, (text, file) =>
          this.readers.readProjection(text, file, finer.domain, domain, finer.problem.objects),
        );
        if (!level.projection) return undefined;
      }
      try {
        const absent = absentAtStart({ settings: this.settings });
        const own = finer && !errands ? projectProblem(finer, level, absent) : problem;
        levels.unshift({ ...level, problem: own });
      } catch (error) {
        if (!(error instanceof LimitError)) throw error;
        this.file.report(this.file.placeOf(path), 'too-large', `this level cannot be projected: ${error.message}`);
        return undefined;
      }
    }
    return levels;
  }

  /** The model of the file that a setting names, unless it is missing or has errors. */
  private read<T>(path: SettingPath, name: string, reader: (text: string, file: string) => Read<T>): T | undefined {
    const { files } = this.source;
    if (!Object.hasOwn(files, name)) {
      const nearest = nearestName(name, Object.keys(files));
      const hint = nearest ? `; did you mean "${nearest}"?` : '';
      this.file.report(
        this.file.placeOf(path),
        'missing-file',
        `there is no file "${name}" in the project's folder${hint}`,
      );
      return undefined;
    }
    const read = reader(files[name], name);
    this.locators.push(read.locate);
    for (const diagnostic of read.diagnostics) this.diagnostics.push(diagnostic);
    return hasErrors(read.diagnostics) ? undefined : read.model;
  }
}

/** A project keeps this function, so it must not hold on to the loader and its syntax trees. */
function locatorAmong(locators: readonly Project['locate'][]): Project['locate'] {
  return (node) => locators.map((locate) => locate(node)).find(Boolean);
}

/** Levels without a threshold are spaced evenly between their neighbours'. */
function thresholdsOf({ levels }: ProjectSettings): number[] {
  const given = [0, ...levels.slice(1).map((level) => level.observability), 1];
  const thresholds = [0];
  for (let index = 1; index < levels.length; index++) {
    const next = given.findIndex((value, position) => position >= index && value !== undefined);
    const previous = thresholds[index - 1];
    const evenly = previous + ((given[next] ?? 1) - previous) / (next - index + 1);
    thresholds.push(given[index] ?? Math.min(Math.max(Math.round(evenly * 100) / 100, previous), given[next] ?? 1));
  }
  return thresholds;
}

/** Keeps the faults that occur with every problem. A setting may name something that only some of the problems have. */
function commonTo([first, ...others]: Diagnostic[][]): Diagnostic[] {
  const key = ({ line, column }: Diagnostic): string => `${line}:${column}`;
  const places = others.map((diagnostics) => new Set(diagnostics.map(key)));
  return first.filter((diagnostic) => places.every((known) => known.has(key(diagnostic))));
}

/** Removes repeated diagnostics, which arise when two levels share a file. */
function distinct(diagnostics: Diagnostic[]): Diagnostic[] {
  const key = ({ file, line, column, message }: Diagnostic): string => `${file}:${line}:${column}:${message}`;
  return [...new Map(diagnostics.map((diagnostic) => [key(diagnostic), diagnostic])).values()];
}

/** Loads a project, and throws its first error if it has one. */
export function soundProject(source: ProjectSource): Project {
  const { project, diagnostics } = loadProject(source);
  if (project) return project;
  throw new Error(diagnostics.filter(({ severity }) => severity === 'error').map(diagnosticText)[0]);
}
