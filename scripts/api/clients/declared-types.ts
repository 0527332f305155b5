/** Reads the library's declarations with TypeScript's own checker, so that aliases and intersections are resolved. */

import { resolve } from 'node:path';
import {
  API,
  type Checker,
  type Symbol as Member,
  SignatureKind,
  SymbolFlags,
  type Type,
  TypeFlags,
} from 'typescript/sync';
import {
  type Field,
  isSame,
  nullable,
  pascalCase,
  type RecordType,
  type Shape,
  singular,
  type TypeNames,
  tupleOf,
} from './model';

/** TypeScript has one type of number. These fields hold whole ones; any other is read as a fraction, which is safe. */
const WHOLE_FIELDS = new Set(
  `body ceiling column columns covers dropped focusLimit inFocus index level line others previous reportAlibis
  reportFromLevel review revision seed times wanted`.split(/\s+/),
);

const MODULES = ['src-main/library/methods.ts', 'src-main/api/types.ts', 'src-main/api/error.ts'];

export class DeclaredTypes {
  private readonly api = new API({ cwd: process.cwd() });
  private readonly checker: Checker;
  private readonly exports = new Map<string, Member>();
  private readonly known = new Map<string, RecordType>();

  constructor(private readonly names: TypeNames) {
    const files = MODULES.map((path) => resolve(path));
    const program = this.api.createProgram(files, { strict: true, lib: ['lib.es2023.d.ts'], types: [] });
    this.checker = program.getProject().checker;
    for (const module of this.checker.getSymbolOfSourceFile(files))
      for (const each of module ? this.checker.getExportsOfModule(module) : []) this.exports.set(each.name, each);
  }

  close(): void {
    this.api.close();
  }

  /** A type that one of the modules exports. */
  exported(name: string): Shape {
    return this.shapeOf(this.typeNamed(name), name);
  }

  /** What a method or a property of an interface gives. */
  resultOf(owner: string, method: string): Shape {
    const type = this.memberType(owner, method);
    const [signature] = this.checker.getSignaturesOfType(type, SignatureKind.Call);
    return this.shapeOf(signature?.getReturnType() ?? type, `${pascalCase(method)}Result`);
  }

  /** The alternatives of a method's argument. There are none if the method has no argument of that name. */
  argumentOf(owner: string, method: string, name: string): Type[] {
    const [signature] = this.checker.getSignaturesOfType(this.memberType(owner, method), SignatureKind.Call);
    const argument = signature?.getParameters().find((each) => each.name === name);
    return argument ? alternativesOf(this.checker.getTypeOfSymbol(argument)) : [];
  }

  isList(type: Type): boolean {
    return this.checker.isArrayType(type);
  }

  /** The shape of a value that may be any of these types. `hint` names it if its declaration does not. */
  eitherOf(types: Type[], hint: string, whole?: Type): Shape {
    const present = types.filter(({ flags }) => !(flags & (TypeFlags.Null | TypeFlags.Undefined)));
    const alias = whole?.getAliasSymbol();
    const shape =
      present.length === 1 && !present[0].isStringLiteralType()
        ? this.singleOf(present[0], hint)
        : this.unionOf(present, alias?.name ?? hint, alias ? this.commentOf(alias) : '');
    return present.length < types.length ? nullable(shape) : shape;
  }

  private shapeOf(type: Type, hint: string): Shape {
    return this.eitherOf(alternativesOf(type), hint, type);
  }

  private singleOf(type: Type, hint: string): Shape {
    const { checker } = this;
    if (type.flags & TypeFlags.Void) return { kind: 'void' };
    if (type.flags & TypeFlags.StringLike) return { kind: 'string' };
    if (type.flags & TypeFlags.NumberLike) return { kind: 'number' };
    if (type.flags & TypeFlags.BooleanLike) return { kind: 'boolean' };
    if (type.isTypeParameter()) return { kind: 'taskResult' };
    if (type.getAliasSymbol()?.name === 'Task')
      return { kind: 'task', result: this.shapeOf(type.getAliasTypeArguments()[0], hint) };
    if (!isObject(type)) return { kind: 'any' };
    const symbol = type.getSymbol();
    if (symbol && /^(Float|Int|Uint)(8|16|32|64)Array$/.test(symbol.name))
      return { kind: 'column', array: symbol.name };
    if (type.isTypeReference() && (checker.isArrayType(type) || checker.isTupleType(type))) {
      const items = checker.getTypeArguments(type).map((item) => this.shapeOf(item, singular(hint)));
      return checker.isArrayType(type) ? { kind: 'list', of: items[0] } : tupleOf(items);
    }
    const entry = type.getStringIndexType();
    if (entry) return { kind: 'dictionary', of: this.shapeOf(entry, singular(hint)) };
    const declared = declaredSymbol(type);
    return this.recordOf([type], declared?.name ?? hint, declared ? this.commentOf(declared) : '');
  }

  private unionOf(types: Type[], name: string, description: string): Shape {
    const words = wordsOf(types);
    if (words.length === types.length && words.length > 0) return this.names.addEnum(name, words);
    if (types.every(({ flags }) => flags & TypeFlags.BooleanLike)) return { kind: 'boolean' };
    if (types.every(({ flags }) => flags & TypeFlags.NumberLike)) return { kind: 'number' };
    // JSON carries a file that may be text or bytes only as text.
    if (types.every((each) => each.flags & TypeFlags.StringLike || each.getSymbol()?.name === 'Uint8Array'))
      return { kind: 'string' };
    const objects = types.filter((each) => isObject(each) && !this.isList(each) && !this.checker.isTupleType(each));
    if (objects.length === 0 || objects.length + words.length < types.length) return { kind: 'any' };
    const shape = this.recordOf(objects, name, description);
    if (words.length > 0) shape.record.texts = words;
    return shape;
  }

