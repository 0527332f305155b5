import {
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  FrontSide,
  type Material,
  MeshLambertMaterial,
  RepeatWrapping,
  ShaderChunk,
  SRGBColorSpace,
  Texture,
} from 'three';
import type { ModelPart } from '../../../../../src-main/engine/scene/models/model';

/** Lets an instance's colour reach only the vertices whose `tint` attribute is 1. */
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

export function geometryOf({ positions, normals, colors, tints, texture }: ModelPart): BufferGeometry {
  const geometry = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(positions, 3))
    .setAttribute('normal', new BufferAttribute(normals, 3))
    .setAttribute('color', new BufferAttribute(colors, 3))
    .setAttribute('tint', new BufferAttribute(tints, 1));
  if (texture) geometry.setAttribute('uv', new BufferAttribute(texture.uvs, 2));
  geometry.computeBoundingBox();
  return geometry;
}

/** The materials of models' parts. A part is plain until its picture is decoded, and stays so if that fails. */
export class PartMaterials {
  private made = new Map<Uint8Array | undefined, MeshLambertMaterial[]>();

  constructor(private readonly onDecoded: () => void) {}

  of({ texture, isTwoSided }: ModelPart): Material {
    const materials = this.made.get(texture?.image) ?? this.make(texture?.image);
    return materials[Number(isTwoSided)];
  }

  release(): void {
    for (const material of [...this.made.values()].flat()) {
      material.map?.dispose();
      material.dispose();
    }
    this.made = new Map();
  }

  private make(image: Uint8Array | undefined): MeshLambertMaterial[] {
    const materials = [FrontSide, DoubleSide].map((side) =>
      tinted(new MeshLambertMaterial({ vertexColors: true, side })),
    );
    this.made.set(image, materials);
    if (!image) return materials;
    createImageBitmap(new Blob([image.slice()]), { premultiplyAlpha: 'none' }).then(
      (bitmap) => {
        const settings = { colorSpace: SRGBColorSpace, wrapS: RepeatWrapping, wrapT: RepeatWrapping, flipY: false };
        const map = Object.assign(new Texture(bitmap), settings, { needsUpdate: true });
        for (const material of materials) Object.assign(material, { map, alphaTest: 0.5, needsUpdate: true });
        this.onDecoded();
      },
      () => {},
    );
    return materials;
  }
}
