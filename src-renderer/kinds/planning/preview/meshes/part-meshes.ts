import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  ClampToEdgeWrapping,
  DoubleSide,
  FrontSide,
  LinearFilter,
  type Material,
  MeshLambertMaterial,
  MirroredRepeatWrapping,
  NearestFilter,
  RepeatWrapping,
  ShaderChunk,
  SRGBColorSpace,
  Texture,
  type Wrapping,
} from 'three';
import type { ModelPart, ModelSurface, PartSkin } from '../../../../../src-main/engine/scene/model';
import type { JointTexture } from './joint-texture';

/** The keys are glTF's codes for wrapping. An image with any other code repeats. */
const WRAPPINGS: Record<number, Wrapping> = { 33071: ClampToEdgeWrapping, 33648: MirroredRepeatWrapping };

/** Changes a material so that an instance's colour affects only the vertices whose `tint` attribute is 1. */
export function tinted<Kind extends Material>(material: Kind): Kind {
  material.onBeforeCompile = (shader) => {
    const chunk = ShaderChunk.color_vertex.replace(
      /instanceColor\.(rgb|xyz)/,
      'mix(vec3(1.0), instanceColor.rgb, tint)',
    );
    shader.vertexShader = `attribute float tint;\n${shader.vertexShader.replace('#include <color_vertex>', chunk)}`;
  };
  return material;
}

export function geometryOf({ positions, normals, colors, tints, uvs }: ModelPart): BufferGeometry {
  const geometry = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(positions, 3))
    .setAttribute('normal', new BufferAttribute(normals, 3))
    .setAttribute('color', new BufferAttribute(colors, 3))
    .setAttribute('tint', new BufferAttribute(tints, 1));
  if (uvs) geometry.setAttribute('uv', new BufferAttribute(uvs, 2));
  geometry.computeBoundingBox();
  return geometry;
}

/** The geometry that a skinned material moves. Its bounds, by which it is picked, are those of the still part. */
export function skinnedGeometryOf(part: ModelPart, { positions, normals, joints, weights }: PartSkin): BufferGeometry {
  const geometry = geometryOf({ ...part, positions, normals })
    .setAttribute('joints', new BufferAttribute(joints, 4))
    .setAttribute('weights', new BufferAttribute(weights, 4));
  geometry.boundingBox = new Box3().setFromArray(part.positions);
  return geometry;
}

/** Holds the materials of models' parts. A part has no texture until its image is decoded, or if decoding fails. */
export class PartMaterials {
  private made = new Map<ModelSurface, MeshLambertMaterial[]>();

  constructor(
    private readonly joints: JointTexture,
    private readonly onDecoded: () => void,
  ) {}

  of({ surface, isTwoSided }: ModelPart, isSkinned: boolean): Material {
    const materials = this.made.get(surface) ?? this.make(surface);
    return materials[Number(isTwoSided) + 2 * Number(isSkinned)];
  }

  release(): void {
    for (const material of [...this.made.values()].flat()) {
      material.map?.dispose();
      material.dispose();
    }
    this.made = new Map();
  }

  private make(surface: ModelSurface): MeshLambertMaterial[] {
    const { image, opacity, alphaCutoff: alphaTest, isBlended: transparent } = surface;
    const bothSides = (): MeshLambertMaterial[] =>
      [FrontSide, DoubleSide].map((side) =>
        tinted(new MeshLambertMaterial({ vertexColors: true, side, opacity, alphaTest, transparent })),
      );
    const materials = [...bothSides(), ...bothSides().map((material) => this.joints.skinned(material))];
    this.made.set(surface, materials);
    if (!image) return materials;
    createImageBitmap(new Blob([image.slice()]), { premultiplyAlpha: 'none' }).then(
      (bitmap) => {
        const settings = {
          colorSpace: SRGBColorSpace,
          wrapS: WRAPPINGS[surface.wrapS] ?? RepeatWrapping,
          wrapT: WRAPPINGS[surface.wrapT] ?? RepeatWrapping,
          magFilter: surface.isPixelated ? NearestFilter : LinearFilter,
          flipY: false,
        };
        const map = Object.assign(new Texture(bitmap), settings, { needsUpdate: true });
        for (const material of materials) Object.assign(material, { map, needsUpdate: true });
        this.onDecoded();
      },
      () => {},
    );
    return materials;
  }
}
