import { Eye, Focus, LocateFixed, type LucideIcon, Radar } from 'lucide-react';
import type { KeyboardEvent, ReactNode } from 'react';
import { type CameraView, currentView, showView } from '../../run/camera';
import { isMenuKey } from '../../shell/ui/context-menu';
import { IconButton, Toolbar } from '../../shell/ui/kit';
import type { FrameParts, ViewChoice } from './kind';
import { holdKey, releaseKey } from './steering';
import './preview.css';

const VIEW_ICONS: Record<CameraView, LucideIcon> = { site: Focus, overview: Radar, body: LocateFixed, eyes: Eye };

interface PictureFrameProps {
  /** The name by which a screen reader announces the toolbar. */
  label: string;
  parts: FrameParts;
  /** The end of the toolbar. */
  buttons: ReactNode;
  banner?: ReactNode;
  children: ReactNode;
}

/** Puts a toolbar and a footer around a picture of the world, and takes the keys that move the observer. */
export function PictureFrame({ label, parts, buttons, banner, children }: PictureFrameProps): ReactNode {
  return (
    <div className={`preview ${parts.className ?? ''}`}>
      <Toolbar label={label}>
        {parts.controls}
        {buttons}
      </Toolbar>
      {banner}
      <div className="preview-scene">
        <div
          className="preview-keys"
          role="application"
          aria-label={`The world and its observer. ${parts.keyHint}`}
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it is worked by its own keys
          tabIndex={0}
          data-autofocus
          onKeyDown={(event) => onKeyDown(event, parts)}
          onKeyUp={({ code }) => releaseKey(code)}
          onBlur={() => releaseKey()}
        >
          {children}
          <span className="preview-hint">{parts.keyHint}</span>
        </div>
        {parts.overlay}
      </div>
      {parts.footer}
    </div>
  );
}

function onKeyDown(event: KeyboardEvent, { onKey, onMenu, steer }: FrameParts): void {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (onMenu && isMenuKey(event)) {
    event.preventDefault();
    const { x, y, width, height } = event.currentTarget.getBoundingClientRect();
    onMenu({ clientX: x + width / 2, clientY: y + height / 3 });
  } else if (onKey(event.key) || holdKey(event.code, steer)) event.preventDefault();
  else if (event.key === 'Escape' && currentView() === 'eyes') showView('site');
}

interface ViewButtonsProps {
  views: ViewChoice[];
  current?: CameraView;
  onChoose(view: CameraView): void;
}

export function ViewButtons({ views, current, onChoose }: ViewButtonsProps): ReactNode {
  return views.map(({ view, label, disabled }) => (
    <IconButton
      key={view}
      icon={VIEW_ICONS[view]}
      label={label}
      pressed={current && view === current}
      disabled={disabled}
      onClick={() => onChoose(view)}
    />
  ));
}
