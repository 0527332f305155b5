/** A form for any part of alibi.json, made from its schema. */

import { ChevronRight, Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useContext, useEffect, useRef, useState } from 'react';
import type { JsonPath } from '../../../src-main/engine/project/json-edit';
import { useWorkspace } from '../../shell/project/store';
import { TextInput } from '../../shell/ui/inputs';
import { Button, IconButton } from '../../shell/ui/kit';
import { errorText, showError, toast } from '../../shell/ui/toast';
import { capitalised } from '../../shell/ui/wording';
import { ChoiceSetting, ColourSetting, FormContext, NumberRow, Row } from '../levels/fields';
import { addItem, editMap, removeItem, trySetting, valueAt } from './edits';
import { exportGroupPddl, openGroupPddl } from './group-pddl';
import { isPlacedList } from './pieces';
import { useDesign } from './store';
import { itemSchema, leastValue, parseValue, propertiesOf, type Schema, valueText } from './value-text';

const HIDDEN_KEYS = ['$schema', 'format', 'kind'];
const MOST_LISTED = 60;
const AT_FIRST = {};

interface Part {
  path: JsonPath;
  schema: Schema;
}

function labelOf(path: JsonPath): string {
  return capitalised(String(path.at(-1)).replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`));
}

function useValue(path: JsonPath): unknown {
  return valueAt(useContext(FormContext).settings, path);
}

function isNested(schema: Schema): boolean {
  return schema.properties !== undefined || itemSchema(schema).properties !== undefined;
}

export function SettingsForm({ schema }: { schema: Schema }): ReactNode {
  const keys = propertiesOf(schema).filter(([key]) => !HIDDEN_KEYS.includes(key));
  const plain = Object.fromEntries(keys.filter(([, part]) => !isNested(part)));
  return (
    <>
      <Fold title="World" opener={AT_FIRST}>
        <Fields path={[]} schema={{ properties: plain }} />
      </Fold>
      <Fields path={[]} schema={{ properties: Object.fromEntries(keys.filter(([key]) => !(key in plain))) }} />
    </>
  );
}

function Fields({ path, schema }: Part): ReactNode {
  return propertiesOf(schema).map(([key, part]) => <Setting key={key} path={[...path, key]} schema={part} />);
}

function Setting({ path, schema }: Part): ReactNode {
  const label = labelOf(path);
  const value = useValue(path);
  if (schema.properties) {
    const add = (
      <IconButton icon={Plus} label={`Add ${label}`} onClick={() => trySetting(path, leastValue(schema, 'new'))} />
    );
    const remove = <IconButton icon={Trash2} label={`Remove ${label}`} onClick={() => trySetting(path, undefined)} />;
    const isOptional = schema.default === undefined && schema.required !== undefined;
    return (
      <Fold title={label} hint={schema.description} action={value === undefined ? add : isOptional && remove}>
        {value === undefined ? (
          <p className="design-note">{schema.description}</p>
        ) : (
          <Fields path={path} schema={schema} />
        )}
      </Fold>
    );
  }
  if (isNested(schema)) return <List path={path} schema={schema} />;
  if (schema.enum) {
    return (
      <Row {...{ path, label }}>
        <ChoiceSetting {...{ path, label }} unset={schema.default === undefined ? 'automatic' : undefined} />
      </Row>
    );
  }
  if (schema.type === 'number' || schema.type === 'integer')
    return <NumberRow {...{ path, label }} step={schema.type === 'number' ? 0.1 : 1} placeholder="not set" />;
  return (
    <Row {...{ path, label }}>
      {schema.type === 'boolean' ? (
        <input type="checkbox" checked={value === true} onChange={({ target }) => trySetting(path, target.checked)} />
      ) : path.at(-1) === 'colour' ? (
        <ColourSetting {...{ path, label }} />
      ) : (
        <LineSetting path={path} schema={schema} />
      )}
    </Row>
  );
}

/** A value that the schema refuses stays in the field, so that it can be corrected. */
function LineSetting({ path, schema }: Part): ReactNode {
  const shown = valueText(useValue(path), schema);
  const [draft, setDraft] = useState<string>();
  const tried = useRef<string>(undefined);
  const commit = async (): Promise<void> => {
    if (draft === undefined || draft === tried.current) return;
    tried.current = draft;
    try {
      if (draft !== shown && !(await trySetting(path, parseValue(draft, schema)))) return;
      setDraft((now) => (now === draft ? undefined : now));
      tried.current = undefined;
    } catch (error) {
      toast(errorText(error), { tone: 'warning' });
    }
  };
  return (
    <TextInput
      className="design-line"
      label={labelOf(path)}
      placeholder={schema.default === undefined ? 'not set' : 'none'}
      value={draft ?? shown}
      onChange={setDraft}
      onBlur={commit}
      onKeyDown={({ key }) => (key === 'Enter' ? commit() : key === 'Escape' && setDraft(undefined))}
    />
  );
}

function List({ path, schema }: Part): ReactNode {
  const items = (useValue(path) ?? []) as Record<string, unknown>[];
  const list = path.join('.');
  const selected = useDesign((state) => (state.selected?.list === list ? state.selected : undefined));
  const isCrowd = useWorkspace((state) => state.kind === 'crowd');
  const label = labelOf(path);
  const add = (): unknown =>
    isCrowd && isPlacedList(list)
      ? editMap(list)
      : addItem(path, items.at(-1) ?? (leastValue(itemSchema(schema), 'new') as Record<string, unknown>));
  const listed = [...items.keys()].filter((index) => index < MOST_LISTED || index === selected?.index);
  return (
    <Fold
      title={label}
      count={items.length}
      hint={schema.description}
      opener={selected}
      action={<IconButton icon={Plus} label={`Add to ${label}`} onClick={add} />}
    >
      {items.length === 0 && <p className="design-note">{schema.description}</p>}
      {listed.map((index) => {
        const title = String(
          items[index].name ?? (items[index].time === undefined ? `No. ${index + 1}` : `At ${items[index].time} s`),
        );
        const remove = (
          <IconButton icon={Trash2} label={`Remove ${title}`} onClick={() => removeItem([...path, index])} />
        );
        return (
          <Fold
            key={index}
            title={title}
            opener={index === selected?.index ? selected : undefined}
            action={remove}
            isItem
          >
            <Fields path={[...path, index]} schema={itemSchema(schema)} />
            {isCrowd && list === 'groups' && <PddlButtons group={index} />}
          </Fold>
        );
      })}
      {items.length > listed.length && (
        <p className="design-note">{items.length - listed.length} more are in alibi.json.</p>
      )}
    </Fold>
  );
}

function PddlButtons({ group }: { group: number }): ReactNode {
  return (
    <div className="design-buttons">
      <Button onClick={() => openGroupPddl(group).catch(showError)}>Open PDDL</Button>
      <Button onClick={() => exportGroupPddl(group).catch(showError)}>Export…</Button>
    </div>
  );
}

interface FoldProps {
  title: string;
  hint?: string;
  count?: number;
  action?: ReactNode;
  /** The section unfolds whenever this becomes another object. */
  opener?: object;
  /** An item is open only while it is the selected one, or was opened by hand since. */
  isItem?: boolean;
  children: ReactNode;
}

function Fold({ title, hint, count, action, opener, isItem, children }: FoldProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const fold = useRef<HTMLFieldSetElement>(null);
  useEffect(() => {
    if (opener || isItem) setOpen(Boolean(opener));
  }, [opener, isItem]);
  useEffect(() => {
    if (opener && isItem && isOpen) fold.current?.scrollIntoView({ block: 'start' });
  }, [opener, isItem, isOpen]);
  return (
    <fieldset ref={fold} className="design-fold" aria-label={title} data-selected={Boolean(isItem && opener)}>
      <header>
        <button type="button" title={hint} aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          <ChevronRight size={13} />
          <span className="truncate">{title}</span>
          {Boolean(count) && <small aria-hidden>{count}</small>}
        </button>
        {action}
      </header>
      {isOpen && <div>{children}</div>}
    </fieldset>
  );
}
