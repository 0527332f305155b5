import { BufferAttribute, BufferGeometry, Color, Mesh, ShaderMaterial, Vector3 } from 'three';
import type { Daylight } from '../site/daylight';

const HAZE = { night: new Color(0x2b3758), day: new Color(0xd5e6ee), twilight: new Color(0xf2b78a) };
const ZENITH = { night: new Color(0x0d1430), day: new Color(0x5c9fe0) };

/** The shader takes and mixes its colours in sRGB. */
const SKY = {
  vertexShader: `
    varying vec3 ray;
    void main() {
      vec4 seen = inverse(projectionMatrix) * vec4(position.xy, -1.0, 1.0);
      ray = seen.xyz * mat3(viewMatrix);
      gl_Position = vec4(position.xy, 1.0, 1.0);
    }`,
  fragmentShader: `
    varying vec3 ray;
    uniform vec3 haze, zenith;
    void main() {
      float height = clamp(normalize(ray).y * 2.6, 0.0, 1.0);
      gl_FragColor = vec4(mix(haze, zenith, height * (2.0 - height)), 1.0);
    }`,
};

/** Draws the sky, and holds the light and haze that the land's shader uses. */
export class Atmosphere extends Mesh<BufferGeometry, ShaderMaterial> {
  /** This colour is linear, as three.js keeps colours. */
  readonly haze = new Color();
  readonly uniforms = {
    haze: { value: new Color() },
    zenith: { value: new Color() },
    hazeRange: { value: [1, 2] },
    sun: { value: new Vector3() },
    sunlight: { value: new Color() },
    skylight: { value: new Color() },
  };

  constructor() {
    super();
    this.geometry = new BufferGeometry().setAttribute(
      'position',
      new BufferAttribute(new Float32Array([-1, -1, 0, 3, -1, 0, -1, 3, 0]), 3),
    );
    this.material = new ShaderMaterial({ ...SKY, uniforms: this.uniforms, depthWrite: false });
    this.frustumCulled = false;
    // The sky is drawn after the land, so that only the pixels that are left are shaded.
    this.renderOrder = -2.5;
  }

  arrange({ strength }: Daylight): void {
    const { uniforms, haze } = this;
    haze.lerpColors(HAZE.night, HAZE.day, strength ** 2).lerp(HAZE.twilight, 2.2 * strength * (1 - strength));
    uniforms.haze.value.copy(haze).convertLinearToSRGB();
    uniforms.zenith.value.lerpColors(ZENITH.night, ZENITH.day, strength ** 2).convertLinearToSRGB();
  }

  release(): void {
    for (const part of [this.geometry, this.material]) part.dispose();
  }
}
