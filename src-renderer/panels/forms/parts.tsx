import { ArrowDown, ArrowUp, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Place } from '../../../src-main/engine/pddl/diagnostic';
import type { JsonPath } from '../../../src-main/engine/project/json-edit';
import type { ProjectSettings } from '../../../src-main/engine/project/settings/schema';
import type { FormsModel } from '../../../src-main/engine/tools/language/forms/forms-model';
import { Select } from '../../shell/ui/inputs';
import { IconButton } from '../../shell/ui/kit';
import { revealPlace } from '../../shell/workspace/edits';
import { FixErrorsFirst } from '../levels/fix-errors-first';
import { change, useFormsModel } from './store';
import './forms.css';

/** What the forms show, once alibi.json can be read. */
export type Model = FormsModel & { settings: ProjectSettings };

export function FormPanel({ visible, children }: { visible: boolean; children(model: Model): ReactNode }): ReactNode {
  const model = useFormsModel(visible);
  if (!model) return null;
  const { settings, fault } = model;
  if (!settings) return <FixErrorsFirst fault={fault} to="use this form" />;
  return <div className="forms">{children({ ...model, settings })}</div>;
}

export function Section({
  title,
  about,
  action,
  children,
}: {
  title: string;
  about?: string;
  action?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  return (
    <section className="forms-section" aria-label={title}>
      <header>
        <h3>{title}</h3>
        <p className="muted">{about}</p>
        {action}
      </header>
      {children}
    </section>
  );
}

/** A line of a form that reads as a sentence: words, with fields between them. */
export function Line({ lead, children }: { lead?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="forms-line">
      {lead !== undefined && <span className="forms-lead">{lead}</span>}
      {children}
    </div>
  );
}

/** Shows PDDL so that lines break between its words, and not after each `?` or `-`. */
export function Unbroken({ text }: { text: string }): ReactNode {
  return [...text.split(/(\s+)/).entries()].map(([index, part]) =>
    index % 2 === 1 ? (
      ' '
    ) : (
      <span key={index} className="forms-word">
        {part}
      </span>
    ),
  );
}

export function SourceLink({ place, children }: { place?: Place; children: ReactNode }): ReactNode {
  if (!place) return <span className="mono">{children}</span>;
  return (
    <button
      type="button"
      className="forms-link mono"
      title={`Show in ${place.file}, line ${place.line}`}
      onClick={() => revealPlace(place)}
    >
      {children}
    </button>
  );
}

/** Chooses one of some names. It also shows a `value` that is not among them. */
export function NameSelect({
  label,
  value,
  names,
  onChange,
}: {
  label: string;
  value: string;
  names: string[];
  onChange(name: string): void;
}): ReactNode {
  const options = [...new Set([...names, value])].map((name) => ({ value: name, label: name }));
  return <Select {...{ label, value, options, onChange }} />;
}

/** A menu that adds something for the name that is chosen. */
export function AddSelect({
  label,
  names,
  onPick,
}: {
  label: string;
  names: string[];
  onPick(name: string): void;
}): ReactNode {
  const options = [{ value: '', label: `${label}…` }, ...names.map((name) => ({ value: name, label: name }))];
  return (
    <Select
      className="forms-add"
      label={label}
      value=""
      options={options}
      disabled={names.length === 0}
      onChange={onPick}
    />
  );
}

export function RemoveButton({ what, path }: { what: string; path: JsonPath }): ReactNode {
  return <IconButton icon={Trash2} label={`Remove ${what}`} onClick={() => change({ path })} />;
}

/** Moves an element of a list to the index `up` or `down`. A button without its index is disabled. */
export function OrderButtons({
  what,
  up,
  down,
  onMove,
}: {
  what: string;
  up: number | undefined;
  down: number | undefined;
  onMove(to: number): void;
}): ReactNode {
  return (
    <>
      <IconButton
        icon={ArrowUp}
        label={`Move ${what} up`}
        disabled={up === undefined}
        onClick={() => up !== undefined && onMove(up)}
      />
      <IconButton
        icon={ArrowDown}
        label={`Move ${what} down`}
        disabled={down === undefined}
        onClick={() => down !== undefined && onMove(down)}
      />
    </>
  );
}
