import { type Texture, type WebGLRenderer, WebGLRenderTarget } from 'three';
import type { Counts } from '../model/measurement';
import { FullScreenPass } from './full-screen-pass';
import { PICTURE_SIZE } from './sensor';

const BLOCK = Math.sqrt(PICTURE_SIZE);

/** Each output pixel holds a block's two counts. Each count takes two bytes, the low one first. */
const SUM_BLOCKS = `
  ivec2 sums = ivec2(0);
  for (int at = 0; at < ${BLOCK * BLOCK}; at++) {
    ivec2 texel = pixel * ${BLOCK} + ivec2(at % ${BLOCK}, at / ${BLOCK});
    sums += ivec2(texelFetch(whole, texel, 0).r > 0.5, texelFetch(seen, texel, 0).r > 0.5);
  }
  result = vec4(sums.x & 255, sums.x >> 8, sums.y & 255, sums.y >> 8) / 255.0;`;

/** Each of the two output pixels holds one total, as a little-endian integer. */
const SUM_ALL = `
  int sum = 0;
  for (int at = 0; at < ${BLOCK * BLOCK}; at++) {
    ivec4 bytes = ivec4(texelFetch(blocks, ivec2(at % ${BLOCK}, at / ${BLOCK}), 0) * 255.0 + 0.5);
    sum += pixel.x == 0 ? bytes.r + (bytes.g << 8) : bytes.b + (bytes.a << 8);
  }
  result = vec4(sum & 255, (sum >> 8) & 255, sum >> 16, 0) / 255.0;`;

/**
 * Counts the white pixels of two textures in two WebGL2 passes. Only eight bytes are read back, without stalling the
 * GPU.
 */
export class ReductionCounter {
  private readonly blocks = new WebGLRenderTarget(BLOCK, BLOCK, { depthBuffer: false });
  private readonly totals = new WebGLRenderTarget(2, 1, { depthBuffer: false });
  private readonly sumBlocks: FullScreenPass;
  private readonly sumAll = new FullScreenPass(SUM_ALL, { blocks: this.blocks.texture });

  constructor(
    private readonly renderer: WebGLRenderer,
    textures: Record<keyof Counts, Texture>,
  ) {
    this.sumBlocks = new FullScreenPass(SUM_BLOCKS, textures);
  }

  async count(): Promise<Counts> {
    this.sumBlocks.run(this.renderer, this.blocks);
    this.sumAll.run(this.renderer, this.totals);
    const bytes = new Uint8Array(8);
    await this.renderer.readRenderTargetPixelsAsync(this.totals, 0, 0, 2, 1, bytes);
    const view = new DataView(bytes.buffer);
    return { whole: view.getUint32(0, true), seen: view.getUint32(4, true) };
  }

  dispose(): void {
    for (const part of [this.blocks, this.totals, this.sumBlocks, this.sumAll]) part.dispose();
  }
}
