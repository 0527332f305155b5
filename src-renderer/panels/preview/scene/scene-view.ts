import type { WebGLRenderer } from 'three';
import { type Camera, useCamera } from '../../../run/camera';
import { useWorld } from '../../../run/store';
import { useTheme } from '../../../shell/theme/theme';
import { followPointer } from '../../../shell/ui/pointer';
import type { Drawing, DrawingKind, PictureSteps, PointerTools, Viewport } from './drawing';
import { LabelLayer } from './label-layer';
import { type Area, areaOf, Lens } from './lens';
import { Orbit } from './orbit';
import { type Drawn, RedrawLoop } from './redraw-loop';

export interface ViewElements {
  /** Takes the canvas and the pointer. */
  viewport: HTMLElement;
  labels: HTMLElement;
  /** The inset behind which the observer's view is drawn. */
  eyes: HTMLElement;
}

/** The preview's 3D view. It owns the renderer, the cameras, the labels and the pointer, and shows one drawing. */
export class SceneView implements Viewport {
  readonly element: HTMLElement;
  readonly orbit: Orbit;
  lens: Lens;
  isDragging = false;
  private readonly drawing: Drawing;
  private readonly labels: LabelLayer;
  private readonly loop: RedrawLoop;
  private readonly listening = new AbortController();
  /** The choice of view that the last picture was framed for. */
  private framed?: Camera;

  constructor(
    readonly renderer: WebGLRenderer,
    private readonly elements: ViewElements,
    kind: DrawingKind,
  ) {
    this.element = elements.viewport;
    this.labels = new LabelLayer(elements.labels);
    this.loop = new RedrawLoop(renderer, this.element, this.draw.bind(this), () => this.drawing.onHidden?.());
    this.orbit = new Orbit(this.element, () => this.invalidate(), kind.orbit);
    this.lens = new Lens(this.orbit.camera, { x: 0, y: 0, width: 1, height: 1 });
    const { drawing, pointer } = kind.create(this);
    this.drawing = drawing;
    this.attach(pointer);
    for (const store of [useWorld, useCamera, useTheme, ...kind.stores])
      this.listening.signal.addEventListener(
        'abort',
        store.subscribe(() => this.invalidate()),
      );
    this.invalidate();
  }

  get isInside(): boolean {
    return this.lens.camera !== this.orbit.camera;
  }

  invalidate(): void {
    this.loop.invalidate();
  }

  dispose(): void {
    this.listening.abort();
    this.orbit.dispose();
    this.drawing.release();
    this.elements.labels.replaceChildren();
    this.loop.dispose();
  }

  private draw(now: number, width: number, height: number): Drawn {
    const picture = this.drawing.nextPicture(now);
    if (!picture) return 'nothing';
    const lenses = this.aimCameras(picture, { x: 0, y: 0, width, height });
    picture.arrange(lenses);
    this.render(picture, lenses, height);
    const insets = this.element.closest('.preview-scene')?.querySelectorAll<HTMLElement>('[data-inset]') ?? [];
    this.labels.show(picture.labels(), width, height, [...insets].map(areaOf));
    return picture.isMoving ? 'moving' : 'still';
  }

  /** Returns the main picture's lens, and then the inset's if it is on show. */
  private aimCameras(picture: PictureSteps, whole: Area): Lens[] {
    const { camera } = useCamera.getState();
    if (camera !== this.framed) this.orbit.follow();
    this.framed = camera;
    this.orbit.aim(whole.width / whole.height, picture.subject);
    this.lens = (camera.view === 'eyes' && picture.observerLens(whole, false)) || new Lens(this.orbit.camera, whole);
    const area = areaOf(this.elements.eyes);
    const inset = !this.isInside && area.width > 0 && picture.observerLens(area, true);
    return inset ? [this.lens, inset] : [this.lens];
  }

  private render(picture: PictureSteps, lenses: Lens[], height: number): void {
    const { renderer } = this;
    renderer.setClearColor(picture.sky);
    renderer.setScissorTest(false);
    renderer.clear();
    renderer.setScissorTest(true);
    for (const lens of lenses) {
      const { area } = lens;
      const box = [area.x, height - area.y - area.height, area.width, area.height] as const;
      picture.prepareFor(lens);
      renderer.setViewport(...box);
      renderer.setScissor(...box);
      renderer.render(this.drawing.scene, lens.camera);
    }
  }

  /** Events are taken on their way down, so that those which are stopped never reach the orbit's own listeners. */
  private attach(pointer: PointerTools): void {
    const { element } = this;
    const { signal } = this.listening;
    const wheel = (event: WheelEvent): void => {
      if (!this.isInside) return;
      event.stopPropagation();
      pointer.walk(-event.deltaY);
    };
    const hover = (event: PointerEvent): void => {
      if (event.buttons === 0) element.style.cursor = pointer.hover(event);
    };
    const release = (): void => {
      this.isDragging = false;
    };
    element.addEventListener('pointerdown', (event) => this.press(event, pointer), { signal, capture: true });
    element.addEventListener('wheel', wheel, { signal, capture: true, passive: true });
    element.addEventListener('pointermove', hover, { signal });
    element.addEventListener('pointerleave', () => pointer.leave?.(), { signal });
    element.addEventListener('dblclick', (event) => pointer.doubleClick?.(event), { signal });
    window.addEventListener('pointerup', release, { signal });
  }

  /**
   * Through the observer's eyes a drag turns its head. From outside, a drag moves what it grabs, or else the camera.
   */
  private press(event: PointerEvent, pointer: PointerTools): void {
    const { isInside } = this;
    if (isInside) event.stopPropagation();
    if (event.button === 2) followPointer(event, { end: (hasMoved) => hasMoved || pointer.menu?.(event) });
    if (event.button !== 0) return;
    if (!isInside && pointer.grab(event)) {
      event.stopPropagation();
      this.orbit.hold();
      this.isDragging = true;
      return;
    }
    const look = isInside ? pointer.lookAround() : undefined;
    followPointer(event, {
      move: ({ clientX, clientY }) => look?.(clientX - event.clientX, clientY - event.clientY),
      end: (hasMoved) => hasMoved || pointer.click(event),
    });
  }
}
