import type { AnimationChannel, Document, Node, Skin } from '@gltf-transform/core';
import { Matrix4 } from 'three';
import { type Clip, type Joint, ModelFault, type Rig, type Track } from '../model';

/** The most bones and separately moving pieces that one model may have. */
export const MAX_MODEL_JOINTS = 1024;

/** Reads what moves in a file: its clips, and the joints that its meshes ask for. */
export class RigReader {
  private readonly numbers: Map<Node, number>;
  private readonly animated = new Set<Node>();
  private readonly clips: Clip[];
  /** Joint 0 holds whatever never moves. */
  private readonly joints: Joint[] = [{ node: -1, inverseBind: new Matrix4().toArray() }];
  private readonly known = new Map<Node | Skin, number[]>();

  /** `nodes` are those of the file's scene, each after its parent. */
  constructor(
    gltf: Document,
    private readonly nodes: Node[],
  ) {
    this.numbers = new Map(nodes.map((node, at) => [node, at]));
    this.clips = gltf
      .getRoot()
      .listAnimations()
      .map((animation, at) => {
        const name = animation.getName() || `animation ${at + 1}`;
        const tracks = animation.listChannels().flatMap((channel) => this.trackOf(channel, name) ?? []);
        const seconds = tracks.reduce((most, { times }) => Math.max(most, times[times.length - 1]), 0);
        return { name, seconds, tracks };
      });
  }

  /** Whether any vertex depends on a joint. */
  get isNeeded(): boolean {
    return this.clips.length > 0 || this.nodes.some((node) => node.getSkin());
  }

  isAnimated(node: Node): boolean {
    return this.animated.has(node);
  }

  /** The number of the joint that carries whatever is fixed to a node. */
  jointOfNode(node: Node | undefined): number {
    return node ? this.jointsFor(node, [node], () => new Matrix4().toArray())[0] : 0;
  }

  /** The number of each of a skin's joints. */
  jointsOfSkin(skin: Skin): number[] {
    const matrices = skin.getInverseBindMatrices();
    if (matrices && (matrices.getType() !== 'MAT4' || matrices.getCount() < skin.listJoints().length))
      throw new ModelFault('a skin has not a bind matrix for each of its joints');
    return this.jointsFor(skin, skin.listJoints(), (at) => matrices?.getElement(at, []) ?? new Matrix4().toArray());
  }

  rig(): Rig {
    const nodes = this.nodes.map((node) => ({
      parent: this.numbers.get(node.getParentNode() as Node) ?? -1,
      translation: [...node.getTranslation()],
      rotation: [...node.getRotation()],
      scale: [...node.getScale()],
    }));
    return { nodes, joints: this.joints, clips: this.clips, fit: new Matrix4().toArray() };
  }

  private jointsFor(owner: Node | Skin, nodes: Node[], inverseBindOf: (at: number) => number[]): number[] {
    const numbers =
      this.known.get(owner) ??
      nodes.map(
        (node, at) => this.joints.push({ node: this.numbers.get(node) ?? -1, inverseBind: inverseBindOf(at) }) - 1,
      );
    this.known.set(owner, numbers);
    if (this.joints.length > MAX_MODEL_JOINTS)
      throw new ModelFault(`it has more than ${MAX_MODEL_JOINTS.toLocaleString('en')} bones and moving pieces`);
    return numbers;
  }

  /** A channel that sets the weights of morph targets, or that moves nothing in the scene, has no track. */
  private trackOf(channel: AnimationChannel, clip: string): Track | undefined {
    const [target, path, sampler] = [channel.getTargetNode(), channel.getTargetPath(), channel.getSampler()];
    const node = target ? this.numbers.get(target) : undefined;
    if (!target || node === undefined || (path !== 'translation' && path !== 'rotation' && path !== 'scale'))
      return undefined;
    const [times, values] = [sampler?.getInput(), sampler?.getOutput()].map((accessor) =>
      Float32Array.from(
        Array.from({ length: accessor?.getCount() ?? 0 }, (_, at) => accessor?.getElement(at, []) ?? []).flat(),
      ),
    );
    const interpolation = sampler?.getInterpolation() ?? 'LINEAR';
    const numbersPerKey = (path === 'rotation' ? 4 : 3) * (interpolation === 'CUBICSPLINE' ? 3 : 1);
    const isSound =
      times.length > 0 &&
      values.length === times.length * numbersPerKey &&
      values.every(Number.isFinite) &&
      times.every((time, at) => Number.isFinite(time) && time >= (times[at - 1] ?? 0));
    if (!isSound) throw new ModelFault(`the keys of its animation "${clip}" are damaged`);
    this.animated.add(target);
    return { node, path, interpolation, times, values };
  }
}
