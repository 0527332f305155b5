/**
 * `tools/language` provides the editor's features for PDDL and alibi.json. Each feature is a function of a
 * `ProjectAnalysis`, which this file defines. It takes and returns plain data, and also works on half-typed text.
 */

import type { Domain, Problem, Projection, TypedName } from '../../../pddl/model';
import { CLOCK, TIME_OF_DAY } from '../../../pddl/model';
import { mergedTypes } from '../../../pddl/reading/read-projection';
import type { Read } from '../../../pddl/syntax/read-result';
import { normalName } from '../../../pddl/syntax/scanner';
import { TypeHierarchy } from '../../../pddl/type-hierarchy';
import { settingsText } from '../../../project/loading/load';
import type { LoadedProject } from '../../../project/project';
import { PROJECT_FILE, type ProjectSource } from '../../../project/source/source';
import { loadScenario } from '../../../regions/map-kinds/load';
import { loadWithMaps } from '../../../regions/planning/maps/world-maps';
import { Lexicon } from './lexicon';
import { ReadCache } from './read-cache';
import type { TextPosition } from './results';
import { SettingsDocument } from './settings-document';

/** The family of the levels, the problem, alibi.json and all that is read with them. */
export const PROJECT_FAMILY = '';

/** The numbers that a project's `clock` keeps. */
export const CLOCK_FUNCTIONS = [CLOCK, TIME_OF_DAY];

export interface AnalysedDocument<T = unknown> {
  file: string;
  /** For a `loose` document only the syntax is known, because it has no domain. */
  kind: 'domain' | 'problem' | 'projection' | 'calls' | 'loose';
  read: Read<T>;
  /** Documents of one family share their names. A domain that the project does not name starts its own. */
  family: string;
  /** Set for the domain of a level. */
  level?: number;
  /** The domain that declares a problem's words. */
  domain?: AnalysedDocument<Domain>;
  lexicon: Lexicon;
}

