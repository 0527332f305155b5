import type { Limb, Motion, Puppet } from './puppet';
import { box, drum, moved, type Piece } from './solids';

const [SKIN, BOOTS, HANDLE, IRON] = ['#eebf98', '#4a382b', '#97693f', '#6d747e'];
const [HIPS, SHOULDERS, HANDS] = [0.68, 1.27, 0.76];

/** Positive degrees lean a body forward, and swing a hanging limb back. */
const MOTIONS: Record<string, Motion> = {
  idle: { seconds: 3.2, pitch: { trunk: [0, 2], leftArm: [0, -5], rightArm: [0, -5] } },
  walk: {
    seconds: 0.8,
    pitch: { leftLeg: [32, -32], rightLeg: [-32, 32], leftArm: [-30, 30], rightArm: [30, -30] },
    lift: [-0.05, 0.02, -0.05, 0.02],
  },
  work: { seconds: 0.7, pitch: { trunk: [14, 20], leftArm: [-85, -50], rightArm: [-50, -85] } },
  swing: {
    seconds: 1.1,
    pitch: { trunk: [0, -6, 26, 20], leftArm: [-120, -165, -72, -70], rightArm: [-120, -165, -72, -70] },
    shows: 'tool',
  },
  stoop: { seconds: 1.8, pitch: { trunk: [25, 65, 60], leftArm: [-50, -85, -70], rightArm: [-50, -85, -70] } },
  talk: {
    seconds: 1.6,
    pitch: { trunk: [0, 5, -3, 3], leftArm: [-10, -15, -55, -20], rightArm: [-40, -95, -50, -80] },
  },
  eat: { seconds: 1.5, pitch: { trunk: [6, -4, -4], leftArm: [-55], rightArm: [-60, -135, -130] } },
  sleep: { seconds: 4, pitch: { hips: [-90], trunk: [0, 2] }, lift: [-0.38] },
};

const FISHING: Motion = { seconds: 3, pitch: { leftArm: [-70], rightArm: [-112, -120, -110, -114] }, shows: 'rod' };

function limbsOf(name: 'left' | 'right', side: number): Limb[] {
  const [leg, arm] = [side * 0.11, side * 0.32];
  return [
    {
      name: `${name}Leg`,
      parent: 'hips',
      pivot: [leg, HIPS, 0],
      pieces: [box(BOOTS, [0.16, HIPS, 0.18], [leg, 0, 0])],
    },
    {
      name: `${name}Arm`,
      parent: 'trunk',
      pivot: [arm, SHOULDERS, 0],
      pieces: [
        box('tint', [0.13, 0.46, 0.15], [arm, HANDS + 0.08, 0]),
        drum(SKIN, [0.05, 0.08, 0.14], 3, [arm, HANDS - 0.06, 0]),
      ],
    },
  ];
}

function held(name: string, pieces: Piece[]): Limb {
  return {
    name,
    parent: 'rightArm',
    pivot: [-0.32, HANDS, 0],
    pieces: moved(pieces, -0.32, 0, 0, HANDS),
    isProp: true,
  };
}

/** A person 1.7 metres tall, whose coat takes the object's colour. `dress` moves with the trunk. */
export function person(...dress: Piece[]): Puppet {
  const trunk = [drum('tint', [0.29, 0.23, 0.8], 6, [0, 0.52, 0]), drum(SKIN, [0.16, 0.19, 0.34], 5, [0, 1.32, 0])];
  return {
    limbs: [
      { name: 'hips', pivot: [0, HIPS, 0], pieces: [] },
      { name: 'trunk', parent: 'hips', pivot: [0, HIPS, 0], pieces: [...trunk, ...dress] },
      ...limbsOf('left', 1),
      ...limbsOf('right', -1),
      held('tool', [drum(HANDLE, [0.04, 0.04, 0.8], 3, [0, -0.75, 0]), box(IRON, [0.1, 0.12, 0.46], [0, -0.8, -0.08])]),
    ],
    motions: MOTIONS,
  };
}

/** The same person, with a rod and the clip `fish`. */
export function angler({ limbs, motions }: Puppet): Puppet {
  const [line] = drum('#f4f1e8', [0.02, 0.02, 1.9], 3, [0, -1.9, 0]);
  const rod = held('rod', [
    drum(HANDLE, [0.025, 0.05, 2], 3, [0, -1.9, 0]),
    [line.rotateX(2).translate(0, -1.9, 0), '#f4f1e8'],
  ]);
  return { limbs: [...limbs, rod], motions: { ...motions, fish: FISHING } };
}

/** A hat with a brim. */
export function hat(paint: string, brim: number, crown: number): Piece[] {
  return [drum(paint, [brim, brim, 0.05], 6, [0, 1.62, 0]), drum(paint, [0.2, 0.17, crown], 5, [0, 1.66, 0])];
}
