import { WebGLRenderer } from 'three';

/** A renderer on a new canvas, or undefined where there is no WebGL2. */
export function createRenderer(attributes: WebGLContextAttributes): WebGLRenderer | undefined {
  const canvas = document.createElement('canvas');
  const context = canvas.getContext('webgl2', attributes);
  return context ? new WebGLRenderer({ canvas, context }) : undefined;
}

/** Frees the WebGL context at once, because a window may hold only a few. */
export function releaseRenderer(renderer: WebGLRenderer): void {
  renderer.dispose();
  if (!renderer.getContext().isContextLost()) renderer.forceContextLoss();
}

/** Returns whether WebGL is emulated on the CPU, where each frame takes time from everything else. */
export function isSoftware(renderer: WebGLRenderer): boolean {
  const context = renderer.getContext();
  const info = context.getExtension('WEBGL_debug_renderer_info');
  return /swiftshader|llvmpipe|basic render/i.test(info ? context.getParameter(info.UNMASKED_RENDERER_WEBGL) : '');
}
