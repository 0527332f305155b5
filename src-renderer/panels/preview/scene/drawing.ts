/** What passes between the preview's 3D view and the drawing that a kind of region puts into it. */

import type { ColorRepresentation, Scene, Vector3, WebGLRenderer } from 'three';
import type { Label } from './label-layer';
import type { Area, Lens } from './lens';
import type { Orbit, OrbitSettings } from './orbit';

/** The 3D view, as a drawing sees it. */
export interface Viewport {
  readonly renderer: WebGLRenderer;
  readonly element: HTMLElement;
  /** The designer's camera. */
  readonly orbit: Orbit;
  /** The camera of the main picture: the designer's, or the observer's. */
  readonly lens: Lens;
  /** Whether the main picture shows what the observer sees. */
  readonly isInside: boolean;
  /** Whether the designer is dragging something in the world. */
  readonly isDragging: boolean;
  /** Asks for a new picture. */
  invalidate(): void;
}

export interface Drawing {
  readonly scene: Scene;
  /** Reads the stores and moves animations on to `now`, in milliseconds. Gives nothing while there is no world. */
  nextPicture(now: number): PictureSteps | undefined;
  /** Called in place of drawing while the view has no room, as when another tab covers it. */
  onHidden?(): void;
  /** Frees what it holds on the GPU. */
  release(): void;
}

/** The view calls these in order to make one picture. */
export interface PictureSteps {
  sky: ColorRepresentation;
  /** Whether another picture should follow, even if nothing changes in the stores. */
  isMoving: boolean;
  /** The points that the designer's camera keeps in frame. */
  subject(): Vector3[];
  /** The observer's camera for an area. Gives nothing while the observer is away. */
  observerLens(area: Area, isInset: boolean): Lens | undefined;
  /** Fills the scene. The first lens is the main picture's, and a second is the inset's. */
  arrange(lenses: Lens[]): void;
  /** Shows and hides parts of the scene just before it is rendered through one lens. */
  prepareFor(lens: Lens): void;
  /** The text over the main picture, the most important first. */
  labels(): Label[];
}

/** What the pointer does to the things in a drawing. All else that it does moves the designer's camera. */
export interface PointerTools {
  /** Starts to drag what is under a press, and returns whether there was such a thing. */
  grab(press: PointerEvent): boolean;
  click(press: PointerEvent): void;
  /** A click of the right button. A drag of it pans the camera. */
  menu?(press: PointerEvent): void;
  doubleClick?(event: MouseEvent): void;
  /** Returns the CSS cursor for what is under the pointer. */
  hover(event: PointerEvent): string;
  leave?(): void;
  /** Starts to turn the observer's head. The result is told how many pixels the pointer has moved since the press. */
  lookAround(): (right: number, down: number) => void;
  /** Moves the observer ahead by so many units of the wheel. */
  walk(units: number): void;
}

export interface DrawingKind {
  orbit: OrbitSettings;
  /** A change in any of these stores brings a new picture, as does one in the world, the camera or the theme. */
  stores: { subscribe(listener: () => void): () => void }[];
  /** Called when the view opens, and again after WebGL has lost its context. */
  create(viewport: Viewport): { drawing: Drawing; pointer: PointerTools };
}
