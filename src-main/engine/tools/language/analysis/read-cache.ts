import { type Domain, type Problem, type Projection, TOTAL_COST, type TypedName } from '../../../pddl/model';
import { readWith } from '../../../pddl/reading/parts/read-context';
import { numberUseOf } from '../../../pddl/reading/parts/valueless';
import { readDomain } from '../../../pddl/reading/read-domain';
import { readProblem } from '../../../pddl/reading/read-problem';
import { readProjection } from '../../../pddl/reading/read-projection';
import type { Read } from '../../../pddl/syntax/read-result';
import { writesOf } from '../../../pddl/walk';
import { readScript } from '../../../regions/planning/directing/script';

interface Entry {
  text: string;
  context: string;
  read: Read<unknown>;
}

/** All that another file's reading depends on, which most edits of an action leave alone. */
function declarationsOf(domain: Domain): unknown {
  const { actions, rules, ...declarations } = domain;
  const hasCosts = actions.some(({ effect }) => writesOf(effect).numbers.some(({ name }) => name === TOTAL_COST));
  return [declarations, rules.map(({ name }) => name), hasCosts, domain.functions.length > 0 && numberUseOf(domain)];
}

/** The readers, each keeping its last result for a file until the text or the declarations that it uses change. */
export class ReadCache {
  private readonly files = new Map<string, Map<string, Entry>>();

  readonly readDomain = (text: string, file: string): Read<Domain> =>
    this.cached('domain', text, file, [], () => readDomain(text, file));

  readonly readProblem = (text: string, file: string, domain: Domain): Read<Problem> =>
    this.cached('problem', text, file, declarationsOf(domain), () => readProblem(text, file, domain));

  readonly readProjection = (
    text: string,
    file: string,
    finer: Domain,
    coarser: Domain,
    objects: readonly TypedName[],
  ): Read<Projection> =>
    this.cached('projection', text, file, [declarationsOf(finer), declarationsOf(coarser), objects], () =>
      readProjection(text, file, finer, coarser, objects),
    );

  readonly readScript = (text: string, file: string): Read<undefined> =>
    this.cached('script', text, file, [], () => ({
      ...this.readSyntax(text, file),
      diagnostics: readScript(text, file).diagnostics,
    }));

  readonly readSyntax = (text: string, file: string): Read<undefined> =>
    this.cached('syntax', text, file, [], () => readWith(text, file, () => undefined));

  keepOnly(files: Record<string, string>): void {
    for (const file of this.files.keys()) if (!Object.hasOwn(files, file)) this.files.delete(file);
  }

  private cached<T>(reader: string, text: string, file: string, uses: unknown, read: () => Read<T>): Read<T> {
    const entries = this.files.get(file) ?? new Map<string, Entry>();
    this.files.set(file, entries);
    const context = JSON.stringify(uses);
    const known = entries.get(reader);
    if (known?.text === text && known.context === context) return known.read as Read<T>;
    // Dropped first, so that the old tree need not outlive the building of the new one.
    entries.delete(reader);
    const fresh = read();
    entries.set(reader, { text, context, read: fresh });
    return fresh;
  }
}
