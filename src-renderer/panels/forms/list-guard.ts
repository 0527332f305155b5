import type { JsonPath } from '../../../src-main/engine/project/json-edit';
import type { SettingEdit } from '../../../src-main/engine/tools/language/forms/settings-edits';

/** As an index, this adds to the end of a list, however long that is by then. */
export const END = 2 ** 30;

/** Names the innermost list that a path leads through by an index. */
function listOf(path: JsonPath): string | undefined {
  const at = path.findLastIndex((part) => typeof part === 'number' && part !== END);
  return at < 0 ? undefined : JSON.stringify(path.slice(0, at));
}

/**
 * An edit names an element by the index that it had on show. While it waits for earlier edits, those may shift the
 * list. This tells when, so that a second click on Remove does not take the neighbour.
 */
export class ListGuard {
  private readonly shifts = new Map<string | undefined, number>();

  /** Returns a test of whether the indices in some edits still mean what they do now. */
  watch(edits: SettingEdit[]): () => boolean {
    const lists = edits.flatMap(({ path }) => listOf(path) ?? []);
    const counts = lists.map((list) => this.shifts.get(list));
    return () => lists.every((list, index) => this.shifts.get(list) === counts[index]);
  }

  noteMade(edits: SettingEdit[]): void {
    for (const { path, value, insert } of edits) {
      if (typeof path.at(-1) === 'number' && (value === undefined || insert))
        this.shifts.set(listOf(path), (this.shifts.get(listOf(path)) ?? 0) + 1);
    }
  }
}
