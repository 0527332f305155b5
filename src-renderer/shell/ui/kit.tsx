import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { levelCss } from '../theme/theme';

interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'plain' | 'primary' | 'quiet' | 'danger';
  icon?: LucideIcon;
}

export function Button({ variant = 'plain', icon: Icon, className = '', children, ...rest }: ButtonProps): ReactNode {
  return (
    <button type="button" className={`ui-button ui-button-${variant} ${className}`} {...rest}>
      {Icon && <Icon size={14} />}
      {children}
    </button>
  );
}

interface IconButtonProps extends ComponentProps<'button'> {
  icon: LucideIcon;
  /** The tooltip, and the name for screen readers and tests. */
  label: string;
  /** If given, it makes the button a toggle. */
  pressed?: boolean;
}

export function IconButton({ icon: Icon, label, pressed, className = '', ...rest }: IconButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={`ui-icon-button ${className}`}
      title={label}
      aria-label={label}
      aria-pressed={pressed}
      {...rest}
    >
      <Icon size={15} />
    </button>
  );
}

/** The strip at the top of a panel. It wraps where the panel is narrow. */
export function Toolbar({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="ui-toolbar" role="toolbar" aria-label={label}>
      {children}
    </div>
  );
}

export function Spacer(): ReactNode {
  return <span className="ui-spacer" />;
}

export function Divider(): ReactNode {
  return <span className="ui-divider" />;
}

export function Spinner(): ReactNode {
  return <LoaderCircle className="ui-spinner" size={13} />;
}

interface EmptyStateProps {
  icon?: LucideIcon;
  title: string;
  /** Says what the user can do next. */
  children?: ReactNode;
  action?: ReactNode;
}

export function EmptyState({ icon: Icon, title, children, action }: EmptyStateProps): ReactNode {
  return (
    <div className="ui-empty">
      {Icon && <Icon size={24} />}
      <strong>{title}</strong>
      {children && <div className="ui-empty-text">{children}</div>}
      {action && <div className="ui-empty-action">{action}</div>}
    </div>
  );
}

/** Shows `L2` in the level's colour, or `children` in place of that text. */
export function LevelBadge({ level, children }: { level: number; children?: ReactNode }): ReactNode {
  return (
    <span className="ui-level-badge" style={{ color: levelCss(level) }} title={`Level ${level}`}>
      {children ?? `L${level}`}
    </span>
  );
}

export type Tone = 'info' | 'success' | 'warning' | 'error';

/** A notice across a panel, with its buttons in `actions`. */
export function Banner({
  tone,
  children,
  actions,
}: {
  tone: Tone;
  children: ReactNode;
  actions?: ReactNode;
}): ReactNode {
  return (
    <div className={`ui-banner ui-tone-${tone}`} role={tone === 'error' ? 'alert' : 'status'}>
      <span className="selectable">{children}</span>
      {actions && <div className="ui-banner-actions">{actions}</div>}
    </div>
  );
}
