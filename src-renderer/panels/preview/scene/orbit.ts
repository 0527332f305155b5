import { MathUtils, PerspectiveCamera, Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

const DEGREES = 36;
const MARGIN = 1.08;

export interface OrbitSettings {
  /** How far the camera can be taken from its target, in metres. */
  maxDistance: number;
  /** The unit vector, in the y-z plane, from a framed subject toward the camera. */
  from: Vector3;
}

/** The designer's camera. It keeps its subject in frame until the designer moves it. */
export class Orbit {
  readonly camera = new PerspectiveCamera(DEGREES);
  private readonly controls: OrbitControls;
  private isFollowing = true;

  constructor(
    element: HTMLElement,
    onChange: () => void,
    private readonly settings: OrbitSettings,
  ) {
    this.controls = new OrbitControls(this.camera, element);
    Object.assign(this.controls, {
      maxPolarAngle: Math.PI / 2 - 0.04,
      minDistance: 1,
      maxDistance: settings.maxDistance,
      screenSpacePanning: false,
      zoomToCursor: true,
    });
    this.controls.addEventListener('change', onChange);
    this.controls.addEventListener('start', () => this.hold());
  }

  get distance(): number {
    return this.controls.getDistance();
  }

  follow(): void {
    this.isFollowing = true;
  }

  hold(): void {
    this.isFollowing = false;
  }

  /** Moves along with a subject, from wherever the designer has put the camera. */
  shift(by: Vector3): void {
    this.camera.position.add(by);
    this.controls.target.add(by);
  }

  /** Updates the camera for a picture. While it follows, it asks `subject` for the points to keep in frame. */
  aim(aspect: number, subject: () => Vector3[]): void {
    const { camera } = this;
    camera.aspect = aspect;
    if (this.isFollowing) this.frame(subject());
    camera.near = this.distance / 20;
    camera.far = this.distance * 20 + 1000;
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }

  dispose(): void {
    this.controls.dispose();
  }

  /** Puts the camera at the nearest point along a fixed direction from which all the points are in the picture. */
  private frame(points: Vector3[]): void {
    const { from } = this.settings;
    const up = new Vector3(0, from.z, -from.y);
    const tangent = Math.tan(MathUtils.degToRad(DEGREES / 2)) / MARGIN;
    const [across, down] = [
      { axis: new Vector3(1, 0, 0), slope: tangent * this.camera.aspect },
      { axis: up, slope: tangent },
    ].map(({ axis, slope }) => {
      const [high, low] = [1, -1].map((side) =>
        points.reduce((most, point) => Math.max(most, side * point.dot(axis) + slope * point.dot(from)), -Infinity),
      );
      return { middle: (high - low) / 2, back: (high + low) / 2 / slope };
    });
    const { position } = this.camera;
    position
      .set(across.middle, 0, 0)
      .addScaledVector(up, down.middle)
      .addScaledVector(from, Math.max(across.back, down.back));
    this.controls.target.copy(position).addScaledVector(from, -position.y / from.y);
    this.camera.lookAt(this.controls.target);
  }
}
