import {
  GLSL3,
  type Matrix4,
  NoBlending,
  RawShaderMaterial,
  type Texture,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from 'three';
import { FullScreenQuad } from 'three/addons/postprocessing/Pass.js';

const VERTEX_SHADER = `
  in vec3 position;
  void main() { gl_Position = vec4(position.xy, 0.0, 1.0); }`;

/**
 * Runs a shader once for each pixel of a target. The shader is the body of `main`, which reads `pixel` and sets
 * `result`.
 */
export class FullScreenPass {
  private readonly quad: FullScreenQuad;

  constructor(body: string, textures: Record<string, Texture>, matrices: Record<string, Matrix4> = {}) {
    const samplers = Object.keys(textures).map((name) => `uniform highp sampler2D ${name};`);
    this.quad = new FullScreenQuad(
      new RawShaderMaterial({
        glslVersion: GLSL3,
        blending: NoBlending,
        depthTest: false,
        uniforms: Object.fromEntries(
          Object.entries({ ...textures, ...matrices }).map(([name, value]) => [name, { value }]),
        ),
        vertexShader: VERTEX_SHADER,
        fragmentShader: `
          precision highp float;
          precision highp int;
          ${samplers.join('\n')}
          ${Object.keys(matrices)
            .map((name) => `uniform mat4 ${name};`)
            .join('\n')}
          out vec4 result;
          void main() {
            ivec2 pixel = ivec2(gl_FragCoord.xy);
            ${body}
          }`,
      }),
    );
  }

  /** A `target` of `null` means the renderer's canvas. */
  run(renderer: WebGLRenderer, target: WebGLRenderTarget | null): void {
    renderer.setRenderTarget(target);
    this.quad.render(renderer);
  }

  dispose(): void {
    this.quad.material.dispose();
  }
}
