import type { PlacedObserver, SiteReading } from '../../../../../src-main/engine/regions/observer';
import type { SceneFrame } from '../../../../../src-main/engine/scene/scene';
import { useSites } from '../../../../panels/sites/store';
import { chosenSite, useWorld } from '../../../../run/store';
import { fits } from '../model/store';
import type { SiteViewpoint } from '../model/viewpoint';
import { AgentSight, type SightedSite } from './agent-sight';

/**
 * Tells the world what the observer sees. With an errand level, no reading raises a whole site: each agent is judged by
 * itself, again whenever the observer or the agents have moved.
 */
export class ObserverReport {
  private readonly sight = new AgentSight();
  private measured?: { viewpoint: SiteViewpoint; observer: PlacedObserver };
  /** The chosen site at the end of its history, which is not on show while the playhead is in the past. */
  private present?: { runKey: number; frame: SceneFrame };
  /** What the last report was made from, and whom it named. */
  private sources: unknown[] = [];
  private named = '';

  /** Takes a new measurement of the sites. */
  take(viewpoint: SiteViewpoint, observer: PlacedObserver): void {
    this.measured = { viewpoint, observer };
    this.update();
  }

  /** Call it when the world is closed, so that the next one is not judged from where this one's observer stood. */
  forget(): void {
    this.measured = undefined;
  }

  update(): void {
    const { world, scene, country, pose, moment, runKey } = useWorld.getState();
    const { siteFrames } = useSites.getState();
    const { measured } = this;
    if (!measured || !world || !scene) return;
    if (moment === 'now' && pose && fits(pose, scene)) this.present = { runKey, frame: pose.to };
    const hasErrands = world.levels[0].isErrandLevel;
    const { frame } = this.present?.runKey === runKey ? this.present : {};
    const sources = hasErrands ? [measured, frame, siteFrames, world] : [measured];
    if (sources.length === this.sources.length && sources.every((source, at) => source === this.sources[at])) return;
    const isNews = measured !== this.sources[0] || sources.length !== this.sources.length;
    this.sources = sources;
    if (!hasErrands) {
      useWorld.setState({ observer: measured.observer });
      return;
    }
    const others = siteFrames.flatMap(({ site: name, frame: own }) => {
      const layout = name === chosenSite() ? undefined : country?.sites.find((each) => each.name === name)?.scene;
      return layout ? [{ name, scene: layout, frame: own }] : [];
    });
    const sites: SightedSite[] = [...(frame ? [{ name: chosenSite(), scene, frame }] : []), ...others];
    const drawn = sites.filter((site) => site.frame.anchors.length === site.scene.objects.length);
    const close = this.sight.readings(measured.viewpoint, drawn, world, country?.relief);
    const named = JSON.stringify(close.map(({ site, focus }) => [site, focus?.toSorted()]));
    if (!isNews && named === this.named) return;
    this.named = named;
    const whole = measured.observer.readings?.map((reading): SiteReading => ({ ...reading, focus: [] })) ?? [];
    useWorld.setState({ observer: { ...measured.observer, readings: [...whole, ...close] } });
  }
}
