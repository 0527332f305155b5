import { BufferAttribute, BufferGeometry, DynamicDrawUsage, Mesh, MeshBasicMaterial, Vector3 } from 'three';

const MOST_SHADOWS = 3000;
const SIDES = 8;
const RIM = Array.from({ length: SIDES }, (_, at) =>
  [Math.sin, Math.cos].map((part) => part((2 * Math.PI * at) / SIDES) / 2),
);

/** Draws dark blobs under models that no shadow map covers. They are one mesh, which is refilled for every picture. */
export class BlobShadows extends Mesh<BufferGeometry, MeshBasicMaterial> {
  /** Where the shadow of a point one metre up falls. */
  readonly cast = new Vector3();
  private readonly corners = new BufferAttribute(new Float32Array(MOST_SHADOWS * SIDES * 3), 3);
  private used = 0;

  constructor() {
    super(
      new BufferGeometry(),
      new MeshBasicMaterial({ color: 0x10201c, transparent: true, opacity: 0.22, depthWrite: false }),
    );
    const fan = RIM.slice(2).flatMap((_, at) => [0, at + 1, at + 2]);
    this.geometry.setAttribute('position', this.corners.setUsage(DynamicDrawUsage));
    this.geometry.setIndex(
      Array.from({ length: MOST_SHADOWS }, (_, at) => fan.map((corner) => at * SIDES + corner)).flat(),
    );
    this.frustumCulled = false;
  }

  empty(): void {
    this.used = 0;
    this.visible = false;
  }

  put(foot: Vector3, width: number, height: number): void {
    if (this.used >= MOST_SHADOWS) return;
    const { cast, corners } = this;
    const reach = cast.length() || 1;
    const length = width + reach * height * 0.6;
    for (const [at, [aside, ahead]] of RIM.entries()) {
      const [across, along] = [(aside * width) / reach, (ahead * length) / reach + height * 0.35];
      const [x, z] = [cast.x * along + cast.z * across, cast.z * along - cast.x * across];
      corners.setXYZ(this.used * SIDES + at, foot.x + x, foot.y + 0.2, foot.z + z);
    }
    this.geometry.setDrawRange(0, ++this.used * (SIDES - 2) * 3);
    corners.needsUpdate = true;
    this.visible = true;
  }

  release(): void {
    for (const part of [this.geometry, this.material]) part.dispose();
  }
}