  /** Several types become variants if a field tells them apart, and otherwise one record with the fields of all. */
  private recordOf(types: Type[], name: string, description: string): Shape & { kind: 'record' } {
    const key = types.map(({ id }) => id).join();
    const known = this.known.get(key);
    if (known) return { kind: 'record', record: known };
    const record = this.names.addRecord(name, description);
    this.known.set(key, record);
    const tag = types.length > 1 ? this.tagOf(types) : undefined;
    if (tag) this.divide(record, types, tag);
    else record.fields = this.mergedFields(types, record.name);
    return { kind: 'record', record };
  }

  private mergedFields(types: Type[], owner: string): Field[] {
    const all = types.flatMap((type) => this.fieldsOf(type, owner));
    return [...new Set(all.map(({ name }) => name))].map((name) => {
      const alike = all.filter((field) => field.name === name);
      const agree = alike.every(({ shape }) => isSame(nullable(shape), nullable(alike[0].shape)));
      const shape: Shape = agree ? alike[0].shape : { kind: 'any' };
      const optional = alike.length < types.length || alike.some((field) => field.optional);
      return { ...alike[0], optional, shape: optional ? nullable(shape) : shape };
    });
  }

  private divide(base: RecordType, types: Type[], tag: string): void {
    const noun = base.name.replace(/.*(?=[A-Z])/, '');
    const variants = types
      .map((type) => ({ type, values: this.valuesOf(type, tag).sort() }))
      .sort((one, other) => (one.values[0] < other.values[0] ? -1 : 1))
      .map(({ type, values }) => {
        const declared = declaredSymbol(type);
        const name = declared?.name ?? `${values.map(pascalCase).join('Or')}${noun}`;
        const record = this.names.addRecord(name, declared ? this.commentOf(declared) : variantComment(type, tag));
        record.base = base;
        record.fields = this.fieldsOf(type, record.name, tag);
        return { values, record };
      });
    const isShared = ({ name, shape }: Field): boolean =>
      variants.every(({ record }) => record.fields.some((each) => each.name === name && isSame(each.shape, shape)));
    const shared = variants[0].record.fields.filter(isShared);
    for (const { record } of variants)
      record.fields = record.fields.filter(({ name }) => !shared.some((each) => each.name === name));
    const kinds = this.names.addEnum(
      `${base.name}${pascalCase(tag)}`,
      variants.flatMap(({ values }) => values),
    );
    base.fields = [{ name: tag, shape: kinds, optional: false, description: '' }, ...shared];
    base.union = { tag, variants };
  }

  private tagOf(types: Type[]): string | undefined {
    return this.checker
      .getPropertiesOfType(types[0])
      .map(({ name }) => name)
      .find((name) => {
        const values = types.map((type) => this.valuesOf(type, name));
        return values.every((each) => each.length > 0) && new Set(values.flat()).size === values.flat().length;
      });
  }

  private valuesOf(type: Type, field: string): string[] {
    const declared = this.checker.getTypeOfPropertyOfType(type, field);
    return declared ? wordsOf(alternativesOf(declared)) : [];
  }

  private fieldsOf(type: Type, owner: string, except?: string): Field[] {
    return this.checker
      .getPropertiesOfType(type)
      .filter(({ name }) => name !== except)
      .map((member) => {
        const shape = this.shapeOf(this.checker.getTypeOfSymbol(member), `${owner}${pascalCase(member.name)}`);
        return {
          name: member.name,
          shape: WHOLE_FIELDS.has(member.name) ? asWhole(shape) : shape,
          optional: (member.flags & SymbolFlags.Optional) !== 0,
          description: this.commentOf(member),
        };
      });
  }

  private commentOf(symbol: Member): string {
    return this.checker.getDocumentationCommentOfSymbol(symbol);
  }

  private typeNamed(name: string): Type {
    const symbol = this.exports.get(name);
    if (!symbol) throw new Error(`None of ${MODULES.join(', ')} exports ${name}.`);
    return this.checker.getDeclaredTypeOfSymbol(symbol);
  }

  private memberType(owner: string, name: string): Type {
    const type = this.checker.getTypeOfPropertyOfType(this.typeNamed(owner), name);
    if (!type) throw new Error(`${owner} has no method "${name}" yet. Run \`npm run generate\`.`);
    return type;
  }
}

function alternativesOf(type: Type): Type[] {
  return type.isUnionType() ? [...type.getTypes()] : [type];
}

function wordsOf(types: Type[]): string[] {
  return types.flatMap((each) => (each.isStringLiteralType() ? [each.value] : []));
}

function isObject(type: Type): boolean {
  return type.isObjectType() || (type.isIntersectionType() && type.getTypes().every(isObject));
}

/** The alias or the interface that gives a type its name. */
function declaredSymbol(type: Type): Member | undefined {
  return type.getAliasSymbol() ?? (type.isClassOrInterface() ? type.getSymbol() : undefined);
}

/** The comment before a variant that is written in its union, for which the checker has no symbol. */
function variantComment(type: Type, tag: string): string {
  const literal = type.getProperty(tag)?.declarations[0]?.resolve()?.parent;
  const text = literal?.getSourceFile().text.slice(literal.pos, literal.end) ?? '';
  return (
    /^\s*\/\*\*(.*?)\*\//s
      .exec(text)?.[1]
      .replace(/\n\s*\*/g, '')
      .trim() ?? ''
  );
}

function asWhole(shape: Shape): Shape {
  if ('of' in shape) return { ...shape, of: asWhole(shape.of) };
  return shape.kind === 'number' ? { kind: 'integer' } : shape;
}
