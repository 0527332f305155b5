import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encode } from 'fast-png';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { MODELS } from '../../../../scripts/models/catalogue';
import { glbOf } from '../../../../scripts/models/glb';
import { loadProject } from '../../../../src-main/engine/project/loading/load';
import { layOutScene } from '../../../../src-main/engine/scene/layout/layout';
import { createPoser } from '../../../../src-main/engine/scene/layout/pose';
import { MAX_MODEL_TRIANGLES } from '../../../../src-main/engine/scene/models/part-builder';
import { readModels, surveyModels } from '../../../../src-main/engine/scene/models/read-model';
import { readBinaries } from '../../../../src-main/files/project-binaries';
import { readProjectSource } from '../../../../src-main/files/project-folder';
import { Dice } from '../../support/dice';
import { temporaryFolder } from '../../support/temporary-folder';
import { exampleSource } from './staged';

const CORNERS = [0, 0, 0, 2, 0, 0, 0, 3, 1];
const FLOATS = Buffer.from(Float32Array.from([...CORNERS, 0, 0, 1, 0, 0, 1]).buffer);
const dataUri = (bytes) => `data:application/octet-stream;base64,${Buffer.from(bytes).toString('base64')}`;
const PICTURE = encode({ width: 1, height: 1, data: Uint8Array.of(255, 0, 0, 255) });

function triangle(changes = {}) {
  return {
    asset: { version: '2.0' },
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorFactor: [0.5, 0.25, 1, 1] } }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 3, type: 'VEC3' },
      { bufferView: 0, byteOffset: 36, componentType: 5126, count: 3, type: 'VEC2' },
    ],
    bufferViews: [{ buffer: 0, byteLength: FLOATS.length }],
    buffers: [{ uri: dataUri(FLOATS) }],
    ...changes,
  };
}

const textured = (uri) =>
  triangle({
    materials: [{ name: 'Tint.001', doubleSided: true, pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0 }],
    images: [{ uri }],
  });
const bytesOf = (gltf) => Buffer.from(JSON.stringify(gltf));
async function readModel(file, binaries) {
  const { models, faults } = await readModels(binaries);
  if (faults[file]) throw new Error(faults[file]);
  return models.get(file);
}
const readGlb = (bytes) => readModel('m.glb', { 'm.glb': bytes });
const read = (gltf, more = {}) => readModel('art/m.gltf', { 'art/m.gltf': bytesOf(gltf), ...more });

