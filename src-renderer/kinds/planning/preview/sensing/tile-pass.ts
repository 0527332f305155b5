import {
  BufferAttribute,
  BufferGeometry,
  DataTexture,
  DepthTexture,
  DoubleSide,
  FloatType,
  MathUtils,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  RGBAFormat,
  Scene,
  type WebGLRenderer,
  WebGLRenderTarget,
} from 'three';
import type { Relief, SiteExtent } from '../../../../../src-main/engine/scene/scene';
import { releaseRenderer } from '../../../../panels/preview/scene/webgl';
import { OccluderSolids } from '../model/occluder-solids';
import { EYE, eyeCamera, type SiteViewpoint } from '../model/viewpoint';
import { FullScreenPass } from './full-screen-pass';
import { Hit, TILE_RAYS } from './ray-casts';
import { type SensedScene, siteCamera } from './sensor';

const DEPTHS = { width: 384, height: 256, near: 1, far: 200_000 };
const TILES = { across: 16, most: 2048 };
/** Land lower than this, in metres, hides nothing. */
const LOWEST_HILL = 1.5;
const SLOPE = Math.tan(MathUtils.degToRad(EYE.degrees / 2));

/**
 * Each site has a tile of the target, and each pixel of a tile is one ray. A row of `sites` holds the site's cylinder
 * (x and z from the eye, radius, height) and the part of the view that its tile covers (left, top, width and height, as
 * shares).
 */
const CAST = `
  ivec2 tile = pixel / ${TILE_RAYS};
  int row = tile.y * ${TILES.across} + tile.x;
  vec4 site = texelFetch(sites, ivec2(0, row), 0), crop = texelFetch(sites, ivec2(1, row), 0);
  vec2 spot = crop.xy + crop.zw * (vec2(pixel % ${TILE_RAYS}) + 0.5) / ${TILE_RAYS}.0;
  vec3 ray = mat3(eye) * vec3((spot * 2.0 - 1.0) * vec2(${SLOPE * EYE.aspect}, ${-SLOPE}), -1.0);
  float level = max(dot(ray.xz, ray.xz), 1e-12), closest = dot(site.xy, ray.xz) / level;
  vec2 miss = site.xy - ray.xz * closest;
  float span = (site.z * site.z - dot(miss, miss)) / level;
  vec2 planes = (vec2(0.0, site.w) - eye[3].y) / (abs(ray.y) < 1e-9 ? 1e-9 : ray.y);
  float enters = max(closest - sqrt(max(span, 0.0)), min(planes.x, planes.y));
  float leaves = min(closest + sqrt(max(span, 0.0)), max(planes.x, planes.y));
  float depth = texture(depths, vec2(spot.x, 1.0 - spot.y)).r;
  float free = ${DEPTHS.near}.0 / (1.0 - depth * (1.0 - ${DEPTHS.near / DEPTHS.far}));
  bool meets = span > 0.0 && enters < leaves && leaves > 0.0;
  result = vec4(meets ? (depth == 1.0 || leaves <= free ? ${Hit.site}.0 : ${Hit.hiddenSite}.0) / 255.0 : 0.0);`;

/** Draws the depth of hills and occluders once, and then casts the rays of all sites against it in one pass. */
export class TilePass {
  private readonly depthTexture = new DepthTexture(DEPTHS.width, DEPTHS.height);
  private readonly depths = new WebGLRenderTarget(DEPTHS.width, DEPTHS.height, { depthTexture: this.depthTexture });
  private readonly tiles = new WebGLRenderTarget(1, 1, { depthBuffer: false });
  private readonly rows = new Float32Array(TILES.most * 8);
  private readonly sites = new DataTexture(this.rows, 2, TILES.most, RGBAFormat, FloatType);
  private readonly eye = new Matrix4();
  private readonly pass = new FullScreenPass(CAST, { sites: this.sites, depths: this.depthTexture }, { eye: this.eye });
  private readonly material = new MeshBasicMaterial({ colorWrite: false, side: DoubleSide });
  private readonly hills = new Mesh(new BufferGeometry(), this.material);
  private readonly occluders = new OccluderSolids(this.material);
  private readonly scene = new Scene().add(this.hills, this.occluders);
  private relief?: Relief;

  constructor(private readonly renderer: WebGLRenderer) {}

  /** Returns each site's hits, row by row from the top. Rejects if the context is lost. */
  async cast(
    viewpoint: SiteViewpoint,
    sites: SiteExtent[],
    { occluders, country }: SensedScene,
  ): Promise<Uint8Array[]> {
    const { renderer, tiles } = this;
    if (country && country.relief !== this.relief) {
      this.relief = country.relief;
      this.hills.geometry.dispose();
      this.hills.geometry = hillsOf(country.relief);
    }
    this.occluders.arrange(occluders);
    const camera = Object.assign(eyeCamera(viewpoint), { near: DEPTHS.near, far: DEPTHS.far });
    camera.updateProjectionMatrix();
    renderer.setRenderTarget(this.depths);
    renderer.render(this.scene, camera);
    this.eye.copy(camera.matrixWorld);
    for (const [at, site] of sites.entries()) this.rows.set(rowOf(viewpoint, site), at * 8);
    this.sites.needsUpdate = true;
    const [width, height] = [TILES.across * TILE_RAYS, Math.ceil(sites.length / TILES.across) * TILE_RAYS];
    if (tiles.width !== width || tiles.height < height) tiles.setSize(width, height);
    this.pass.run(renderer, tiles);
    const bytes = new Uint8Array(width * height * 4);
    await renderer.readRenderTargetPixelsAsync(tiles, 0, 0, width, height, bytes);
    if (renderer.getContext().isContextLost()) throw new Error('The WebGL context is lost.');
    return sites.map((_, tile) => {
      const corner = (Math.floor(tile / TILES.across) * width + (tile % TILES.across)) * TILE_RAYS;
      return new Uint8Array(TILE_RAYS ** 2).map(
        (_, ray) => bytes[(corner + Math.floor(ray / TILE_RAYS) * width + (ray % TILE_RAYS)) * 4],
      );
    });
  }

  dispose(): void {
    for (const part of [this.depths, this.tiles, this.sites, this.pass, this.hills.geometry]) part.dispose();
    this.occluders.release();
    releaseRenderer(this.renderer);
  }
}

function rowOf(viewpoint: SiteViewpoint, site: SiteExtent): number[] {
  const { offsetX = 0, offsetY = 0, width = EYE.aspect, height = 1 } = siteCamera(viewpoint, site).view ?? {};
  const cylinder = [site.centre[0] - viewpoint.at[0], site.centre[1] - viewpoint.at[2], site.radius, site.height];
  return [...cylinder, offsetX / EYE.aspect, offsetY, width / EYE.aspect, height];
}

function hillsOf({ corner, cell, columns, heights }: Relief): BufferGeometry {
  const positions = [...heights].flatMap((height, at) => [
    corner[0] + (at % columns) * cell,
    height,
    corner[1] + Math.floor(at / columns) * cell,
  ]);
  const faces: number[] = [];
  for (let at = 0; at < heights.length - columns; at++) {
    for (const side of at % columns < columns - 1 ? [at + 1, at + columns] : []) {
      const face = [at, side, at + columns + 1];
      if (face.some((vertex) => heights[vertex] > LOWEST_HILL)) faces.push(...face);
    }
  }
  return new BufferGeometry()
    .setAttribute('position', new BufferAttribute(new Float32Array(positions), 3))
    .setIndex(faces);
}
