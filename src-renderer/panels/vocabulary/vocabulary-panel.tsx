import { Pencil, Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DeclaredWord, WordKind } from '../../../src-main/engine/tools/language/forms/forms-model';
import { counted } from '../../run/wording';
import { Button, IconButton } from '../../shell/ui/kit';
import { askText } from '../../shell/ui/text-dialog';
import { askToDeclare, WORDS } from '../forms/declare-dialog';
import { FormPanel, type Model, Section, SourceLink } from '../forms/parts';
import { orToast, rewrite } from '../forms/store';
import { ask } from '../language/client';
import { applyEverywhere } from '../language/editing-providers';
import './vocabulary.css';

export default function VocabularyPanel({ visible }: { visible: boolean }): ReactNode {
  return (
    <FormPanel visible={visible}>
      {(model) => (
        <div className="forms-page">
          <Words
            model={model}
            kind="type"
            title="Types"
            about="The kinds of people, places and things."
            rows={model.types.map((word) => ({
              word,
              shape: word.parents.length > 0 ? `a kind of ${word.parents.join(' and ')}` : '',
              remark: `${counted(word.count, 'object')}${model.agentKinds.some(({ name }) => name === word.name) ? '; they act' : ''}`,
            }))}
          />
          <Words
            model={model}
            kind="predicate"
            title="Predicates"
            about="The kinds of fact."
            rows={model.predicates.map((word) => rowOf(word, word.isDerived ? 'Derived.' : undefined))}
          />
          <Words
            model={model}
            kind="function"
            title="Numbers"
            about="Amounts, which PDDL calls functions."
            rows={model.functions.map((word) => rowOf(word))}
          />
        </div>
      )}
    </FormPanel>
  );
}

interface WordRow {
  word: DeclaredWord;
  shape: string;
  remark: string;
}

function rowOf(word: DeclaredWord, note?: string): WordRow {
  const shape = word.parameters.map(({ types }) => types.join(' or ')).join(', ');
  return { word, shape, remark: [note, word.documentation].filter(Boolean).join(' ') };
}

function askToRename({ name, place }: DeclaredWord): void {
  if (!place) return;
  const submit = async (newName: string): Promise<void> => {
    const outcome = await ask('rename', { ...place, newName });
    if ('refusal' in outcome) throw new Error(outcome.refusal);
    await applyEverywhere(outcome.edits);
  };
  void askText({ title: `Rename ${name} in all files`, label: 'Name', initial: name, verb: 'Rename', submit });
}

function Words({
  model,
  kind,
  title,
  about,
  rows,
}: {
  model: Model;
  kind: WordKind;
  title: string;
  about: string;
  rows: WordRow[];
}): ReactNode {
  const add = (
    <Button icon={Plus} onClick={() => askToDeclare(kind, model)}>
      New {WORDS[kind].noun}…
    </Button>
  );
  return (
    <Section title={title} about={about} action={add}>
      <table className="forms-table vocabulary-table">
        <tbody>
          {rows.map(({ word, shape, remark }) => (
            <tr key={word.name}>
              <th scope="row">
                <SourceLink place={word.place}>{word.name}</SourceLink>
              </th>
              <td>{shape}</td>
              <td className="muted">{remark}</td>
              <td>
                <IconButton icon={Pencil} label={`Rename ${word.name}`} onClick={() => askToRename(word)} />
                <IconButton
                  icon={Trash2}
                  label={`Remove ${word.name}`}
                  onClick={() => orToast(rewrite(() => ask('undeclare', { kind, name: word.name })))}
                />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Section>
  );
}