describe('a model', () => {
  it('is one wide, centred, and stands on the ground', async () => {
    const { width, height, parts } = await read(triangle());
    expect([width, height]).toEqual([2, 1.5]);
    expect([...parts[0].positions]).toEqual([-0.5, 0, -0.25, 0.5, 0, -0.25, -0.5, 1.5, 0.25]);
    expect([...parts[0].colors.slice(0, 3), parts[0].tints[0]]).toEqual([0.5, 0.25, 1, 0]);
  });

  it('is moved by nested nodes as three.js moves it, and a mirrored face still looks outward', async () => {
    const dice = new Dice(7);
    const vector = (length) => Array.from({ length }, () => (dice.below(40) - 19.5) / 10);
    for (let trial = 0; trial < 40; trial++) {
      const nodes = [0, 1].map(() => ({
        translation: vector(3),
        scale: vector(3),
        rotation: new Quaternion(...vector(4)).normalize().toArray(),
      }));
      const [outer, inner] = nodes.map(({ translation, rotation, scale }) =>
        new Matrix4().compose(new Vector3(...translation), new Quaternion(...rotation), new Vector3(...scale)),
      );
      const parent = trial % 2 ? { matrix: outer.toArray() } : nodes[0];
      const { parts, width } = await read(
        triangle({
          nodes: [
            { ...parent, children: [1] },
            { ...nodes[1], mesh: 0 },
          ],
        }),
      );
      const whole = outer.multiply(inner);
      const order = whole.determinant() < 0 ? [6, 3, 0] : [0, 3, 6];
      const wanted = order.map((at) => new Vector3().fromArray(CORNERS, at).applyMatrix4(whole));
      const got = [0, 3, 6].map((at) => new Vector3().fromArray(parts[0].positions, at).multiplyScalar(width));
      for (const at of [1, 2])
        expect(got[at].clone().sub(got[0]).distanceTo(wanted[at].clone().sub(wanted[0]))).toBeLessThan(1e-3);
    }
  });

  it('keeps its texture, tint and two sides', async () => {
    const [part] = (await read(textured('../paint%20job.png'), { 'paint job.png': PICTURE })).parts;
    expect([part.surface.image, [...part.uvs], part.tints[0], part.isTwoSided]).toEqual([
      PICTURE,
      [0, 0, 1, 0, 0, 1],
      1,
      true,
    ]);
  });

  it('keeps its alpha mode, its sampler and the shift, turn and scale of its texture', async () => {
    const extensions = { KHR_texture_transform: { offset: [10, 20], rotation: Math.PI / 2, scale: [2, 3] } };
    const pbrMetallicRoughness = { baseColorFactor: [1, 1, 1, 0.5], baseColorTexture: { index: 0, extensions } };
    const partOf = async (alphaMode) => {
      const gltf = {
        ...textured(dataUri(PICTURE)),
        extensionsUsed: ['KHR_texture_transform'],
        materials: [{ alphaMode, alphaCutoff: 0.25, pbrMetallicRoughness }],
        textures: [{ source: 0, sampler: 0 }],
        samplers: [{ magFilter: 9728, wrapS: 33071 }],
      };
      return (await read(gltf)).parts[0];
    };
    const [opaque, masked, blended] = await Promise.all(['OPAQUE', 'MASK', 'BLEND'].map(partOf));
    expect(opaque.surface).toMatchObject({ opacity: 1, alphaCutoff: 0, isBlended: false });
    expect(masked.surface).toMatchObject({ opacity: 0.5, alphaCutoff: 0.25, isBlended: false });
    expect(blended.surface).toMatchObject({ opacity: 0.5, alphaCutoff: 0, isBlended: true });
    expect(opaque.surface).toMatchObject({ isPixelated: true, wrapS: 33071, wrapT: 10497 });
    expect([...opaque.uvs]).toEqual([10, 20, 10, 18, 13, 20]);
  });

  it('has every copy of an instanced mesh, and a WebP texture', async () => {
    const webp = Buffer.from('RIFF\x12\0\0\0WEBPVP8L\x06\0\0\0\x2f\0\0\0\0\0', 'latin1');
    const used = ['EXT_mesh_gpu_instancing', 'EXT_texture_webp'];
    const { parts, width } = await read({
      ...textured(dataUri(webp)),
      extensionsUsed: used,
      extensionsRequired: [...used, 'KHR_materials_unlit'],
      nodes: [{ mesh: 0, extensions: { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 0 } } } }],
      textures: [{ extensions: { EXT_texture_webp: { source: 0 } } }],
    });
    expect([parts[0].tints.length, width, parts[0].surface.image]).toEqual([9, 4, webp]);
  });

  it('is read as Blender shows it, with three copies ten metres apart, or with a WebP texture', async () => {
    const fixture = (name) => readModel(name, { [name]: readFileSync(`tests/fixtures/blender-models/${name}`) });
    const { parts, width } = await fixture('instances.gltf');
    expect([parts[0].tints.length, width]).toEqual([9, 21]);
    const [{ surface }] = (await fixture('webp.gltf')).parts;
    expect(Buffer.from(surface.image).toString('latin1', 8, 12)).toBe('WEBP');
  });

  it('with a node inside itself is drawn once', async () => {
    const looped = triangle({ scenes: [{ nodes: [0] }], nodes: [{ mesh: 0, children: [0] }] });
    expect(await read(looped)).toEqual(await read(triangle()));
  });

  it('reads alike with a byte order mark, CRLF or UTF-16', async () => {
    const text = `\ufeff${JSON.stringify(triangle(), null, 2).replaceAll('\n', '\r\n')}\r\n `;
    for (const bytes of [Buffer.from(text), Buffer.from(text, 'utf16le'), Buffer.from(text, 'utf16le').swap16()])
      expect(await readModel('m.gltf', { 'm.gltf': bytes })).toEqual(await read(triangle()));
  });

  it('is from afar twelve triangles in the colours of its walls and roof', async () => {
    const { distant, height } = await readGlb(await glbOf(MODELS.kingdom.house()));
    const top = distant.positions.findIndex((value, at) => at % 3 === 1 && value === Math.fround(height)) - 1;
    expect(distant.tints.length).toBe(36);
    expect(distant.colors[top]).toBeGreaterThan(distant.colors[top + 1] * 4);
    expect(Math.min(...distant.colors.slice(0, 3))).toBeGreaterThan(0.6);
  });

  const huge = Buffer.from(PICTURE);
  huge.writeUInt32BE(30_000, 16);
  const many = { componentType: 5126, count: MAX_MODEL_TRIANGLES * 3 + 3, type: 'VEC3' };
  it.each([
    ["outside the project's folder", triangle({ buffers: [{ uri: '../../m.bin' }] })],
    ["outside the project's folder", triangle({ buffers: [{ uri: 'https://example.invalid/m.bin' }] })],
    ["outside the project's folder", textured('file:///m.png')],
    ['needs the file "art/m.bin"', triangle({ buffers: [{ uri: 'm.bin' }] })],
    ['needs the file "art/m.png"', textured('m.png')],
    ['buffer 0 is cut short', triangle({ buffers: [{ uri: dataUri(FLOATS.subarray(9)), byteLength: FLOATS.length }] })],
    ['not valid glTF', triangle({ bufferViews: [] })],
    ['KHR_draco_mesh_compression', triangle({ extensionsRequired: ['KHR_draco_mesh_compression'] })],
    ['only glTF 2', triangle({ asset: { version: '1.0' } })],
    ['30000 × 1 pixels', textured(dataUri(huge))],
    ['no PNG, JPEG or WebP', textured(dataUri(FLOATS))],
    ['200,000 triangles', triangle({ accessors: [many], meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }] })],
    ['50,000,000 numbers', triangle({ accessors: [{ ...many, count: 1e9 }] })],
  ])('is refused: %s', async (cause, gltf) => {
    await expect(read(gltf)).rejects.toThrow(cause);
  });

  it('that is damaged is refused or read, and never crashes', async () => {
    const dice = new Dice(1);
    const [glb, text] = [await glbOf(MODELS.kingdom.villager()), JSON.stringify(textured(dataUri(PICTURE)))];
    const values = ['-1', '0', '1', '2', '5', '7', '1e9', '0.5', '1e308', 'null', '[]', '"x"', '5121'];
    let refused = 0;
    for (let trial = 0; trial < 1200; trial++) {
      const bytes =
        trial % 2
          ? Buffer.from(text.replace(/(?<=[:[,])[\d.]+/g, (number) => (dice.chance(6) ? dice.pick(values) : number)))
          : Buffer.from(glb.subarray(0, dice.chance(20) ? dice.below(glb.length) : undefined));
      if (trial % 2 === 0)
        dice.several(1, 3, () =>
          bytes.fill(
            dice.below(256),
            ...[dice.below(bytes.length + 1)].flatMap((at) => [at, Math.min(at + 1, bytes.length)]),
          ),
        );
      const { models, faults } = await readModels({ 'm.glb': bytes });
      if (faults['m.glb']) refused++;
      else expect(models.get('m.glb').parts.every(({ positions }) => positions.every(Number.isFinite))).toBe(true);
    }
    expect(refused).toBeGreaterThan(300);
    expect(refused).toBeLessThan(1100);
  });
});

