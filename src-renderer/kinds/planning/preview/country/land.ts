import { Group, Mesh, ShaderMaterial } from 'three';
import type { Country } from '../../../../../src-main/engine/scene/scene';
import type { Atmosphere } from './atmosphere';
import { landPieces, roadGeometry } from './land-geometry';

/** The land covers most of the picture, so it is lit per vertex. The pixel shader only mixes colours, in sRGB. */
const SHADERS = {
  vertexShader: `
    uniform vec3 sun, sunlight, skylight;
    uniform vec2 hazeRange;
    uniform float water;
    varying vec3 shade, dimming;
    varying vec2 depthAndHaze;
    void main() {
      vec4 seen = viewMatrix * vec4(position.x, max(position.y, water), position.z, 1.0);
      shade = pow(color * (skylight + sunlight * max(dot(normal, sun), 0.0)), vec3(0.4545));
      dimming = pow(skylight + sunlight * sun.y, vec3(0.4545));
      depthAndHaze = vec2(water - position.y, smoothstep(hazeRange.x, hazeRange.y, -seen.z));
      gl_Position = projectionMatrix * seen;
    }`,
  fragmentShader: `
    uniform vec3 haze;
    varying vec3 shade, dimming;
    varying vec2 depthAndHaze;
    void main() {
      float depth = depthAndHaze.x;
      vec3 lake = mix(vec3(0.56, 0.78, 0.8), vec3(0.29, 0.56, 0.74), min(depth * 0.25, 1.0));
      vec3 color = depth > 0.0 ? lake * dimming : depth > -0.5 && depth < 0.0 ? vec3(0.84, 0.8, 0.64) * dimming : shade;
      gl_FragColor = vec4(mix(color, haze, depthAndHaze.y), 1.0);
    }`,
};

/** The hills, lakes, roads and streets of one country. */
export class Land extends Group {
  private readonly meshes: Mesh[];
  private readonly materials: ShaderMaterial[];

  constructor(
    readonly country: Country,
    { uniforms }: Atmosphere,
  ) {
    super();
    // The surfaces are pushed back in depth, so that what lies flat on them never flickers.
    const material = (offset: number, water: number): ShaderMaterial =>
      new ShaderMaterial({
        ...SHADERS,
        uniforms: { ...uniforms, water: { value: water } },
        vertexColors: true,
        polygonOffset: true,
        polygonOffsetFactor: offset,
        polygonOffsetUnits: offset * 2,
      });
    const [ground, road] = [material(2, country.relief.water), material(1, country.relief.water - 1)];
    this.materials = [ground, road];
    this.meshes = [
      ...landPieces(country).map((piece) => Object.assign(new Mesh(piece, ground), { renderOrder: -3 })),
      Object.assign(new Mesh(roadGeometry(country), road), { renderOrder: -2 }),
    ];
    this.add(...this.meshes);
  }

  release(): void {
    for (const part of [...this.meshes.map(({ geometry }) => geometry), ...this.materials]) part.dispose();
    this.removeFromParent();
  }
}
