import type { Counts } from '../model/measurement';
import { PICTURE_SIZE } from './sensor';

const THREADS = 64;
const TOTALS_BYTES = 8;

/** Each thread counts one row of one picture. Its workgroup sums the rows and adds them to the picture's total. */
const SHADER = `
  @group(0) @binding(0) var pictures: texture_2d<f32>;
  @group(0) @binding(1) var<storage, read_write> totals: array<atomic<u32>, 2>;
  var<workgroup> groupTotal: atomic<u32>;

  @compute @workgroup_size(${THREADS})
  fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    var white = 0u;
    for (var column = 0u; column < ${PICTURE_SIZE}u; column++) {
      white += u32(textureLoad(pictures, vec2u(id.y * ${PICTURE_SIZE}u + column, id.x), 0).r > 0.5);
    }
    atomicAdd(&groupTotal, white);
    workgroupBarrier();
    if (thread == 0u) { atomicAdd(&totals[id.y], atomicLoad(&groupTotal)); }
  }`;

/** Counts the white pixels of two pictures that lie side by side on a canvas, in a WebGPU compute shader. */
export class ComputeCounter {
  private readonly texture: GPUTexture;
  private readonly totals: GPUBuffer;
  private readonly readable: GPUBuffer;
  private readonly bindings: GPUBindGroup;

  /** Returns undefined if there is no WebGPU adapter. */
  static async create(): Promise<ComputeCounter | undefined> {
    try {
      const device = await (await navigator.gpu?.requestAdapter())?.requestDevice();
      if (!device) return undefined;
      const module = device.createShaderModule({ code: SHADER });
      return new ComputeCounter(
        device,
        await device.createComputePipelineAsync({ layout: 'auto', compute: { module } }),
      );
    } catch {
      return undefined;
    }
  }

  private constructor(
    private readonly device: GPUDevice,
    private readonly pipeline: GPUComputePipeline,
  ) {
    this.texture = device.createTexture({
      size: [PICTURE_SIZE * 2, PICTURE_SIZE],
      format: 'rgba8unorm',
      usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST | GPUTextureUsage.RENDER_ATTACHMENT,
    });
    const { STORAGE, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
    this.totals = device.createBuffer({ size: TOTALS_BYTES, usage: STORAGE | COPY_SRC | COPY_DST });
    this.readable = device.createBuffer({ size: TOTALS_BYTES, usage: MAP_READ | COPY_DST });
    this.bindings = device.createBindGroup({
      layout: pipeline.getBindGroupLayout(0),
      entries: [
        { binding: 0, resource: this.texture.createView() },
        { binding: 1, resource: { buffer: this.totals } },
      ],
    });
  }

  /** Rejects if the device is lost or cannot read the canvas. */
  async count(pictures: HTMLCanvasElement): Promise<Counts> {
    const { device, texture, totals, readable } = this;
    device.pushErrorScope('validation');
    device.queue.copyExternalImageToTexture({ source: pictures }, { texture }, [texture.width, texture.height]);
    const encoder = device.createCommandEncoder();
    encoder.clearBuffer(totals);
    const pass = encoder.beginComputePass();
    pass.setPipeline(this.pipeline);
    pass.setBindGroup(0, this.bindings);
    pass.dispatchWorkgroups(PICTURE_SIZE / THREADS, 2);
    pass.end();
    encoder.copyBufferToBuffer(totals, 0, readable, 0, TOTALS_BYTES);
    device.queue.submit([encoder.finish()]);
    const [error] = await Promise.all([device.popErrorScope(), readable.mapAsync(GPUMapMode.READ)]);
    const [whole, seen] = new Uint32Array(readable.getMappedRange());
    readable.unmap();
    if (error) throw new Error(error.message);
    return { whole, seen };
  }

  dispose(): void {
    this.device.destroy();
  }
}
