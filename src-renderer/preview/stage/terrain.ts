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
  Vector4,
} from 'three';
import type { Site } from '../../../src-main/engine/scene/scene';
import type { Palette } from './palette';

/** A circle on the ground about the site's centre. */
export interface GroundRing {
  radius: number;
  color: string;
  isDashed: boolean;
}

const MOST_RINGS = 12;
const GRID_METRES = 10;

const VERTEX_SHADER = `
  varying vec2 spot;
  uniform vec2 centre;
  void main() {
    vec4 world = modelMatrix * vec4(position, 1.0);
    spot = world.xz - centre;
    gl_Position = projectionMatrix * viewMatrix * world;
  }`;

/** Lines are drawn in the shader so that they stay a pixel or two wide at any distance. */
const FRAGMENT_SHADER = `
  varying vec2 spot;
  uniform vec3 sky, ground, grid, site;
  uniform float radius, horizon, ringOpacity;
  uniform int ringCount;
  uniform vec4 rings[${MOST_RINGS}]; // a colour and a radius, negative for dashes
  void main() {
    float reach = length(spot);
    float pixel = length(vec2(dFdx(reach), dFdy(reach)));
    vec2 cell = spot / ${GRID_METRES}.0;
    vec2 cellsPerPixel = fwidth(cell);
    vec2 lines = (1.0 - min(abs(fract(cell - 0.5) - 0.5) / cellsPerPixel, 1.0)) * (1.0 - min(cellsPerPixel * 4.0, 1.0));
    vec3 color = mix(ground, grid, max(lines.x, lines.y) * 0.7);
    color = mix(color, site, 0.35 * (1.0 - smoothstep(radius, radius * 2.2, reach)));
    color = mix(color, site, 1.0 - smoothstep(-pixel, pixel, reach - radius));
    color = mix(color, grid, 1.0 - smoothstep(0.0, pixel * 1.5, abs(reach - radius)));
    color = mix(color, sky, smoothstep(horizon * 0.3, horizon, reach));
    for (int at = 0; at < ringCount; at++) {
      float line = 1.0 - smoothstep(pixel * 0.3, pixel * 1.2, abs(reach - abs(rings[at].w)));
      if (line > 0.0 && rings[at].w < 0.0) line *= 0.4 * step(0.0, sin(atan(spot.y, spot.x) * 72.0));
      color = mix(color, rings[at].rgb, line * ringOpacity);
    }
    gl_FragColor = vec4(color, 1.0);
    #include <colorspace_fragment>
  }`;

/** The ground with its rings, and the light. */
export class Terrain extends Group {
  private readonly uniforms = {
    sky: { value: new Color() },
    ground: { value: new Color() },
    grid: { value: new Color() },
    site: { value: new Color() },
    centre: { value: new Vector2() },
    radius: { value: 1 },
    horizon: { value: 1 },
    ringOpacity: { value: 1 },
    ringCount: { value: 0 },
    rings: { value: Array.from({ length: MOST_RINGS }, () => new Vector4()) },
  };
  private readonly disc = new CircleGeometry(1, 48).rotateX(-Math.PI / 2);
  /** Neither writes depth: nothing is below them, and flat shapes on them would flicker from afar. */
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
  private readonly sun = new DirectionalLight(0xfff3e0, 2.1);

  constructor() {
    super();
    this.ground.renderOrder = -1;
    this.shadows.receiveShadow = true;
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.set(1024, 1024);
    this.sun.shadow.radius = 2;
    this.add(this.ground, this.shadows, this.sun, this.sun.target, new HemisphereLight(0xe4edff, 0x6b6f7c, 1.5));
  }

  /** The ground fades into the sky at `horizon` metres. */
  arrange({ centre: [x, z], radius, height }: Site, horizon: number, rings: GroundRing[], palette: Palette): void {
    const { uniforms, sun } = this;
    for (const name of ['sky', 'ground', 'grid', 'site'] as const) uniforms[name].value.set(palette[name]);
    uniforms.centre.value.set(x, z);
    uniforms.radius.value = radius;
    uniforms.horizon.value = horizon;
    uniforms.ringCount.value = Math.min(rings.length, MOST_RINGS);
    for (const [at, ring] of rings.slice(0, MOST_RINGS).entries()) {
      const { r, g, b } = new Color(ring.color);
      uniforms.rings.value[at].set(r, g, b, ring.isDashed ? -ring.radius : ring.radius);
    }
    for (const part of [this.ground, this.shadows, sun.target]) part.position.set(x, 0, z);
    this.ground.scale.setScalar(horizon);
    this.shadows.scale.setScalar(radius);
    const reach = Math.hypot(radius, height);
    sun.position.set(x - reach, reach * 2, z + reach * 0.9);
    Object.assign(sun.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach, far: reach * 4 });
    sun.shadow.camera.updateProjectionMatrix();
    sun.shadow.bias = -0.001;
  }

  showRings(isShown: boolean): void {
    this.uniforms.ringOpacity.value = isShown ? 0.8 : 0;
  }

  release(): void {
    for (const part of [this.disc, this.ground.material, this.shadows.material, this.sun]) part.dispose();
  }
}
