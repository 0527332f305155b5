import { type Accessor, Document, type GLTF, type Mesh, type Node, NodeIO } from '@gltf-transform/core';
import { Color, Triangle, Vector3 } from 'three';
import type { Motion, Puppet } from './puppet';
import type { Piece } from './solids';

/** The corners of a solid's faces, less those without area and those that lie on the ground, which a prop has none of. */
function cornersOf([solid]: Piece, isProp: boolean): Vector3[] {
  const points = (solid.index ? solid.toNonIndexed() : solid).getAttribute('position');
  return Array.from({ length: points.count / 3 }, (_, face) =>
    [0, 1, 2].map((corner) => new Vector3().fromBufferAttribute(points, face * 3 + corner)),
  )
    .filter(([a, b, c]) => new Triangle(a, b, c).getArea() > 1e-6 && (isProp || Math.max(a.y, b.y, c.y) > 1e-4))
    .flat();
}

const SHRUNK = 0.001;

/** A binary glTF file with a node for each limb, and a flat-shaded primitive for each of its paints. */
export function glbOf(model: Piece[] | Puppet): Promise<Uint8Array> {
  const { limbs, motions }: Puppet = Array.isArray(model)
    ? { limbs: [{ name: '', pivot: [0, 0, 0], pieces: model }], motions: {} }
    : model;
  const gltf = new Document();
  gltf.createBuffer();
  const scene = gltf.createScene();
  const nodes = new Map<string, Node>();
  for (const { name, parent, pivot, pieces, isProp } of limbs) {
    const [origin, node] = [new Vector3(...pivot), gltf.createNode(name)];
    const above = new Vector3(...(limbs.find((limb) => limb.name === parent)?.pivot ?? []));
    node.setTranslation(origin.clone().sub(above).toArray());
    if (isProp) node.setScale([SHRUNK, SHRUNK, SHRUNK]);
    if (pieces.length > 0) node.setMesh(meshOf(gltf, pieces, origin, isProp));
    (nodes.get(parent ?? '') ?? scene).addChild(node);
    nodes.set(name, node);
  }
  for (const [name, motion] of Object.entries(motions)) addClip(gltf, name, motion, nodes);
  gltf.getRoot().setDefaultScene(scene);
  return new NodeIO().writeBinary(gltf);
}

function accessorOf(gltf: Document, type: GLTF.AccessorType, numbers: number[]): Accessor {
  return gltf.createAccessor('', gltf.getRoot().listBuffers()[0]).setType(type).setArray(Float32Array.from(numbers));
}

function meshOf(gltf: Document, pieces: Piece[], origin: Vector3, isProp = false): Mesh {
  const mesh = gltf.createMesh();
  for (const paint of new Set(pieces.map(([, each]) => each))) {
    const corners = pieces.filter(([, each]) => each === paint).flatMap((piece) => cornersOf(piece, isProp));
    const positions = accessorOf(
      gltf,
      'VEC3',
      corners.flatMap((point) => point.sub(origin).toArray()),
    );
    const [r, g, b] = new Color(paint === 'tint' ? '#ffffff' : paint).toArray().map((value) => +value.toFixed(4));
    const material =
      gltf
        .getRoot()
        .listMaterials()
        .find((made) => made.getName() === paint) ??
      gltf.createMaterial(paint).setBaseColorFactor([r, g, b, 1]).setMetallicFactor(0);
    mesh.addPrimitive(gltf.createPrimitive().setAttribute('POSITION', positions).setMaterial(material));
  }
  return mesh;
}

function addClip(
  gltf: Document,
  name: string,
  { seconds, pitch, lift, shows }: Motion,
  nodes: Map<string, Node>,
): void {
  const clip = gltf.createAnimation(name);
  const animate = (node: Node | undefined, path: GLTF.AnimationChannelTargetPath, keys: number[][]): void => {
    if (!node) throw new Error(`the motion ${name} moves a limb that the model lacks`);
    const loop = [...keys, keys[0]];
    const sampler = gltf
      .createAnimationSampler()
      .setInput(
        accessorOf(
          gltf,
          'SCALAR',
          loop.map((_, at) => (seconds * at) / keys.length),
        ),
      )
      .setOutput(accessorOf(gltf, path === 'rotation' ? 'VEC4' : 'VEC3', loop.flat()));
    clip
      .addSampler(sampler)
      .addChannel(gltf.createAnimationChannel().setTargetNode(node).setTargetPath(path).setSampler(sampler));
  };
  for (const [limb, degrees] of Object.entries(pitch)) {
    const halves = degrees.map((each) => (each * Math.PI) / 360);
    animate(
      nodes.get(limb),
      'rotation',
      halves.map((half) => [Math.sin(half), 0, 0, Math.cos(half)]),
    );
  }
  const [first] = nodes.values();
  const [x, y, z] = first.getTranslation();
  if (lift)
    animate(
      first,
      'translation',
      lift.map((metres) => [x, y + metres, z]),
    );
  if (shows) animate(nodes.get(shows), 'scale', [[1, 1, 1]]);
}
