import {
  BoxGeometry,
  type BufferGeometry,
  CylinderGeometry,
  Group,
  IcosahedronGeometry,
  type Material,
  MathUtils,
  Mesh,
} from 'three';
import type { Occluder } from '../../../../../src-main/engine/project/settings/scene-schema';

/** The occluders as meshes. The preview draws the same shapes that the sensors measure. */
export class OccluderSolids extends Group {
  /** Each geometry fills a unit cube that stands on the ground. */
  private readonly geometries: Record<Occluder['shape'], BufferGeometry> = {
    box: new BoxGeometry().translate(0, 0.5, 0),
    cylinder: new CylinderGeometry(0.5, 0.5, 1, 24).translate(0, 0.5, 0),
    rock: rockGeometry(),
  };

  constructor(private readonly material: Material) {
    super();
  }

  /** The children follow the order of `occluders`. */
  arrange(occluders: Occluder[]): void {
    this.clear();
    for (const { shape, at, size, turn } of occluders) {
      const mesh = new Mesh(this.geometries[shape], this.material);
      mesh.position.set(at[0], 0, at[1]);
      mesh.scale.set(...size);
      mesh.rotation.y = MathUtils.degToRad(turn);
      this.add(mesh);
    }
    this.updateMatrixWorld(true);
  }

  release(): void {
    for (const geometry of Object.values(this.geometries)) geometry.dispose();
    this.material.dispose();
  }
}

function rockGeometry(): BufferGeometry {
  const geometry = new IcosahedronGeometry(1, 2);
  const positions = geometry.getAttribute('position');
  for (let at = 0; at < positions.count; at++) {
    const [x, y, z] = [positions.getX(at), positions.getY(at), positions.getZ(at)];
    const bulge =
      1 + 0.13 * Math.sin(4.1 * x + 2.3 * z + 1) + 0.1 * Math.sin(7.3 * y + 5.9 * z) + 0.07 * Math.sin(13 * x - 9 * y);
    positions.setXYZ(at, x * bulge, Math.max(-0.15, y * bulge), z * bulge);
  }
  geometry.center().computeBoundingBox();
  const top = geometry.boundingBox?.max ?? { x: 1, y: 1, z: 1 };
  geometry
    .scale(0.5 / top.x, 0.5 / top.y, 0.5 / top.z)
    .translate(0, 0.5, 0)
    .computeVertexNormals();
  return geometry;
}