/** Story planners keep their plans and state spaces in `.pddl` files too. Only the syntax of those is checked. */
const HEADER = /\(\s*define\s*\(\s*(domain|problem|projection|plan|space)\b/i;
const DOMAIN_NAME = /\(\s*:domain\s+([^\s()]+)/i;
const HEADER_LENGTH = 20_000;

/** One state of a project's texts, read as far as their errors allow. Every language service starts from it. */
export class ProjectAnalysis {
  readonly settings: SettingsDocument;
  readonly documents: AnalysedDocument[] = [];
  /** Coarsest first; empty for a level whose file is missing. */
  readonly levels: (AnalysedDocument<Domain> | undefined)[];
  /** The words of all levels, the finest first. */
  readonly lexicon: Lexicon;
  private latestEdit: ProjectAnalysis | undefined;
  private loadedProject: LoadedProject | undefined;

  constructor(
    readonly source: ProjectSource,
    private readonly cache = new ReadCache(),
  ) {
    cache.keepOnly(source.files);
    this.settings = new SettingsDocument(settingsText(source, cache));
    this.levels = (this.settings.nodeAt(['levels'])?.children ?? []).map((_, index) => {
      const file = this.namedFile('levels', index, 'domain');
      return file === undefined ? undefined : this.addDomain(file, PROJECT_FAMILY, index + 1);
    });
    const finest = this.levels.findLast(Boolean);
    const problemFile = source.bare && !source.bare.problem ? undefined : this.namedFile('problem');
    const sites = this.settings.nodeAt(['sites'])?.children ?? [];
    const problemFiles = new Set([problemFile, ...sites.map((_, index) => this.namedFile('sites', index, 'problem'))]);
    const objects = [...problemFiles].flatMap((file) =>
      finest && file ? this.addProblem(file, finest).read.model.objects : [],
    );
    const domains = this.levels
      .flatMap((level) => (level && level.file !== this.unreadFile ? level.read.model : []))
      .reverse();
    this.lexicon = new Lexicon(this.hasClock ? domains.map(withClock) : domains, [
      ...objects,
      ...this.addProjections(objects),
    ]);
    this.addUnnamedFiles(finest);
  }

  /** Only a planning world has a `project`. */
  get loaded(): LoadedProject {
    this.loadedProject ??= this.loadOtherKind() ?? loadWithMaps(this.source, this.cache);
    return this.loadedProject;
  }

  get hasClock(): boolean {
    return this.settings.nodeAt(['clock']) !== undefined;
  }

  /** The file that shows an errand level, and is not read back. A rename keeps it in step. */
  get unreadFile(): string | undefined {
    const file = this.settings.nodeAt(['levels', 0, 'errands']) ? this.levels[0]?.file : undefined;
    return file === this.levels.at(-1)?.file ? undefined : file;
  }

  /** Returns the analysis of this project with another text for one file. */
  withFile(file: string, text: string): ProjectAnalysis {
    const { files, bare } = this.source;
    const edited = { files: { ...files, [file]: text }, bare: file === PROJECT_FILE ? undefined : bare };
    this.latestEdit = new ProjectAnalysis({ ...this.source, ...edited }, this.cache);
    return this.latestEdit;
  }

  /** Returns the latest result of `withFile` if it is the analysis of this source, as it is once a form's edit is made. */
  successorFor({ files, bare, binaries }: ProjectSource): ProjectAnalysis | undefined {
    const known = this.latestEdit?.source;
    const names = Object.keys(files);
    const isSame =
      known && !bare && !known.bare && known.binaries === binaries && names.length === Object.keys(known.files).length;
    return isSame && names.every((file) => known.files[file] === files[file]) ? this.latestEdit : undefined;
  }

  isSettings(file: string): boolean {
    return file === PROJECT_FILE && !this.source.bare;
  }

  documentOf(file: string): AnalysedDocument | undefined {
    return this.documents.find((document) => document.file === file);
  }

  /** A domain and its problem may share a file. */
  documentAt({ file, line }: TextPosition): AnalysedDocument | undefined {
    const inFile = this.documents.filter((document) => document.file === file);
    const holdsLine = ({ read }: AnalysedDocument): boolean => {
      const place = read.locate(read.model as object);
      return place !== undefined && place.line <= line && line <= place.endLine;
    };
    return (inFile.length > 1 && inFile.find(holdsLine)) || inFile[0];
  }

  family(name: string): AnalysedDocument[] {
    return this.documents.filter((document) => document.family === name);
  }

  private loadOtherKind(): LoadedProject | undefined {
    const loaded = loadScenario(this.source);
    return loaded && { diagnostics: loaded.diagnostics };
  }

  private namedFile(...path: (string | number)[]): string | undefined {
    const file = this.settings.fileAt(path);
    return file !== undefined && Object.hasOwn(this.source.files, file) ? file : undefined;
  }

  private add<T>(document: AnalysedDocument<T>): AnalysedDocument<T> {
    this.documents.push(document);
    return document;
  }

  private addDomain(file: string, family: string, level?: number): AnalysedDocument<Domain> {
    const read = this.cache.readDomain(this.source.files[file], file);
    return this.add({ file, kind: 'domain', read, family, level, lexicon: new Lexicon([read.model]) });
  }

  private addProblem(file: string, domain: AnalysedDocument<Domain>): AnalysedDocument<Problem> {
    const read = this.cache.readProblem(this.source.files[file], file, domain.read.model);
    const lexicon = new Lexicon([domain.read.model], read.model.objects);
    return this.add({ file, kind: 'problem', read, family: domain.family, domain, lexicon });
  }

  /** Adds the projection files, and returns the objects that they declare. */
  private addProjections(finestObjects: TypedName[]): TypedName[] {
    const declared: TypedName[][] = [];
    let objects = finestObjects;
    for (let index = this.levels.length - 2; index >= 0; index--) {
      const [coarser, finer] = [this.levels[index]?.read.model, this.levels[index + 1]?.read.model];
      if (!coarser || !finer) continue;
      const file = this.namedFile('levels', index, 'projection');
      const own = file === undefined ? [] : this.addProjection(file, finer, coarser, objects).objects;
      declared.push(own);
      objects = objectsKnownTo(coarser, [...finer.constants, ...objects, ...own]);
    }
    return declared.flat();
  }

  private addProjection(file: string, finer: Domain, coarser: Domain, objects: TypedName[]): Projection {
    const read = this.cache.readProjection(this.source.files[file], file, finer, coarser, objects);
    const { model } = read;
    const own = { ...finer, types: mergedTypes(finer, coarser), predicates: model.predicates };
    const lexicon = new Lexicon([own, finer, coarser], [...model.objects, ...objects]);
    this.add({ file, kind: 'projection', read, family: PROJECT_FAMILY, lexicon });
    return model;
  }

  private addUnnamedFiles(finest: AnalysedDocument<Domain> | undefined): void {
    const { files } = this.source;
    const named = new Set(this.documents.map(({ file }) => file));
    const domains = finest ? [finest] : [];
    const others: { file: string; domainName: string | undefined }[] = [];
    for (const file of Object.keys(files).filter((each) => !named.has(each))) {
      if (/\.(script|plan)$/i.test(file)) {
        const read = this.cache.readScript(files[file], file);
        this.add({ file, kind: 'calls', read, family: PROJECT_FAMILY, lexicon: this.lexicon });
      } else if (/\.pddl$/i.test(file)) {
        const start = files[file].slice(0, HEADER_LENGTH).replace(/;.*/g, '');
        const kind = HEADER.exec(start)?.[1].toLowerCase() ?? 'domain';
        if (kind === 'domain') domains.push(this.addDomain(file, file));
        else others.push({ file, domainName: kind === 'problem' ? (DOMAIN_NAME.exec(start)?.[1] ?? '') : undefined });
      }
    }
    for (const { file, domainName } of others) {
      const domain = domainName === undefined ? undefined : domainFor(file, normalName(domainName), domains);
      if (domain) this.addProblem(file, domain);
      else {
        const read = this.cache.readSyntax(files[file], file);
        this.add({ file, kind: 'loose', read, family: file, lexicon: new Lexicon([]) });
      }
    }
  }
}

function withClock(domain: Domain): Domain {
  return { ...domain, functions: [...domain.functions, ...CLOCK_FUNCTIONS.map((name) => ({ name, parameters: [] }))] };
}

function objectsKnownTo(domain: Domain, objects: TypedName[]): TypedName[] {
  const hierarchy = new TypeHierarchy(domain);
  const constants = new Set(domain.constants.map(({ name }) => name));
  return objects.flatMap(({ name, types }) => {
    const known = types.filter((type) => hierarchy.declares(type));
    return known.length === 0 || constants.has(name) ? [] : [{ name, types: known }];
  });
}

/**
 * Picks a problem's domain among those of the right name: one numbered like the problem, such as `p01-domain.pddl`, or
 * else the first.
 */
function domainFor(
  problemFile: string,
  name: string,
  domains: AnalysedDocument<Domain>[],
): AnalysedDocument<Domain> | undefined {
  const candidates = domains.filter(({ read }) => name === '' || read.model.name === name);
  const numbers = (file: string): string => file.replace(/\D+/g, ' ').trim();
  return candidates.find(({ file }) => numbers(file) !== '' && numbers(file) === numbers(problemFile)) ?? candidates[0];
}
