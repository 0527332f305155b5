import type { WorldKind } from '../../../src-main/engine/project/source/source';
import { useWorkspace } from './store';

/** A panel, command or status item, which may be meant for only some kinds of world. */
export interface OfKinds {
  /** The kinds of world that it applies to. The default is all. Two items may share an id if they share no kind. */
  kinds?: readonly WorldKind[];
}

export const PLANNING: readonly WorldKind[] = ['planning'];
export const SPATIAL: readonly WorldKind[] = ['crowd', 'traffic', 'units'];

export function appliesTo({ kinds }: OfKinds, kind = useWorkspace.getState().kind): boolean {
  return kinds?.includes(kind) ?? true;
}

/** Gives `kinds` to those of the items that name none. */
export function onlyFor<Item extends OfKinds>(kinds: readonly WorldKind[], items: Item[]): Item[] {
  return items.map((item) => ({ kinds, ...item }));
}
