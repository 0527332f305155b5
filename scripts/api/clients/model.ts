/** The calls and their data, described without regard to the language of a client. */

export type Shape =
  | { kind: 'void' | 'string' | 'number' | 'integer' | 'boolean' | 'point' }
  /** Any JSON. It stands in wherever nothing narrower fits, so that no declaration can stop the generator. */
  | { kind: 'any' }
  /** The result of the task that the call was given. */
  | { kind: 'taskResult' }
  | { kind: 'task'; result?: Shape }
  | { kind: 'list' | 'dictionary' | 'nullable'; of: Shape }
  /** A typed array, with the name that JavaScript has for it. */
  | { kind: 'column'; array: string }
  | { kind: 'enum'; name: string; values: string[] }
  | { kind: 'record'; record: RecordType };

export interface Field {
  name: string;
  shape: Shape;
  /** It may be left out. Its shape is then nullable. */
  optional: boolean;
  description: string;
}

export interface RecordType {
  name: string;
  description: string;
  /** For a variant, these are only the fields that its base lacks. */
  fields: Field[];
  /** The field that tells the variants apart, and the values that it has in each. */
  union?: { tag: string; variants: { values: string[]; record: RecordType }[] };
  base?: RecordType;
  /** A text may stand in for the record: any text, or one of those listed. */
  texts?: 'any' | string[];
  /** The results that may be passed where this record is asked for. */
  accepts?: RecordType[];
}

export interface ClientCall {
  /** Its key in the table, which no other call has. */
  key: string;
  /** Its name on the wire, which a call of the other kind of world may share. */
  method: string;
  summary: string;
  isProperty: boolean;
  /** Those that are required come first. A null is sent only where `takesNull` is set. */
  params: (Field & { takesNull: boolean })[];
  result: Shape;
}

export interface ClientModel {
  planning: ClientCall[];
  map: ClientCall[];
  records: RecordType[];
  /** The union of all events. */
  events: RecordType;
}

export function nullable(shape: Shape): Shape {
  return shape.kind === 'nullable' || shape.kind === 'any' ? shape : { kind: 'nullable', of: shape };
}

export function nonNull(shape: Shape): Shape {
  return shape.kind === 'nullable' ? shape.of : shape;
}

/** The shape of a tuple of these items. */
export function tupleOf(items: Shape[]): Shape {
  if (items.length === 2 && items.every(({ kind }) => kind === 'number')) return { kind: 'point' };
  return {
    kind: 'list',
    of: items.length > 0 && items.every((item) => isSame(item, items[0])) ? items[0] : { kind: 'any' },
  };
}

export function isSame(one: Shape, other: Shape): boolean {
  if (one.kind !== other.kind) return false;
  if ('of' in one && 'of' in other) return isSame(one.of, other.of);
  if ('record' in one && 'record' in other) return one.record === other.record;
  return JSON.stringify(one) === JSON.stringify(other);
}

/** The fields of a record, with those of its base. */
export function allFields({ base, fields }: RecordType): Field[] {
  return [...(base?.fields ?? []), ...fields];
}

export function pascalCase(name: string): string {
  return name.replace(/(?:^|[^A-Za-z0-9]+)(.?)/g, (_, letter: string) => letter.toUpperCase());
}

/** .NET, Unity or Godot has these names, and a game uses their namespaces next to ours. So they get a prefix. */
const TAKEN = new Set(
  `Animation Area Array Attribute Buffer Camera Color Control Curve Directory Environment Error Event File Grid Group Image
  Index Input Key Label Light Material Mesh Node Object Plane Pose Queue Random Range Ray Rect Resource Scene Shape
  Signal Space Stack Stream Task Text Time Timer Transform Tree Type Version Viewport Window`.split(/\s+/),
);
const RENAMED: Record<string, string> = { Action: 'AgentAction', Bounds: 'MapBounds', Path: 'AgentPath' };

function unambiguous(name: string): string {
  return RENAMED[name] ?? (TAKEN.has(name) ? `Alibi${name}` : name);
}

/** Keeps the records and enums, and sees that no two have one name. */
export class TypeNames {
  readonly records: RecordType[] = [];
  private readonly enums = new Map<string, string>();

  addRecord(wanted: string, description: string): RecordType {
    const record = { name: this.free(unambiguous(wanted)), description, fields: [] };
    this.records.push(record);
    return record;
  }

  addEnum(hint: string, given: string[]): Shape {
    const wanted = unambiguous(hint);
    const values = [...new Set(given)].sort();
    const name = this.enums.get(wanted) === values.join() ? wanted : this.free(wanted);
    this.enums.set(name, values.join());
    return { kind: 'enum', name, values };
  }

  private free(wanted: string): string {
    const isTaken = (name: string): boolean => this.enums.has(name) || this.records.some((each) => each.name === name);
    let name = wanted;
    for (let number = 2; isTaken(name); number++) name = `${wanted}${number}`;
    return name;
  }
}

/** What to call one item of a list whose own name is a plural. */
export function singular(name: string): string {
  return name.replace(/(?<=ch|ss)es$|(?<!s)s$/, '');
}