describe('the models of a project', () => {
  const binaries = { 'rover.gltf': bytesOf(triangle()), 'broken.glb': Buffer.from('glTF') };

  it('stand for types and scenery; one that cannot be drawn is a warning where it is named', async () => {
    const scene = {
      types: { rover: { model: 'rover.gltf', scale: 2 } },
      objects: { rover2: { model: 'rovr.gltf' } },
      scenery: [{ model: 'broken.glb', at: [5, 6] }],
    };
    const { models, faults } = await readModels(binaries);
    const source = { ...exampleSource('rovers', scene), binaries, modelFaults: faults };
    const { project, diagnostics } = loadProject(source);
    const named = ({ column }) => source.files['alibi.json'].slice(column - 1).split('"')[1];
    expect(diagnostics.map((each) => [each.severity, named(each), each.message])).toEqual([
      ['warning', 'rovr.gltf', expect.stringContaining('did you mean "rover.gltf"?')],
      ['warning', 'broken.glb', expect.stringContaining('cut short')],
    ]);
    const { objects, scenery } = layOutScene(project, models);
    const [first, second] = ['rover1', 'rover2'].map((name) => objects.find((each) => each.name === name));
    expect([first.model.file, first.size, second.model]).toEqual(['rover.gltf', 4, undefined]);
    expect(scenery).toEqual([{ model: undefined, at: [5, 0, 6], size: 2, turn: 0 }]);
  });

  it('share the surface of a picture that they have in common, so that they can be drawn together', async () => {
    const model = bytesOf(textured('a.png'));
    const { models } = await readModels({ 'a.gltf': model, 'b.gltf': model, 'a.png': PICTURE });
    expect(models.get('a.gltf').parts[0].surface).toBe(models.get('b.gltf').parts[0].surface);
  });

  it('bring the files beside them, and none from outside the folder', () => {
    const outer = temporaryFolder();
    const root = join(outer, 'project');
    mkdirSync(root);
    const gltf = triangle({ buffers: [{ uri: 'in.bin' }, { uri: '../out.bin' }] });
    writeFileSync(join(root, 'm.gltf'), Buffer.from(`\ufeff${JSON.stringify(gltf)}`, 'utf16le'));
    for (const file of [join(root, 'in.bin'), join(outer, 'out.bin')]) writeFileSync(file, FLOATS);
    expect(Object.keys(readBinaries(root, ['m.gltf', '../out.bin']))).toEqual(['m.gltf', 'in.bin']);
  });

  it.each(Object.entries(MODELS))('in %s are those that the script writes', async (example, models) => {
    for (const [name, build] of Object.entries(models)) {
      const stored = await readGlb(readFileSync(`resources/examples/${example}/models/${name}.glb`));
      const made = await readGlb(await glbOf(build()));
      expect([name, stored.parts[0].colors, stored.width]).toEqual([
        name,
        made.parts[0].colors,
        expect.closeTo(made.width),
      ]);
    }
  });
});

describe('the examples', () => {
  it.each(Object.keys(MODELS))('%s names only models and clips that exist', async (example) => {
    const { source } = readProjectSource(`resources/examples/${example}`);
    const { diagnostics } = loadProject({ ...source, ...(await surveyModels(source.binaries)) });
    expect(diagnostics.filter(({ severity }) => severity !== 'hint')).toEqual([]);
  });

  it('keep their buildings and tracks at a level without places', async () => {
    const { source } = readProjectSource('resources/examples/smugglers');
    const { project } = loadProject(source);
    const layout = layOutScene(project, (await readModels(source.binaries)).models);
    const { anchors, links } = createPoser(project, layout)({ level: 1, objects: [], facts: [], values: [] });
    expect(layout.objects.filter((_, at) => anchors[at] >= 0).map(({ role }) => role)).toEqual(Array(8).fill('place'));
    expect(links).toHaveLength(8);
  });
});
