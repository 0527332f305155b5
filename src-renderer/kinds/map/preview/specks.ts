import { BufferAttribute, type Color, DynamicDrawUsage, Points, ShaderMaterial } from 'three';

const VERTEX_SHADER = `
  attribute vec4 tint;
  attribute float metres;
  uniform float pixelsAtOneMetre, leastPixels;
  varying vec4 shade;
  void main() {
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
    gl_PointSize = max(leastPixels, metres * pixelsAtOneMetre / gl_Position.w);
    shade = tint;
  }`;

const FRAGMENT_SHADER = `
  varying vec4 shade;
  void main() {
    gl_FragColor = vec4(shade.rgb, shade.a * step(length(gl_PointCoord - 0.5), 0.55));
    #include <colorspace_fragment>
  }`;

const SIZES = { position: 3, tint: 4, metres: 1 };

/** Draws round points with a width in metres, for things that are too small or too many to be given a shape. */
export class Specks extends Points {
  /** The least width of a point on the screen, where `focus` is given none. */
  leastPixels: number | undefined;
  private readonly uniforms = { pixelsAtOneMetre: { value: 1 }, leastPixels: { value: 1 } };
  private readonly shader = new ShaderMaterial({
    uniforms: this.uniforms,
    vertexShader: VERTEX_SHADER,
    fragmentShader: FRAGMENT_SHADER,
    transparent: true,
    depthWrite: false,
  });
  private data = { position: new Float32Array(), tint: new Float32Array(), metres: new Float32Array() };
  private used = 0;

  constructor() {
    super();
    this.material = this.shader;
    this.frustumCulled = false;
  }

  /** Removes all points, and makes room for `room` new ones. */
  begin(room: number): void {
    this.used = 0;
    const isRoomy = room <= this.data.metres.length;
    if (!isRoomy) this.geometry.dispose();
    for (const name of ['position', 'tint', 'metres'] as const) {
      if (!isRoomy) {
        this.data[name] = new Float32Array(Math.ceil(room * 1.5) * SIZES[name]);
        this.geometry.setAttribute(name, new BufferAttribute(this.data[name], SIZES[name]).setUsage(DynamicDrawUsage));
      } else if (room > 0) this.geometry.attributes[name].needsUpdate = true;
    }
    this.visible = room > 0;
    this.geometry.setDrawRange(0, 0);
  }

  put(x: number, y: number, height: number, width: number, { r, g, b }: Color, alpha = 1): void {
    const { position, tint, metres } = this.data;
    const at = this.used++;
    position[at * 3] = x;
    position[at * 3 + 1] = height;
    position[at * 3 + 2] = y;
    tint[at * 4] = r;
    tint[at * 4 + 1] = g;
    tint[at * 4 + 2] = b;
    tint[at * 4 + 3] = alpha;
    metres[at] = width;
    this.geometry.drawRange.count = this.used;
  }

  /**
   * Sets the scale from the camera. `pixelsAtOneMetre` is the CSS pixels that a metre covers at a distance of one
   * metre.
   */
  focus(pixelsAtOneMetre: number, leastPixels = this.leastPixels ?? 1.5): void {
    this.uniforms.leastPixels.value = leastPixels * devicePixelRatio;
    this.uniforms.pixelsAtOneMetre.value = pixelsAtOneMetre * devicePixelRatio;
  }

  release(): void {
    this.geometry.dispose();
    this.shader.dispose();
  }
}
