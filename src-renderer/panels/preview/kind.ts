/** What a kind of region contributes to the preview. */

import type { ReactNode } from 'react';
import type { CameraView } from '../../run/camera';
import type { MenuPoint } from '../../shell/ui/context-menu';
import type { DrawingKind } from './scene/drawing';
import type { Steering } from './steering';

export interface PreviewKind {
  /** A React hook that gives another kind, while that should be shown in this one's place. */
  useStandIn?(): PreviewKind | undefined;
  frame: FrameParts;
  drawing: DrawingKind;
  /** A React hook that lists the views of the camera that the toolbar offers. */
  useViews(): ViewChoice[];
  /** A React hook that says whether the observer's view is shown in a corner of the other views. */
  useHasInset(): boolean;
  /** Lies over the 3D picture. Labels keep off the parts that are marked `data-inset`. */
  insets?: ReactNode;
  /**
   * What stands in for the 3D picture where there is no WebGL: a map, a sentence that says so, and the view to open.
   */
  flat: { picture: ReactNode; notice: string; view?: CameraView };
}

/** What lies around a picture of the world, and what its keys do. */
export interface FrameParts {
  className?: string;
  /** The start of the toolbar. */
  controls: ReactNode;
  /** Forms and prompts that lie over the picture. */
  overlay: ReactNode;
  footer: ReactNode;
  /** Says which keys do what. */
  keyHint: string;
  /** Moves the observer. It is called on each frame while a steering key is held. */
  steer(steering: Steering): void;
  /** Is offered each key first, by `KeyboardEvent.key`, and returns whether it has taken it. */
  onKey(key: string): boolean;
  /** Opens the menu of what is selected, when the keyboard asks for it. */
  onMenu?(at: MenuPoint): void;
}

export interface ViewChoice {
  view: CameraView;
  label: string;
  disabled?: boolean;
}
