/**
 * A large site has tens of thousands of objects and links. Each object of a message is copied three times on its way to
 * the window, while one string is copied at once. So those lists travel as JSON, and only where they are news.
 */

import type { Models } from '../../scene/model';
import type { Country, SceneFrame, SceneLayout, SceneLink } from '../../scene/scene';
import type { ShownTurn } from './views';

/** `lists` is the JSON of the objects and the paths. It is left out where it is as it last was at this index. */
export type PackedLayout = Omit<SceneLayout, 'objects' | 'paths' | 'models'> & { lists?: string };

export interface PackedScenes {
  /** One for each site. */
  layouts: PackedLayout[];
  country?: Omit<Country, 'sites'> & { names: string[] };
  /** They are left out where they are those that were last sent. */
  models?: Models;
}

/** Its links are the first `kept` of those of the frame that was sent before it, and then the JSON of `added`. */
export type PackedFrame = Omit<SceneFrame, 'links'> & { links: { kept: number; added: string } };

/** Without `to`, the turn ends with the frame that it begins with. */
export type PackedTurn = Omit<ShownTurn, 'from' | 'to'> & { from: PackedFrame; to?: PackedFrame };

/** `isNews` says whether a part differs from what was last sent under its name. */
export function packScenes(
  { scene, country }: { scene: SceneLayout; country?: Country },
  isNews: (name: string, part: unknown) => boolean,
): PackedScenes {
  const { sites = [{ name: '', scene }], ...land } = country ?? {};
  const layouts = sites.map(({ scene: { objects, paths, models, ...rest } }, index) => {
    const lists = JSON.stringify({ objects, paths });
    return isNews(`layout ${index}`, lists) ? { ...rest, lists } : rest;
  });
  return {
    layouts,
    country: country && { ...(land as Omit<Country, 'sites'>), names: sites.map(({ name }) => name) },
    models: isNews('models', scene.models) ? scene.models : undefined,
  };
}

/** `sent` are the links of the last frame that was sent. */
export function packTurn({ from, to, ...turn }: ShownTurn, sent: readonly SceneLink[]): PackedTurn {
  return { ...turn, from: packFrame(from, sent), to: to === from ? undefined : packFrame(to, from.links) };
}

function packFrame({ links, ...frame }: SceneFrame, sent: readonly SceneLink[]): PackedFrame {
  let kept = 0;
  while (kept < links.length && kept < sent.length && isSameLink(links[kept], sent[kept])) kept++;
  return { ...frame, links: { kept, added: JSON.stringify(links.slice(kept)) } };
}

function isSameLink(a: SceneLink, b: SceneLink): boolean {
  return (
    a === b || (a.from === b.from && a.to === b.to && a.kind === b.kind && a.name === b.name && a.oneWay === b.oneWay)
  );
}
