import { DataTexture, FloatType, type Material, RGBAFormat } from 'three';
import type { Clip, Rig } from '../../../../../src-main/engine/scene/model';
import { poseRig } from '../../../../../src-main/engine/scene/rig-pose';

/** A joint's matrix takes four pixels of a row. */
const [JOINTS_IN_A_ROW, ROWS] = [128, 64];

const SKINNING = `
  attribute vec4 joints, weights;
  attribute float firstJoint;
  uniform highp sampler2D jointMatrices;
  mat4 jointMatrix(float joint) {
    int at = int(firstJoint + joint + 0.5);
    ivec2 pixel = ivec2(at % ${JOINTS_IN_A_ROW} * 4, at / ${JOINTS_IN_A_ROW});
    return mat4(
      texelFetch(jointMatrices, pixel, 0), texelFetch(jointMatrices, pixel + ivec2(1, 0), 0),
      texelFetch(jointMatrices, pixel + ivec2(2, 0), 0), texelFetch(jointMatrices, pixel + ivec2(3, 0), 0));
  }
  void main() {
    mat4 skin = weights.x * jointMatrix(joints.x);
    if (weights.x < 1.0)
      skin += weights.y * jointMatrix(joints.y) + weights.z * jointMatrix(joints.z) + weights.w * jointMatrix(joints.w);`;

/** Holds the joints of every animated model in one picture, so that all copies of a model take one draw call. */
export class JointTexture {
  private readonly matrices = new Float32Array(JOINTS_IN_A_ROW * ROWS * 16);
  private readonly texture = new DataTexture(this.matrices, JOINTS_IN_A_ROW * 4, ROWS, RGBAFormat, FloatType);
  private used = 0;

  empty(): void {
    this.used = 0;
  }

  /** Poses a rig, and returns the number of its first joint. Returns `undefined` if there is no room left. */
  add(rig: Rig, clip: Clip, seconds: number): number | undefined {
    const first = this.used;
    if (first + rig.joints.length > JOINTS_IN_A_ROW * ROWS) return undefined;
    poseRig(rig, clip, seconds, this.matrices, first * 16);
    this.used += rig.joints.length;
    this.texture.needsUpdate = true;
    return first;
  }

  /** Changes a material so that each instance's vertices follow the joints from its `firstJoint` on. */
  skinned<Kind extends Material>(material: Kind): Kind {
    const { onBeforeCompile } = material;
    material.customProgramCacheKey = () => 'skinned';
    material.onBeforeCompile = (shader, renderer) => {
      onBeforeCompile(shader, renderer);
      shader.uniforms.jointMatrices = { value: this.texture };
      shader.vertexShader = shader.vertexShader
        .replace('void main() {', SKINNING)
        .replace('#include <skinnormal_vertex>', 'objectNormal = mat3(skin) * objectNormal;')
        .replace('#include <skinning_vertex>', 'transformed = (skin * vec4(transformed, 1.0)).xyz;');
    };
    return material;
  }

  release(): void {
    this.texture.dispose();
  }
}
