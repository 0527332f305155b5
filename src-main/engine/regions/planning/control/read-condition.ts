import { printCondition } from '../../../pddl/printing/print';
import { type Embedded, levelCondition } from '../../../project/embedded-pddl';
import { cacheKeyOf } from '../../../project/late-objects';
import { type LevelCondition, type Project, SELF } from '../../../project/project';

const MOST_REMEMBERED = 5000;

export interface ReadCondition extends Embedded<LevelCondition> {
  /** It is the same for texts that differ only in spacing or letter case. */
  key: string;
}

const conditions = new WeakMap<object, Map<string, ReadCondition>>();
const objectTypes = new WeakMap<object, Map<string, string[]>>();

/**
 * Reads a condition that a game has written, in which `?self` is `agent`. Agents of one type get the same object for the
 * same text, and so share what is compiled from it.
 */
export function readGameCondition(project: Project, written: string, agent?: string): ReadCondition {
  const text = written.trim();
  const types = agent === undefined ? undefined : typesOf(project, agent);
  const known = conditions.get(cacheKeyOf(project)) ?? new Map<string, ReadCondition>();
  conditions.set(cacheKeyOf(project), known);
  const name = `${types} ${text}`;
  let found = known.get(name);
  if (!found) {
    const read = levelCondition(text, project.levels, () => (types ? [{ name: SELF, types }] : []));
    found = { ...read, key: read.errors.length > 0 ? text : printCondition(read.value.condition) };
    if (known.size >= MOST_REMEMBERED) known.clear();
    known.set(name, found);
  }
  return found;
}

function typesOf(project: Project, object: string): string[] {
  const { domain, problem } = project.levels[project.levels.length - 1];
  const types =
    objectTypes.get(cacheKeyOf(project)) ??
    new Map([...domain.constants, ...problem.objects].map(({ name, types }) => [name, types]));
  objectTypes.set(cacheKeyOf(project), types);
  return types.get(object) ?? ['object'];
}
