import { Fog, Group, Matrix4, Vector3 } from 'three';
import type { Country, SceneFrame, SceneLayout } from '../../../../../src-main/engine/scene/scene';
import type { SiteFrame, SitesStatus } from '../../../../../src-main/engine/studio/sites/views';
import type { Label } from '../../../../panels/preview/scene/label-layer';
import type { Lens } from '../../../../panels/preview/scene/lens';
import type { ModelPlacer } from '../meshes/model-placer';
import type { ShapePool } from '../meshes/shape-pool';
import { spotOnRoad } from '../model/ground-height';
import { centreOf } from '../model/viewpoint';
import type { Daylight } from '../site/daylight';
import { footOf } from '../site/figure-animator';
import type { GroundRing } from '../site/ground-rings';
import type { SitePalette } from '../site/palette';
import { sceneryPatches, sitePatches } from '../site/scenery';
import { colorOf } from '../site/site-shapes';
import type { Terrain } from '../site/terrain';
import { Atmosphere } from './atmosphere';
import { Land } from './land';

/** What a picture of several sites needs besides the chosen site. */
export interface CountryPicture {
  country: Country;
  status: SitesStatus;
  siteFrames: SiteFrame[];
  time: number;
}

/** A traveller is at least `least` pixels wide, and gets a label from a width of `named` pixels. */
const TRAVELLER = { least: 7, named: 13, color: '#4fb6c2' };
/** A site gets a label once its radius covers this many pixels. */
const NAMED_SITE = 9;
const MOST_SITE_LABELS = 56;

/** Draws the land, the sites that are not chosen, and the travellers between them. */
export class CountryView extends Group {
  readonly fog = new Fog(0xffffff);
  private readonly atmosphere = new Atmosphere();
  private land?: Land;
  private travellerLabels: Label[] = [];

  constructor() {
    super();
    this.add(this.atmosphere);
  }

  /** The haze closes in at a distance that grows with the camera's height. The camera's far plane is put there too. */
  arrange({ country }: CountryPicture, { camera }: Lens, daylight: Daylight, terrain: Terrain): void {
    if (this.land?.country !== country) {
      this.land?.release();
      this.land = new Land(country, this.atmosphere);
      this.add(this.land);
    }
    const { cell, columns, rows } = country.relief;
    const height = camera.position.y;
    const farthest = cell * Math.max(columns, rows) * 0.42 + height * 4;
    this.atmosphere.arrange(daylight);
    const { uniforms, haze } = this.atmosphere;
    Object.assign(this.fog, { near: height * 1.2, far: farthest, color: haze });
    uniforms.hazeRange.value = [this.fog.near, this.fog.far];
    terrain.shineOn(uniforms.sun.value, uniforms.sunlight.value, uniforms.skylight.value);
    Object.assign(camera, { near: Math.max(0.5, height / 12), far: farthest });
    camera.updateProjectionMatrix();
  }

  place(allSites: CountryPicture, pool: ShapePool, placer: ModelPlacer, lens: Lens): void {
    const { country, status, siteFrames } = allSites;
    for (const patch of sceneryPatches(country.scenery, country.sites[0].scene.models)) placer.putPatch(patch);
    for (const { name, scene } of country.sites) {
      if (name === status.chosen || placer.scaleAt(centreOf(scene.site), scene.site.radius * 2) === 0) continue;
      for (const patch of sitePatches(scene)) placer.putPatch(patch, true);
      placeOtherSite(scene, siteFrames.find(({ site }) => site === name)?.frame, pool, placer);
    }
    this.placeTravellers(allSites, pool, placer, lens);
  }

  /** Returns a ring in its level's colour for the chosen site, and for each site above the coarsest level. */
  rings({ country, status }: CountryPicture, palette: SitePalette): GroundRing[] {
    return status.sites.flatMap(({ name, level }, at) => {
      const { site } = country.sites[at].scene;
      const ring = { centre: centreOf(site).setY(0.3), radius: site.radius, color: palette.level(level) };
      return level > 1 || name === status.chosen ? [{ ...ring, isDashed: name !== status.chosen }] : [];
    });
  }

