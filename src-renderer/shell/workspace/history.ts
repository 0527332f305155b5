/**
 * Keeps the steps of Undo that come from outside an editor or span several files. Each document's own undo stack holds
 * the texts.
 */
import type { editor } from 'monaco-editor/editor';
import type { Document } from './document';

/** The documents that one action changed, each with its versions before and after. */
export type Step = Map<Document, { before: number; after: number }>;

type Direction = 'undo' | 'redo';

const MOST_STEPS = 500;

const stacks: Record<Direction, Step[]> = { undo: [], redo: [] };
/** Steps that change something other than text, such as a picture, and hold no document. */
const actions = new WeakMap<Step, (direction: Direction) => Promise<void>>();
const versions = new WeakMap<Document, number>();
/** Changes made in one run of the event loop are one action. */
let gathering: { step: Step; isWanted: boolean } | undefined;

/** It must be called for every change to a document. */
export function noteChange(document: Document, { isUndoing, isRedoing }: editor.IModelContentChangedEvent): void {
  const after = document.model.getAlternativeVersionId();
  const before = versions.get(document) ?? after - 1;
  versions.set(document, after);
  if (isUndoing || isRedoing) {
    followEditor(document, before, isUndoing ? 'undo' : 'redo');
    return;
  }
  const { step } = gather();
  step.set(document, { before: step.get(document)?.before ?? before, after });
}

/** Makes the changes of this run of the event loop one step, even if they touch only one file. */
export function markStep(): void {
  gather().isWanted = true;
}

/** Makes a step of a change that no document holds. `act` undoes or redoes it. */
export function addActionStep(act: (direction: Direction) => Promise<void>): void {
  const step: Step = new Map();
  actions.set(step, act);
  stacks.undo = [...stacks.undo, step].slice(-MOST_STEPS);
  stacks.redo = stacks.redo.filter((other) => !actions.has(other));
}

export function actionOf(step: Step): ((direction: Direction) => Promise<void>) | undefined {
  return actions.get(step);
}

/** Keeps the changes just made, such as reloads from disk, from being undone together. */
export function unlinkChanges(): void {
  gathering?.step.clear();
}

export function clearHistory(): void {
  stacks.undo = [];
  stacks.redo = [];
}

/** Returns the latest step whose documents are all still as it left them. */
export function nextStep(direction: Direction): Step | undefined {
  return stacks[direction].findLast((step) => [...step.keys()].every((document) => isReady(step, document, direction)));
}

/** Undoes or redoes a step in those of its documents that have not changed since. */
export function takeStep(step: Step, direction: Direction): void {
  stacks[direction] = stacks[direction].filter((other) => other !== step);
  stacks[direction === 'undo' ? 'redo' : 'undo'].push(step);
  for (const document of step.keys()) if (isReady(step, document, direction)) void document.model[direction]();
}

function versionBefore(step: Step, document: Document, direction: Direction): number | undefined {
  return step.get(document)?.[direction === 'undo' ? 'after' : 'before'];
}

function isReady(step: Step, document: Document, direction: Direction): boolean {
  return (
    !document.model.isDisposed() &&
    document.model.getAlternativeVersionId() === versionBefore(step, document, direction)
  );
}

/** When an editor undoes or redoes its part of a step, such as a rename, this does the same in the other files. */
function followEditor(document: Document, version: number, direction: Direction): void {
  const step = stacks[direction].findLast((candidate) => versionBefore(candidate, document, direction) === version);
  if (step) queueMicrotask(() => stacks[direction].includes(step) && takeStep(step, direction));
}

function gather(): NonNullable<typeof gathering> {
  if (gathering) return gathering;
  const started = { step: new Map(), isWanted: false };
  gathering = started;
  queueMicrotask(() => {
    gathering = undefined;
    if (started.step.size === 0) return;
    stacks.redo = stacks.redo.filter((step) => [...step.keys()].every((document) => !started.step.has(document)));
    if (started.isWanted || started.step.size > 1) stacks.undo = [...stacks.undo, started.step].slice(-MOST_STEPS);
  });
  return started;
}
