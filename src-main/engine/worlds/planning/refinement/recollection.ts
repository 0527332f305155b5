import { exactText } from '../../../task/signature';
import type { Footing, Turn } from '../history';
import type { Edge } from '../horizon/past';
import type { Claim } from './leg';
import type { Explanation } from './pass';

interface Memory {
  footing: Footing;
  circumstances: string;
  explanation: Explanation;
}

/** What rehearsals have found, for the next one to take over after further turns have run. */
export class Recollection {
  /** By the list of actions of the last entry explained, which all copies of that entry share. */
  private readonly explanations = new WeakMap<Turn['actions'], Memory>();
  private readonly anchors = new WeakMap<Edge, { coarse: Edge; anchored: Edge }>();

  /** The alibi that `find` gave for the same entries from the same footing, or else gives now. */
  explanation(
    footing: Footing,
    entries: readonly Turn[],
    claims: readonly Claim[],
    find: () => Explanation | undefined,
  ): Explanation | undefined {
    const { actions, end } = entries[entries.length - 1];
    const asked = claims.map(({ alsoHolds, effect }) => [alsoHolds, effect ?? 0]);
    const circumstances = exactText([entries[0].start, end, asked]);
    const known = this.explanations.get(actions);
    if (known?.footing.state === footing.state && known.circumstances === circumstances) return known.explanation;
    const explanation = find();
    if (explanation) this.explanations.set(actions, { footing, circumstances, explanation });
    return explanation;
  }

  anchor(coarse: Edge, stale: Edge, find: () => Edge | undefined): Edge | undefined {
    const known = this.anchors.get(stale);
    if (known?.coarse === coarse) return known.anchored;
    const anchored = find();
    if (anchored) this.anchors.set(stale, { coarse, anchored });
    return anchored;
  }
}
