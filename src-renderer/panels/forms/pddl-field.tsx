import { type KeyboardEvent, type ReactNode, useId, useLayoutEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { FieldSuggestions } from '../../../src-main/engine/tools/language/forms/field-completion';
import { ask } from '../language/client';
import { type SettingField, useDraft } from './draft';
import { Unbroken } from './parts';
import { atNextGap, type FieldText, type Gap, withSuggestion } from './suggesting';
import { NOTHING, openParentheses, readPddl } from './values';

interface PddlFieldProps extends SettingField<string> {
  /** A phrase is a sentence, in which only variables are completed. */
  isPhrase?: boolean;
  /** The setting cannot be left out, so an empty field stands for `(and)`. */
  isRequired?: boolean;
}

/** A field for a condition, an effect or a phrase, with the editor's completion. */
export function PddlField({ isPhrase, isRequired, ...field }: PddlFieldProps): ReactNode {
  const { path, value, placeholder, autoFocus } = field;
  const edits = field.edits ?? ((text) => [{ path, value: text ?? (isRequired ? NOTHING : undefined) }]);
  const draft = useDraft({ ...field, edits }, value === NOTHING ? '' : (value ?? ''), isPhrase ? String : readPddl);
  const listId = useId();
  const input = useRef<HTMLTextAreaElement>(null);
  const gaps = useRef<Gap[]>([]);
  const asked = useRef(0);
  const [offer, setOffer] = useState<FieldSuggestions & { chosen: number }>();
  useLayoutEffect(() => {
    if (autoFocus) input.current?.focus();
  }, [autoFocus]);

  const close = (): void => {
    asked.current++;
    setOffer(undefined);
  };
  const suggest = async (text: string, cursor: number): Promise<void> => {
    close();
    const serial = asked.current;
    const found = await ask('completeField', { path, text, cursor }).catch(() => undefined);
    if (serial === asked.current && found?.items.length) setOffer({ ...found, chosen: 0 });
  };
  const show = ({ text, selection: [start, end], gaps: later }: FieldText): void => {
    flushSync(() => draft.setText(text));
    input.current?.setSelectionRange(start, end);
    gaps.current = later;
    if (end > start) void suggest(text, start);
    else close();
  };
  /** Takes a suggestion, and returns whether that did anything. */
  const take = (index: number): boolean => {
    if (!offer) return false;
    const taken = withSuggestion({ text: draft.text, gaps: gaps.current }, offer, offer.items[index]);
    const isNews = taken.text !== draft.text || gaps.current.length > 0;
    show(taken);
    return isNews;
  };
  /** Acts on a key, and returns whether the key is used up. */
  const handle = ({ key, ctrlKey, shiftKey, currentTarget }: KeyboardEvent<HTMLTextAreaElement>): boolean => {
    const { selectionStart: start, selectionEnd: end, value: text } = currentTarget;
    if (key === ' ' && ctrlKey) void suggest(text, start);
    else if (offer && (key === 'ArrowDown' || key === 'ArrowUp')) {
      const { length } = offer.items;
      setOffer({ ...offer, chosen: (offer.chosen + (key === 'ArrowDown' ? 1 : length - 1)) % length });
    } else if (key === 'Escape') (offer ? close : draft.revert)();
    else if (key === 'Enter') {
      if (offer && take(offer.chosen)) return true;
      close();
      draft.commit();
    } else if (key === 'Tab' && !shiftKey) {
      if (offer) return take(offer.chosen);
      if (gaps.current.length === 0) return false;
      show(atNextGap(text, gaps.current, end));
    } else if (key === ')' && start === end && text[end] === ')' && openParentheses(text) <= 0)
      show({ text, selection: [end + 1, end + 1], gaps: [] });
    else {
      if (/^(Arrow|Home|End)/.test(key)) close();
      return false;
    }
    return true;
  };

  const shown = draft.text || placeholder || '';
  return (
    <span className="forms-field forms-text">
      <textarea
        ref={input}
        className={isPhrase ? 'ui-input' : 'ui-input mono'}
        rows={1}
        {...draft.aria}
        aria-autocomplete="list"
        aria-controls={offer && listId}
        aria-activedescendant={offer && `${listId}-${offer.chosen}`}
        value={draft.text}
        placeholder={placeholder}
        spellCheck={false}
        onChange={({ target }) => {
          draft.setText(target.value);
          if (/[^\s)]/.test(target.value[target.selectionStart - 1] ?? ''))
            void suggest(target.value, target.selectionStart);
          else close();
        }}
        onKeyDown={(event) => !event.nativeEvent.isComposing && handle(event) && event.preventDefault()}
        onPointerDown={close}
        onBlur={() => {
          close();
          gaps.current = [];
          draft.commit();
        }}
      />
      {shown.includes('?') && (
        <span
          aria-hidden
          className={isPhrase ? 'ui-input forms-wrapped' : 'ui-input forms-wrapped mono'}
          data-empty={!draft.text}
        >
          <Unbroken text={shown} />
        </span>
      )}
      {offer && input.current && <Suggestions id={listId} below={input.current} offer={offer} onTake={take} />}
      {draft.message}
    </span>
  );
}

const LIST_HEIGHT = 200;

function Suggestions({
  id,
  below,
  offer: { items, chosen },
  onTake,
}: {
  id: string;
  below: HTMLElement;
  offer: FieldSuggestions & { chosen: number };
  onTake(index: number): void;
}): ReactNode {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    list.current?.togglePopover(true);
    list.current?.children[chosen]?.scrollIntoView({ block: 'nearest' });
  }, [chosen]);
  const { left, top, bottom } = below.getBoundingClientRect();
  const side =
    bottom + LIST_HEIGHT < window.innerHeight ? { top: bottom + 2 } : { bottom: window.innerHeight - top + 2 };
  return (
    <div
      ref={list}
      id={id}
      popover="manual"
      role="listbox"
      aria-label="Suggestions"
      className="forms-suggestions"
      style={{ left, maxHeight: LIST_HEIGHT, maxWidth: window.innerWidth - left, ...side }}
      onMouseDown={(event) => event.preventDefault()}
    >
      {items.map(({ label, kind, detail }, index) => (
        // biome-ignore lint/a11y/useKeyWithClickEvents: the field has the focus, and takes the keys
        <div
          key={`${kind} ${label}`}
          id={`${id}-${index}`}
          role="option"
          tabIndex={-1}
          aria-selected={index === chosen}
          onClick={() => onTake(index)}
        >
          <span className="mono">{label}</span>
          <span className="muted truncate">{detail || kind}</span>
        </div>
      ))}
    </div>
  );
}
