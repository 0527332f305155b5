/** The changes that the form and the map editor make. Each is one step of Undo. */

import pLimit from 'p-limit';
import { type JsonPath, withJsonValue } from '../../../src-main/engine/project/json-edit';
import type { Design } from '../../../src-main/engine/tools/design/design';
import { call } from '../../shell/bridge/call';
import { showPanel } from '../../shell/frame/layout';
import { PROJECT_FILE } from '../../shell/project/store';
import { showError, toast } from '../../shell/ui/toast';
import { asSentence } from '../../shell/ui/wording';
import { changeFile, changeSettings, type SettingChange } from '../../shell/workspace/edits';
import { BRUSHES, currentSource, type Item, type MapTool, readDesign, type Stroke, useDesign } from './store';

const oneAtATime = pLimit(1);

/** Runs a change after all earlier ones, so that it starts from their result. A failure is shown to the user. */
function inOrder<Result>(change: () => Promise<Result>): Promise<Result | undefined> {
  return oneAtATime(change).catch(showError);
}

/** Writes a setting if the schema allows it, and otherwise tells the user why not. Resolves with whether it wrote. */
export async function trySetting(path: JsonPath, value: unknown): Promise<boolean> {
  return (await inOrder(() => setIfValid([{ path, value }]))) ?? false;
}

/** Does the same for several changes that were worked out from a design. They are dropped if that is out of date. */
export async function trySettings(changes: SettingChange[], basis: Design | undefined): Promise<boolean> {
  const write = async (): Promise<boolean> => {
    if (JSON.stringify((await readDesign()).settings) === JSON.stringify(basis?.settings)) return setIfValid(changes);
    toast('The map changed meanwhile, so this edit was left out.', { tone: 'warning' });
    return false;
  };
  return (await inOrder(write)) ?? false;
}

async function setIfValid(changes: SettingChange[]): Promise<boolean> {
  const text = changes.reduce(
    (before, { path, value, insert }) => withJsonValue(before, path, value, insert),
    currentSource().files[PROJECT_FILE],
  );
  const refusal = await call('design.refusal', { text });
  if (refusal) toast(asSentence(refusal), { tone: 'warning' });
  else await changeSettings(changes);
  await readDesign();
  return !refusal;
}

export function valueAt(settings: unknown, path: JsonPath): unknown {
  return path.reduce(
    (value, part) => (value && Object.hasOwn(value, part) ? (value as Record<string, unknown>)[part] : undefined),
    settings,
  );
}

/** Appends an item to a list and selects it. If its `name` is taken, a number is added to it. */
export async function addItem(path: JsonPath, item: Record<string, unknown>): Promise<void> {
  await inOrder(async () => {
    const list = (valueAt((await readDesign()).settings, path) ?? []) as { name?: string }[];
    const taken = new Set(list.map(({ name }) => name));
    const stem = String(item.name).replace(/[ -]\d+$/, '');
    let name = stem;
    for (let number = 2; taken.has(name); number++) name = `${stem}-${number}`;
    if (await setIfValid([{ path: [...path, list.length], value: item.name === undefined ? item : { ...item, name } }]))
      selectItem({ list: path.join('.'), index: list.length });
  });
}

export function removeItem(path: JsonPath): void {
  useDesign.setState({ selected: undefined });
  void trySetting(path, undefined);
}

export function selectItem(selected: Item | undefined): void {
  useDesign.setState({ selected });
  if (selected) showPanel('design');
}

export function editMap(tool: MapTool = useDesign.getState().tool): void {
  useDesign.setState({ isEditingMap: true, tool });
  showPanel('map');
}

export function paint(stroke: Stroke): Promise<unknown> {
  useDesign.setState(({ strokes }) => ({ strokes: [...strokes, stroke], proposal: undefined }));
  return inOrder(async () => {
    const kind = BRUSHES.indexOf(stroke.brush);
    const grid = (await readDesign()).crowd?.grid;
    const cells = [...stroke.cells].filter((cell) => grid?.cells[cell] !== kind);
    if (cells.length === 0) return;
    const { file, before, after } = await call('design.paintMap', { source: currentSource(), cells, kind });
    await changeFile(file, before, after);
    await readDesign();
  }).finally(() => useDesign.setState(({ strokes }) => ({ strokes: strokes.filter((other) => other !== stroke) })));
}

export async function proposeAvoidCells(): Promise<void> {
  editMap();
  const proposal = await inOrder(() => call('design.proposeAvoidCells', { source: currentSource() }));
  if (proposal?.length === 0) toast('There is no cell along a wall that routes could do without.');
  else useDesign.setState({ proposal });
}
