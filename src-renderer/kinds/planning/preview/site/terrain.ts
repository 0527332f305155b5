import {
  CircleGeometry,
  Color,
  DirectionalLight,
  Group,
  HemisphereLight,
  Mesh,
  ShaderMaterial,
  ShadowMaterial,
  Vector2,
  type Vector3,
} from 'three';
import type { SiteExtent } from '../../../../../src-main/engine/scene/scene';
import type { Daylight } from './daylight';
import type { SitePalette } from './palette';

const GRID_METRES = 10;
const SUNLIGHT = new Color(0xfff3e0);
const [FLOORLIGHT, MEADOWLIGHT] = [0x6b6f7c, 0xd8d2b4];
const MOONLIGHT = new Color(0x9db4ff);

const VERTEX_SHADER = `
  varying vec2 spot;
  uniform vec2 centre;
  void main() {
    vec4 world = modelMatrix * vec4(position, 1.0);
    spot = world.xz - centre;
    gl_Position = projectionMatrix * viewMatrix * world;
  }`;

/** The ground covers the whole picture, so its shader is kept cheap. It takes and mixes its colours in sRGB. */
const FRAGMENT_SHADER = `
  varying vec2 spot;
  uniform vec3 sky, ground, grid, site;
  uniform float radius, horizon;
  void main() {
    float reach = length(spot);
    vec2 pixel = fwidth(spot);
    vec2 fromLine = abs(fract(spot / ${GRID_METRES}.0 - 0.5) - 0.5) * ${GRID_METRES}.0 / pixel;
    vec2 lines = max(1.0 - fromLine, 0.0) * max(1.0 - pixel * 0.4, 0.0);
    float fromRim = (reach - radius) / max(pixel.x, pixel.y);
    vec3 color = mix(ground, grid, max(lines.x, lines.y) * 0.7);
    color = mix(color, site, fromRim < 0.0 ? 1.0 : max(0.6 - 0.27 * reach / radius, 0.0));
    color = mix(color, grid, max(1.0 - abs(fromRim) * 0.7, 0.0));
    gl_FragColor = vec4(mix(color, sky, clamp(1.5 * reach / horizon - 0.5, 0.0, 1.0)), 1.0);
  }`;

/** Holds the ground and the lights. */
export class Terrain extends Group {
  private readonly uniforms = {
    sky: { value: new Color() },
    ground: { value: new Color() },
    grid: { value: new Color() },
    site: { value: new Color() },
    centre: { value: new Vector2() },
    radius: { value: 1 },
    horizon: { value: 1 },
  };
  private readonly disc = new CircleGeometry(1, 48).rotateX(-Math.PI / 2);
  /** These meshes write no depth. Nothing lies below them, and flat shapes on them would flicker from afar. */
  private readonly ground = new Mesh(
    this.disc,
    new ShaderMaterial({
      uniforms: this.uniforms,
      vertexShader: VERTEX_SHADER,
      fragmentShader: FRAGMENT_SHADER,
      depthWrite: false,
    }),
  );
  private readonly shadows = new Mesh(this.disc, new ShadowMaterial({ opacity: 0.22, depthWrite: false }));
  private readonly sun = new DirectionalLight();
  private readonly skylight = new HemisphereLight(0xe4edff, FLOORLIGHT);

  constructor(hasShadows: boolean) {
    super();
    this.ground.renderOrder = -2;
    this.shadows.receiveShadow = true;
    this.shadows.visible = hasShadows;
    this.sun.castShadow = hasShadows;
    this.sun.shadow.mapSize.set(1024, 1024);
    this.sun.shadow.radius = 2;
    this.add(this.ground, this.shadows, this.sun, this.sun.target, this.skylight);
  }

  /** The ground fades into the sky at `horizon` metres. */
  arrange(
    { centre: [x, z], radius, height }: SiteExtent,
    horizon: number,
    palette: SitePalette,
    { strength, course }: Daylight,
  ): void {
    const { uniforms, sun } = this;
    for (const name of ['sky', 'ground', 'grid', 'site'] as const)
      uniforms[name].value.set(palette[name]).convertLinearToSRGB();
    uniforms.centre.value.set(x, z);
    uniforms.radius.value = radius;
    uniforms.horizon.value = horizon;
    for (const part of [this.ground, this.shadows, sun.target]) part.position.set(x, 0, z);
    this.ground.scale.setScalar(horizon);
    this.shadows.scale.setScalar(radius);
    const reach = Math.hypot(radius, height);
    sun.position.set(x + reach * course * 2, reach * (2.25 - course ** 2), z + reach * 0.9);
    sun.color.lerpColors(MOONLIGHT, SUNLIGHT, strength);
    sun.intensity = 1.1 + strength;
    this.skylight.intensity = 0.7 + 0.8 * strength;
    Object.assign(sun.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach, far: reach * 4 });
    sun.shadow.camera.updateProjectionMatrix();
    sun.shadow.bias = -0.001;
  }

  /** The plain ground is hidden where a landscape takes its place. */
  set hasGround(hasGround: boolean) {
    this.ground.visible = hasGround;
    this.skylight.groundColor.set(hasGround ? FLOORLIGHT : MEADOWLIGHT);
  }

  /**
   * Writes into its arguments the direction to the sun, and the light that the sun and the sky cast on a white surface
   * that faces them.
   */
  shineOn(toSun: Vector3, sunlight?: Color, skylight?: Color): void {
    toSun.subVectors(this.sun.position, this.sun.target.position).normalize();
    sunlight?.copy(this.sun.color).multiplyScalar(this.sun.intensity / Math.PI);
    skylight?.copy(this.skylight.color).multiplyScalar(this.skylight.intensity / Math.PI);
  }

  release(): void {
    for (const part of [this.disc, this.ground.material, this.shadows.material, this.sun]) part.dispose();
  }
}
