import type { Layout } from '../../../src-main/engine/regions/map/views';
import type { MapView } from '../../../src-main/engine/studio/maps/views';
import { capitalised } from '../../shell/ui/wording';

/** A body's title, also of one whose story is not at hand. */
export function nameOf(body: number, { stories }: MapView, { noun }: Layout): string {
  return capitalised(stories.get(body)?.title ?? `${noun[0]} ${body}`);
}

/** As `12,800 cars`. */
export function populationText({ census }: MapView, { noun }: Layout): string {
  const count = census.reduce((sum, each) => sum + each, 0);
  return `${count.toLocaleString('en')} ${noun[count === 1 ? 0 : 1]}`;
}
