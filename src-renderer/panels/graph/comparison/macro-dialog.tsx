import { type ReactNode, useMemo, useState } from 'react';
import type { ProjectEdit } from '../../../../src-main/engine/project/loading/project-edit';
import type { MacroPlacement } from '../../../../src-main/engine/tools/design/add-macro';
import type { PatternRow } from '../../../../src-main/engine/tools/graph/explorer/views';
import { useWorld } from '../../../run/store';
import { type CallOptions, call } from '../../../shell/bridge/call';
import { useWorkspace } from '../../../shell/project/store';
import { Checkbox, Field, Select } from '../../../shell/ui/inputs';
import { Button } from '../../../shell/ui/kit';
import { type ComparedSides, ComparisonDialog } from './comparison-dialog';
import { useAnswer } from './use-answer';

export interface MacroChoice {
  name: string;
  edit: ProjectEdit;
}

interface MacroDialogProps {
  /** The pattern's index and row, and the level in whose graph it was found. */
  group: number;
  row: PatternRow;
  foundAt: number;
  close(choice?: MacroChoice): void;
}

/** Asks which level gets a pattern's macro, and shows what that does to the level's graph. */
export function MacroDialog({ group, row: { macros }, foundAt, close }: MacroDialogProps): ReactNode {
  const source = useWorkspace((state) => state.source);
  const [levels] = useState(useWorld.getState().world?.levels ?? []);
  const [name, setName] = useState(macros[0].name);
  const [level, setLevel] = useState<MacroPlacement['level']>(foundAt === 1 ? 'new' : foundAt);
  const [chosen, setReplaced] = useState<string[]>();
  const macro = macros.find((each) => each.name === name) ?? macros[0];
  // The finest level says what can happen at all, so it loses no action unless the designer asks.
  const replaced = useMemo(
    () => chosen ?? (level === levels.length ? [] : macro.replaces),
    [chosen, level, levels, macro],
  );
  const ask = useMemo(
    () =>
      source &&
      ((options: CallOptions) => call('graph.addingMacro', { source, group, name, level, replaced }, options)),
    [source, group, name, level, replaced],
  );
  const answer = useAnswer(ask);
  const edit = answer.isAwaited ? undefined : answer.value;
  const sides = useMemo((): ComparedSides | undefined => {
    const before = levels.at(level === 'new' ? 0 : level - 1);
    return edit && before && [{ file: before.domainFile }, { file: edit.files[0].file, edit, added: macro }];
  }, [edit, level, levels, macro]);
  const steps = [...new Set(macros.flatMap((macro) => macro.steps))];
  const targets = [
    ...(foundAt === 1 ? [{ value: 'new' as const, label: 'A new level 1, above the others' }] : []),
    ...levels.slice(0, foundAt).map(({ number, domainFile }) => ({ value: number, label: `${number}: ${domainFile}` })),
  ];
  const add = (
    <Button variant="primary" disabled={!edit} onClick={() => edit && close({ name, edit })}>
      Add the Macro
    </Button>
  );
  return (
    <ComparisonDialog
      title="Add a macro to a level"
      sides={sides}
      fault={answer.fault}
      note="A removed step happens only inside the macro, so the level may lose its way to the goal. Verify it afterwards."
      action={add}
      close={() => close()}
    >
      <Field label="Macro">
        <Select<string>
          label="Macro"
          value={name}
          options={macros.map(({ name }) => ({ value: name, label: name }))}
          onChange={setName}
        />
      </Field>
      <Field label="Level">
        <Select<MacroPlacement['level']> label="Level" value={level} options={targets} onChange={setLevel} />
      </Field>
      {steps.map((step) => (
        <Checkbox
          key={step}
          label={`In place of ${step}`}
          checked={replaced.includes(step)}
          onChange={(on) => setReplaced(on ? [...replaced, step] : replaced.filter((other) => other !== step))}
        />
      ))}
    </ComparisonDialog>
  );
}