  /** Labels the sites and travellers. Through the observer's eyes, a site that it cannot see gets no label. */
  labels({ country, status }: CountryPicture, lens: Lens, palette: SitePalette, isInside: boolean): Label[] {
    const { position, far } = lens.camera;
    const isMap = lens.camera.getWorldDirection(new Vector3()).y < -0.55;
    const sites = status.sites.flatMap(({ name, level, failure, observation, focusCount }, at) => {
      const { site } = country.sites[at].scene;
      const top = centreOf(site).setY(site.height + site.radius * 0.3);
      const [spot, metres] = [lens.toScreen(top), top.distanceTo(position)];
      const isSelected = name === status.chosen;
      const isLarge = site.radius / lens.metresPerPixel(top) >= NAMED_SITE && metres < far * 0.6;
      if (isInside && !isSelected && observation.visibility === 0) return [];
      if (!spot.isInside || !(isLarge || isMap || isSelected || level > 1)) return [];
      const flags = [
        {
          object: at,
          name: focusCount ? `L${level}, ${focusCount} at L${level + 1}` : `L${level}`,
          blocks: failure !== undefined,
        },
      ];
      const label: Label = { key: `site ${name}`, text: name, style: 'site', ...spot, color: palette.level(level) };
      return [{ ...label, isSelected, flags, rank: isSelected ? 0 : metres / level ** 4 }];
    });
    return [...sites.sort((a, b) => a.rank - b.rank).slice(0, MOST_SITE_LABELS), ...this.travellerLabels];
  }

  release(): void {
    this.land?.release();
    this.atmosphere.release();
  }

  private placeTravellers(
    { country, status, time }: CountryPicture,
    pool: ShapePool,
    placer: ModelPlacer,
    lens: Lens,
  ): void {
    const { models, unit } = country.sites[0].scene;
    const color = colorOf(TRAVELLER.color);
    this.travellerLabels = [];
    for (const [index, traveller] of status.travellers.entries()) {
      const spot = spotOnRoad(country, traveller, time);
      if (!spot) continue;
      const { position, heading } = spot;
      const file = country.traveller.models.at(index % country.traveller.models.length);
      const own = (models.get(file ?? '')?.width ?? unit) * country.traveller.scale;
      const width = Math.min(own * 4, Math.max(own, lens.metresPerPixel(position) * TRAVELLER.least));
      if (file) placer.put(file, position, heading, width, color);
      else pool.put('person', placing(position, heading, width), color);
      const head = lens.toScreen(position.clone().setY(position.y + width));
      if (head.isInside && own / lens.metresPerPixel(position) >= TRAVELLER.named) {
        const text = `${traveller.name} → ${traveller.site}`;
        this.travellerLabels.push({ key: `traveller ${index}`, text, style: 'agent', ...head, color: TRAVELLER.color });
      }
    }
  }
}

function placing(at: Vector3, heading: number, width: number): Matrix4 {
  return new Matrix4().makeRotationY(heading).scale(new Vector3().setScalar(width)).setPosition(at);
}

/**
 * Draws what a site's merged scenery lacks: the places that have no model and, given a frame, the objects at places.
 */
function placeOtherSite(
  { objects }: SceneLayout,
  frame: SceneFrame | undefined,
  pool: ShapePool,
  placer: ModelPlacer,
): void {
  const home = new Vector3();
  for (const [at, object] of objects.entries()) {
    const { role, shape, color, model } = object;
    const isPlace = role === 'place';
    if (isPlace ? model : role === 'region' || !frame || frame.anchors[at] < 0) continue;
    const foot = frame && !isPlace ? footOf(at, frame, objects) : home.set(object.home[0], 0, object.home[1]);
    const width = object.size * (isPlace ? 1 : (frame?.scales[at] ?? 1));
    if (model) placer.putObject(object, foot, at, width, colorOf(color));
    else if (placer.scaleAt(foot, width) * width > 1) pool.put(shape, placing(foot, 0, width), colorOf(color));
  }
}
