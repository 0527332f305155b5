/**
 * Loads Monaco, which is large, after the frame is on screen. Other modules should import only types from
 * `monaco-editor`.
 */
import type { IRange, Uri } from 'monaco-editor/editor';
import type { Place } from '../../../src-main/engine/pddl/diagnostic';
import { showError } from '../ui/toast';

export type Monaco = typeof import('monaco-editor/editor');

const SCHEME = 'project';

let loading: Promise<Monaco> | undefined;
let loaded: Monaco | undefined;
const waiting: ((monaco: Monaco) => void)[] = [];

export function loadMonaco(): Promise<Monaco> {
  loading ??= import('./setup').then(({ setUpMonaco }) => {
    loaded = setUpMonaco();
    for (const listener of waiting.splice(0)) onMonaco(listener);
    return loaded;
  });
  return loading;
}

/** Runs once Monaco has loaded, before it has models. The languages are `pddl`, `pddl-plan` and `json`. */
export function onMonaco(listener: (monaco: Monaco) => void): void {
  try {
    if (loaded) listener(loaded);
    else waiting.push(listener);
  } catch (error) {
    showError(error);
  }
}

/**
 * Returns the URI of a project file's model. Every file of `source` has a model. Call it only after Monaco has loaded.
 */
export function uriOf(file: string): Uri {
  return (loaded as Monaco).Uri.from({ scheme: SCHEME, path: `/${file}` });
}

/** Returns the project file of a model, or undefined if the model is not one. */
export function fileOf(uri: Uri): string | undefined {
  return uri.scheme === SCHEME ? uri.path.slice(1) : undefined;
}

export function rangeOf({ line, column, endLine, endColumn }: Omit<Place, 'file'>): IRange {
  return { startLineNumber: line, startColumn: column, endLineNumber: endLine, endColumn };
}
