import { CircleGeometry, InstancedMesh, Matrix4, MeshBasicMaterial, Vector3 } from 'three';

const MOST_SHADOWS = 1500;

/** Dark patches under models, where no shadow map reaches. */
export class BlobShadows extends InstancedMesh<CircleGeometry, MeshBasicMaterial> {
  /** Where the shadow of a point one metre up falls. */
  readonly cast = new Vector3();
  private readonly placing = new Matrix4();
  private readonly stretch = new Vector3();

  constructor() {
    super(
      new CircleGeometry(0.5, 10).rotateX(-Math.PI / 2),
      new MeshBasicMaterial({ color: 0x10201c, transparent: true, opacity: 0.22, depthWrite: false }),
      MOST_SHADOWS,
    );
    this.frustumCulled = false;
  }

  put(foot: Vector3, width: number, height: number): void {
    if (this.count >= MOST_SHADOWS) return;
    const { cast, placing, stretch } = this;
    placing
      .makeRotationY(Math.atan2(cast.x, cast.z))
      .scale(stretch.set(width, 1, width + cast.length() * height * 0.6));
    placing.setPosition(foot.x + cast.x * height * 0.35, foot.y + 0.2, foot.z + cast.z * height * 0.35);
    this.setMatrixAt(this.count++, placing);
    this.instanceMatrix.needsUpdate = true;
  }

  release(): void {
    for (const part of [this.geometry, this.material, this]) part.dispose();
  }
}
