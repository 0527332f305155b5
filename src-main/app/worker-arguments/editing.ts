import { z } from 'zod';
import { index, level, source } from '../../api/studio/params';
import type { BindingsArea } from '../../contract/bindings';
import type { LanguageArea, ReachabilityArea } from '../../contract/language';
import type { SearchArea } from '../../contract/search';
import { flag, nothing, type Schemas, text } from './parts';

const ofFile = z.object({ file: text });
const position = ofFile.extend({ line: index, column: index });
const path = z.array(z.union([text, index]));
const settingEdit = z.object({
  path,
  value: z.unknown().optional(),
  insert: flag.optional(),
  renameTo: text.optional(),
  moveTo: index.optional(),
});
const word = z.object({ kind: z.enum(['type', 'predicate', 'function', 'action']), name: text });
const atom = z.object({ name: text, terms: z.array(text) });
const startEdit = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('add'),
    role: z.enum(['place', 'agent', 'thing']),
    name: text,
    type: text,
    at: z.tuple([z.number(), z.number()]).optional(),
    place: text.optional(),
    like: text.optional(),
  }),
  z.object({ kind: z.literal('move'), name: text, place: text }),
  z.object({ kind: z.enum(['join', 'part']), from: text, to: text }),
  z.object({ kind: z.literal('remove'), name: text }),
  z.object({ kind: z.literal('rename'), name: text, to: text }),
  z.object({
    kind: z.literal('state'),
    name: text,
    add: z.array(atom),
    remove: z.array(atom),
    set: z.array(z.object({ fluent: atom, value: z.number() })),
  }),
]);

export const language: Schemas<LanguageArea> = {
  sync: z.object({
    changed: source.shape.files,
    files: z.array(text),
    bare: source.shape.bare,
    binaries: source.shape.binaries,
  }),
  diagnose: nothing,
  quickFixes: position.extend({ endLine: index, endColumn: index }),
  complete: position,
  signatureHelp: position,
  hover: position,
  definition: position,
  references: position,
  prepareRename: position,
  rename: position.extend({ newName: text }),
  outline: ofFile,
  folds: ofFile,
  colours: ofFile.extend({ line: index, endLine: index }),
  format: ofFile,
  overview: nothing,
  forms: nothing,
  completeField: z.object({ path, text, cursor: index }),
  editSettings: z.object({ edits: z.array(settingEdit) }),
  declare: word.extend({ types: z.array(text) }),
  undeclare: word,
  buildChoices: z.object({ site: index }),
  objectStart: z.object({ site: index, name: text, type: text.optional() }),
  editStart: z.object({ site: index, edit: startEdit }),
  diffLevels: z.object({ level }),
  addCrowdMap: z.object({ site: z.int().min(0), taken: z.array(text) }),
  addLevel: z.object({ side: z.enum(['finer', 'coarser']), taken: z.array(text) }),
  bareSettings: source,
};

export const reachability: Schemas<ReachabilityArea> = { diagnose: source };

export const search: Schemas<SearchArea> = {
  find: z.object({
    query: z.object({ text, matchCase: flag, wholeWord: flag, isPattern: flag }),
    unsaved: z.array(z.tuple([text, text])),
  }),
};

export const bindings: Schemas<BindingsArea> = {
  text: z.object({ source, language: z.enum(['csharp', 'typescript']) }),
};
