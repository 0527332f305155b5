import { findNodeAtLocation, findNodeAtOffset, getNodePath, type Node, parseTree } from 'jsonc-parser';
import type { Span } from '../../../pddl/syntax/line-index';
import { LineIndex } from '../../../pddl/syntax/line-index';
import { normalName } from '../../../pddl/syntax/scanner';
import { ACTOR, SELF, WITNESS } from '../../../project/project';
import type { PddlMeta } from '../../../project/settings/schema-parts';
import type { SettingPath } from '../../../project/settings/settings-file';
import { offsetPastDepth } from '../../../project/settings/settings-file';
import { PROJECT_FILE } from '../../../project/source/source';
import { childSchemas, keyMeta, type SettingSchema, schemasAt, valueMeta } from './schema-tree';

/** A key or a string of alibi.json that holds PDDL or a path. Its span is what lies between the quotes. */
export interface MarkedString extends Span {
  meta: PddlMeta;
  value: string;
  /** The action whose name is a key on its path. */
  action?: string;
  /** The variables that the engine binds in it, such as `?self`. */
  variables: string[];
  /** The offset in the file of each unit of `value`, and of its end. Escapes make them uneven. */
  offsets: number[];
}

const UNIT = /\\u[\da-f]{4}|\\?./gis;

/** alibi.json as far as it can be made out, also while it is half typed. */
export class SettingsDocument {
  readonly text: string;
  readonly lines: LineIndex;
  readonly root: Node | undefined;
  readonly strings: MarkedString[] = [];

  constructor(text: string) {
    // Unusual spaces become plain ones, which moves no offset.
    this.text = text.slice(0, offsetPastDepth(text)).replace(/[^\S \t\r\n]/g, ' ');
    this.lines = new LineIndex(text, PROJECT_FILE);
    this.root = parseTree(this.text, [], { allowTrailingComma: true });
    if (this.root) this.collect(this.root, this.schemasAt([]), undefined);
  }

  nodeAt(path: SettingPath): Node | undefined {
    return this.root && findNodeAtLocation(this.root, path);
  }

  schemasAt(path: SettingPath): SettingSchema[] {
    return schemasAt(path, this.nodeAt(['kind'])?.value);
  }

  /** The file that the setting names, spelt as the source spells it. */
  fileAt(path: SettingPath): string | undefined {
    const value: unknown = this.nodeAt(path)?.value;
    return typeof value === 'string' ? normalPath(value) : undefined;
  }

  /** Names the agents, or their types, that the setting at an offset is about: a goal's, a pool's, or else all. */
  agentsAt(offset: number): string[] {
    const node = this.root && findNodeAtOffset(this.root, offset, true);
    const [key, entry] = node ? getNodePath(node) : [];
    const listed = key === 'goals' ? [this.nodeAt([key, entry, 'agents'])] : (this.nodeAt(['agents'])?.children ?? []);
    const names: unknown[] = key === 'pools' ? [entry] : listed.map((each) => each?.value);
    return names.flatMap((name) => (typeof name === 'string' ? [normalName(name.trim())] : []));
  }

  stringAt(offset: number): MarkedString | undefined {
    return this.strings.find(({ start, end }) => start <= offset && offset <= end);
  }

  private collect(node: Node, schemas: SettingSchema[], action: string | undefined, variables: string[] = []): void {
    if (schemas.length === 0) return;
    if (node.type === 'string') this.mark(node, valueMeta(schemas), action, variables);
    const keys = node.type === 'object' ? keyMeta(schemas) : undefined;
    node.children?.forEach((child, index) => {
      if (node.type === 'array') this.collect(child, childSchemas(schemas, index), action);
      const [key, value] = child.type === 'property' ? (child.children ?? []) : [];
      if (!key) return;
      this.mark(key, keys, action);
      const owner = keys === 'action' ? normalName(key.value.trim()) : action;
      if (value) this.collect(value, childSchemas(schemas, key.value), owner, describedVariables(schemas));
    });
  }

  private mark(node: Node, meta: PddlMeta | undefined, action: string | undefined, variables: string[] = []): void {
    if (!meta) return;
    const start = node.offset + 1;
    const written = /^(?:\\.|[^"\\])*/.exec(this.text.slice(start, node.offset + node.length))?.[0] ?? '';
    const end = start + written.length;
    const offsets = [...Array.from(written.matchAll(UNIT), ({ index }) => start + index), end];
    this.strings.push({ meta, value: node.value, start, end, offsets, action, variables });
  }
}

function describedVariables(schemas: SettingSchema[]): string[] {
  const members = schemas.flatMap(({ properties }) => Object.values(properties ?? {}));
  return [SELF, WITNESS, ACTOR].filter((name) =>
    members.some((member) => typeof member === 'object' && member.description?.includes(name)),
  );
}

export function holdsPddl(meta: PddlMeta | undefined): meta is 'text' | 'call' {
  return meta === 'text' || meta === 'call';
}

export function normalPath(written: string): string {
  const parts = written.normalize().split(/[\\/]/);
  return parts.filter((part) => part !== '' && part !== '.').join('/');
}

export function spanInFile({ offsets, end }: MarkedString, span: Span): Span {
  return { start: offsets[span.start] ?? end, end: offsets[span.end] ?? end };
}
