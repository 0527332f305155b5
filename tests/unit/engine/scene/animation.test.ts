import { Document, NodeIO } from '@gltf-transform/core';
import { AnimationMixer, LoopOnce, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { expect, test } from 'vitest';
import { glbOf } from '../../../../scripts/models/glb';
import { person } from '../../../../scripts/models/people';
import { Random } from '../../../../src-main/engine/base/random';
import { loadProject } from '../../../../src-main/engine/project/loading/load';
import { openSimulation } from '../../../../src-main/engine/regions/planning/open-simulation';
import { layOutScene } from '../../../../src-main/engine/scene/layout/layout';
import { readModels, surveyModels } from '../../../../src-main/engine/scene/models/read-model';
import { stillPart } from '../../../../src-main/engine/scene/models/still-part';
import { poseRig } from '../../../../src-main/engine/scene/rig-pose';
import { doingsOver } from '../../../../src-main/engine/studio/sites/doings';
import { chooseClip } from '../../../../src-renderer/kinds/planning/preview/site/clip-choice';
import { FigureAnimator } from '../../../../src-renderer/kinds/planning/preview/site/figure-animator';
import { playingClips } from '../../../../src-renderer/kinds/planning/preview/site/playing-clips';

/** A chain of three bones under a scaled node, with a skinned mesh, a rigid one on the last bone, and random keys. */
function randomCreature(seed, interpolation, damage = (_parts) => {}) {
  const random = new Random(seed);
  const numbers = (count, least = -1) => Array.from({ length: count }, () => least + random.next() * (1 - least));
  const unit = (vector) => vector.map((each) => each / Math.hypot(...vector));
  const gltf = new Document();
  const buffer = gltf.createBuffer();
  const accessor = (type, list, Kind = Float32Array) =>
    gltf.createAccessor('', buffer).setType(type).setArray(Kind.from(list));
  const node = (name) =>
    gltf
      .createNode(name)
      .setTranslation(numbers(3))
      .setRotation(unit(numbers(4)));
  const [top, ...bones] = ['top', 'a', 'b', 'c'].map(node);
  top.setScale([2, 2, 2]).addChild(bones[0].addChild(bones[1].addChild(bones[2])));
  const triangles = () => gltf.createPrimitive().setAttribute('POSITION', accessor('VEC3', numbers(18)));
  const flesh = triangles()
    .setAttribute(
      'JOINTS_0',
      accessor(
        'VEC4',
        Array.from({ length: 24 }, () => random.below(3)),
        Uint8Array,
      ),
    )
    .setAttribute('WEIGHTS_0', accessor('VEC4', numbers(24, 0)));
  const skin = gltf.createSkin().setInverseBindMatrices(
    accessor(
      'MAT4',
      bones.flatMap(() => node('').getMatrix()),
    ),
  );
  for (const bone of bones) skin.addJoint(bone);
  const body = node('body').setMesh(gltf.createMesh().addPrimitive(flesh)).setSkin(skin);
  bones[2].addChild(node('hat').setMesh(gltf.createMesh().addPrimitive(triangles())));
  gltf.getRoot().setDefaultScene(gltf.createScene().addChild(body).addChild(top));
  const clip = gltf.createAnimation('Armature|Dig_Deep');
  for (const [at, path] of ['rotation', 'translation', 'scale'].entries()) {
    const keys = Array.from({ length: interpolation === 'CUBICSPLINE' ? 9 : 3 }, () =>
      at ? numbers(3, 0.2) : unit(numbers(4)),
    );
    const sampler = gltf
      .createAnimationSampler()
      .setInterpolation(interpolation)
      .setInput(accessor('SCALAR', [0.2, 0.7, 2 - at / 2]))
      .setOutput(accessor(at ? 'VEC3' : 'VEC4', keys.flat()));
    clip
      .addSampler(sampler)
      .addChannel(gltf.createAnimationChannel().setTargetNode(bones[at]).setTargetPath(path).setSampler(sampler));
  }
  damage({ flesh, sampler: clip.listSamplers()[0] });
  return new NodeIO().writeBinary(gltf);
}

test.each(['LINEAR', 'STEP', 'CUBICSPLINE'])(
  '%s clips move skins and rigid pieces as three.js does',
  async (interpolation) => {
    for (const seed of [1, 2, 3]) {
      const bytes = await randomCreature(seed, interpolation);
      const { parts, rig } = (await readModels({ 'a.glb': bytes })).models.get('a.glb');
      const { scene, animations } = await new GLTFLoader().parseAsync(bytes.slice().buffer, '');
      const mixer = new AnimationMixer(scene);
      mixer.clipAction(animations[0]).setLoop(LoopOnce, 1).play();
      for (const seconds of [0.1, 0.45, 0.9, 1.8]) {
        mixer.setTime(seconds);
        scene.updateMatrixWorld(true);
        const expected = ['body', 'hat'].flatMap((name) => {
          const mesh = scene.getObjectByName(name);
          return [0, 1, 2, 3, 4, 5].flatMap((at) =>
            mesh.localToWorld(mesh.getVertexPosition(at, new Vector3())).applyMatrix4({ elements: rig.fit }).toArray(),
          );
        });
        const matrices = new Float32Array(rig.joints.length * 16);
        poseRig(rig, rig.clips[0], seconds + 2 * rig.clips[0].seconds, matrices);
        expect([...stillPart(parts[0], matrices).positions]).toEqual(expected.map((each) => expect.closeTo(each, 3)));
      }
    }
  },
);

test.each([
  ['keys of its animation "Armature|Dig_Deep" are damaged', ({ sampler }) => sampler.getInput().setScalar(1, 9)],
  ['a skin has no joint 7', ({ flesh }) => flesh.getAttribute('JOINTS_0').setElement(0, [7, 0, 0, 0])],
])('a damaged model is refused: %s', async (fault, damage) => {
  expect((await readModels({ 'a.glb': await randomCreature(1, 'LINEAR', damage) })).faults['a.glb']).toContain(fault);
});

test('a clip is chosen by the setting, then by name, then as walk, work or idle', () => {
  const rig = { clips: ['Idle', 'Walking', 'Armature|Pick_Lock', 'Work', 'Snore'].map((name) => ({ name })) };
  const chosen = (activity, animations) => chooseClip(rig, animations, { flags: [], ...activity })?.name;
  expect(chosen({})).toBe('Idle');
  expect(chosen({ action: 'pick-lock' })).toBe('Armature|Pick_Lock');
  expect(chosen({ action: 'pick-lock' }, { 'pick-lock': 'snore' })).toBe('Snore');
  expect(chosen({ action: 'constructor' }, {})).toBe('Work');
  expect(chosen({ action: 'bake' }, { bake: 'missing' })).toBe('Work');
  expect(chosen({ action: 'go', isWalking: true })).toBe('Walking');
  expect(chosen({ flags: ['hungry', 'asleep'] }, { asleep: 'Snore' })).toBe('Snore');
});

async function mine(scene, miners = ['ann']) {
  const binaries = { 'man.glb': await glbOf(person()), 'mole.glb': await randomCreature(1, 'LINEAR') };
  const files = {
    'alibi.json': JSON.stringify({
      format: 1,
      kind: 'planning',
      problem: 'p.pddl',
      agents: ['person'],
      levels: [{ domain: 'd.pddl', turnSeconds: 10 }],
      durations: { dig: 30 },
      goals: [{ agents: 'person', goal: '(rich ?self)' }],
      scene,
    }),
    'd.pddl': `(define (domain mine) (:requirements :adl) (:types miner - person) (:predicates (rich ?p - person))
      (:action dig :parameters (?p - person) :precondition (not (rich ?p)) :effect (rich ?p)))`,
    'p.pddl': `(define (problem p) (:domain mine) (:objects ${miners.join(' ')} - miner) (:init) (:goal (and)))`,
  };
  const { project, diagnostics } = loadProject({ files, binaries, ...(await surveyModels(binaries)) });
  return {
    project,
    messages: diagnostics.map(({ message }) => message),
    layout: layOutScene(project, (await readModels(binaries)).models),
  };
}

test('a clip that an inherited model lacks, and an unknown action, are warned of', async () => {
  const { messages } = await mine({
    types: { person: { model: 'man.glb', animations: { dig: 'Swing', digg: 'walk' } } },
    objects: { ann: { model: 'mole.glb', animations: { digg: 'dig-deep' } } },
  });
  expect(messages.filter((message) => !message.includes('did you mean "dig"'))).toEqual([
    'the model "mole.glb" has no clip "Swing"; it has "Armature|Dig_Deep"',
  ]);
  expect(messages).toHaveLength(3);
});

test('a long action goes on through later turns, in whatever order they are shown', async () => {
  const { project, layout } = await mine({ types: { person: { model: 'man.glb' } } });
  const simulation = openSimulation(project);
  const turns = [0, 1, 2, 3].map(() => simulation.step());
  const shown = (at) => doingsOver(simulation, layout, turns[at]).map(({ action, start, end }) => [action, start, end]);
  const expected = [[['dig', 0, 3]], [['dig', -1, 2]], [['dig', -2, 1]], []];
  for (const at of [0, 1, 2, 3, 2, 0, 3, 1]) expect(shown(at)).toEqual(expected[at]);
});

test('of a crowd, only the 200 that are largest on screen play', async () => {
  const { layout } = await mine(
    { types: { person: { model: 'man.glb' } } },
    Array.from({ length: 300 }, (_, at) => `m${at}`),
  );
  const animator = new FigureAnimator();
  animator.figures = layout.objects.map((_, at) => ({ position: new Vector3(at, 0, 0), scale: 1 }));
  const playing = (pixelsOf) => [
    ...playingClips(layout, animator, { scaleAt: ({ x }, metres) => pixelsOf(x) / metres }).keys(),
  ];
  expect(playing((at) => 20 + at)).toEqual(Array.from({ length: 200 }, (_, rank) => 299 - rank));
  expect(playing((at) => (at === 7 ? 40 : 5))).toEqual([7]);
});
