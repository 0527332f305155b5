import { Color, DoubleSide, Group, Mesh, MeshBasicMaterial, type Texture } from 'three';
import type { Point } from '../../../../src-main/engine/regions/observer';
import type { CitySetup } from '../../../../src-main/engine/studio/city/views';
import type { Colours } from '../../../panels/map/drawing/colours';
import type { Lens } from '../../../panels/preview/scene/lens';
import { cornersOf, extentOf, widened } from '../../../run/map/bounds';
import { SceneryMeshes } from '../../map/preview/scenery-meshes';
import { buildBoat, buildDoor, buildHouse, buildStall, mooringsIn } from './buildings';
import { Masonry } from './masonry';
import type { Mood } from './mood';
import { facadeTexture, pavingTexture, skyTexture } from './textures';

/** Buildings are joined into one mesh for each square of so many metres, so that those out of view cost nothing. */
const BLOCK_METRES = 160;
/** The side of the paving's texture on the ground. */
const PAVING_METRES = 3;
const [STREET, SQUARE] = ['#cfc8bb', '#e2d3b4'];
const LOWERED = 0.35;
const LEAST_LAND_METRES = 500;

/** The land, roads, water, paving and buildings of a world with maps. */
export class TownMeshes extends Group {
  sky: Texture | undefined;
  private readonly scenery = new SceneryMeshes();
  private readonly houses = new Group();
  private readonly paving = new Mesh(
    undefined,
    new MeshBasicMaterial({ vertexColors: true, depthWrite: false, depthTest: false, side: DoubleSide }),
  );
  private readonly material = new MeshBasicMaterial({ vertexColors: true, side: DoubleSide });
  private built?: { city: CitySetup; mood: Mood };

  constructor() {
    super();
    this.add(this.scenery, this.paving, this.houses);
  }

  arrange(city: CitySetup, mood: Mood, colours: Colours): void {
    const { built } = this;
    if (built?.city === city && built.mood === mood) return;
    this.built = { city, mood };
    const { bounds } = city.layout;
    const land = widened(bounds, Math.max(extentOf(bounds) * 1.5, LEAST_LAND_METRES));
    const { land: ground, road, water, light: wall } = mood;
    this.scenery.arrange(city.townscape.scenery, land, { ...colours, ground, road, water, wall });
    this.paving.renderOrder = this.scenery.orderAboveGround;
    if (built?.mood !== mood) this.light(mood);
    if (built?.city !== city) this.build(city);
  }

  showTo(lens: Lens, lowersHouses: boolean): void {
    this.scenery.showTo(lens, false);
    this.houses.scale.setY(lowersHouses ? LOWERED : 1);
  }

  release(): void {
    this.empty();
    this.light(undefined);
    this.scenery.release();
    this.material.dispose();
    this.paving.material.dispose();
  }

  private light(mood: Mood | undefined): void {
    for (const texture of [this.sky, this.material.map, this.paving.material.map]) texture?.dispose();
    if (!mood) return;
    this.sky = skyTexture(mood);
    this.material.map = facadeTexture(mood);
    this.paving.material.map = pavingTexture(mood);
  }

  private build({ townscape: { lots, doors, stalls, basins, squares, pavements }, maps }: CitySetup): void {
    this.empty();
    const blocks = new Map<string, Masonry>();
    const blockAt = (at: Point): Masonry => {
      const key = at.map((metres) => Math.floor(metres / BLOCK_METRES)).join();
      const block = blocks.get(key) ?? new Masonry();
      blocks.set(key, block);
      return block;
    };
    for (const lot of lots) buildHouse(blockAt(lot.corners[0]), lot);
    for (const door of doors) buildDoor(blockAt(door.at), door);
    for (const stall of stalls) buildStall(blockAt(stall.at), stall);
    for (const boat of basins.flatMap(mooringsIn)) buildBoat(blockAt(boat.at), boat);
    for (const block of blocks.values()) this.houses.add(new Mesh(block.toGeometry(), this.material));

    const stones = new Masonry();
    const pave = (corners: Point[], colour: string): void => {
      const texels = corners.map(([x, y]): Point => [x / PAVING_METRES, y / PAVING_METRES]);
      stones.face(
        corners.map((at) => [at, 0]),
        new Color(colour),
        texels,
      );
    };
    for (const pavement of pavements) pave(pavement, STREET);
    for (const { floor, bounds } of maps) if (floor) pave(cornersOf(bounds), STREET);
    for (const square of squares) pave(cornersOf(square), SQUARE);
    this.paving.geometry = stones.toGeometry();
  }

  private empty(): void {
    for (const mesh of [this.paving, ...this.houses.children]) (mesh as Mesh).geometry.dispose();
    this.houses.clear();
  }
}
