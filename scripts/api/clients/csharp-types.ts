/** The classes and enums of the C# package, and the code that reads and writes them without reflection. */

import { block, commentOf, memberName, memberOf, readOf, sourceFile, spaced, typeOf } from './csharp-shapes';
import { allFields, type ClientModel, isSame, nonNull, type RecordType, type Shape } from './model';

type Enum = Shape & { kind: 'enum' };

export function csharpTypes(model: ClientModel): string {
  return sourceFile([...model.records.map(classOf), ...enumsOf(model).map(enumOf)]);
}

export function csharpWire(model: ClientModel): string {
  const methods = [
    ...model.records.flatMap((record) => [readerOf(record), writerOf(record)]),
    ...enumsOf(model).flatMap(enumMethods),
  ];
  return sourceFile([block('internal static class Wire', spaced(methods))]);
}

function enumsOf({ records, planning, map }: ClientModel): Enum[] {
  const calls = [...planning, ...map];
  const fields = [...records.flatMap(({ fields }) => fields), ...calls.flatMap(({ params }) => params)];
  const within = (shape: Shape | undefined): Enum[] => {
    if (shape?.kind === 'enum') return [shape];
    if (shape?.kind === 'task') return within(shape.result);
    return shape && 'of' in shape ? within(shape.of) : [];
  };
  const enums = [...fields.map(({ shape }) => shape), ...calls.map(({ result }) => result)].flatMap(within);
  return [...new Map(enums.map((each) => [each.name, each])).values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}

function enumOf({ name, values }: Enum): string[] {
  const known = values.map((value) => memberName(value)).filter((each) => each !== 'Unknown');
  return block(`public enum ${name}`, [
    ...commentOf('summary', 'A value that this version of the package does not know.'),
    ...['Unknown', ...known].map((each) => `${each},`),
  ]);
}

function enumMethods({ name, values }: Enum): string[][] {
  const member = (value: string): string => `${name}.${memberName(value)}`;
  const cases = (lines: string[]): string[] => [...block('', lines).slice(1, -1), '};'];
  return [
    [
      `internal static ${name} Read${name}(JsonReader r) => r.ReadString() switch`,
      ...cases([...values.map((value) => `"${value}" => ${member(value)},`), `_ => ${name}.Unknown,`]),
    ],
    [
      `internal static void Write(JsonWriter w, ${name} value) => w.Write(value switch`,
      ...cases([...values.map((value) => `${member(value)} => "${value}",`), '_ => "unknown",']).with(-1, '});'),
    ],
  ];
}

function classOf(record: RecordType): string[] {
  const { name, description, fields, base, union } = record;
  const members = fields.map((field) => [
    ...commentOf('summary', field.description),
    `public ${typeOf(field.shape)} ${memberName(field.name, name)};`,
  ]);
  const writing = base ? [] : ['internal override void WriteTo(JsonWriter w) => Wire.Write(w, this);'];
  const head = `public ${union ? '' : 'sealed '}class ${name} : ${base?.name ?? 'Data'}`;
  return [...commentOf('summary', description), ...block(head, spaced([...members, ...standIns(record), writing]))];
}

/** What may be passed in place of a record: a text, or a result that has its fields. */
function standIns({ name, fields, texts, accepts = [] }: RecordType): string[][] {
  if (!texts) return [];
  const fromText =
    texts === 'any'
      ? [
          `public static implicit operator ${name}(string text) => text == null ? null : new ${name} { StandIn = text };`,
        ]
      : texts.map((text) => `public static ${name} ${memberName(text)} => new ${name} { StandIn = "${text}" };`);
  const fromResults = accepts.map((result) => {
    const copied = fields
      .filter((field) =>
        allFields(result).some((each) => each.name === field.name && isSame(nonNull(each.shape), nonNull(field.shape))),
      )
      .map((field) => `${memberName(field.name, name)} = value.${memberName(field.name, result.name)}`);
    return [
      `public static implicit operator ${name}(${result.name} value) =>`,
      `    value == null ? null : new ${name} { ${copied.join(', ')} };`,
    ];
  });
  return [['internal string StandIn;'], fromText, ...fromResults];
}

function readerOf(record: RecordType): string[] {
  const { name, union } = record;
  const choices = (union?.variants ?? []).flatMap(({ values, record: variant }) =>
    values.map((value) => `case "${value}": return Read${variant.name}(r);`),
  );
  const members = allFields(record).map(
    (field, index) =>
      `${index > 0 ? 'else ' : ''}if (r.KeyIs("${field.name}")) ${accessOf(record, field.name)} = ${readOf(field.shape)};`,
  );
  return block(`internal static ${name} Read${name}(JsonReader r)`, [
    ...(union ? block(`switch (r.PeekString("${union.tag}"))`, choices) : []),
    ...(record.texts ? [`if (r.IsAtString) return new ${name} { StandIn = r.ReadString() };`] : []),
    `var value = new ${name}();`,
    ...block('for (r.BeginObject(); r.NextKey();)', [...members, `${members.length > 0 ? 'else ' : ''}r.Skip();`]),
    'return value;',
  ]);
}

function writerOf(record: RecordType): string[] {
  const variants = record.union?.variants ?? [];
  return block(`internal static void Write(JsonWriter w, ${record.name} value)`, [
    'if (value == null) { w.WriteNull(); return; }',
    ...(record.texts ? ['if (value.StandIn != null) { w.Write(value.StandIn); return; }'] : []),
    ...variants.map(({ record: { name } }) => `if (value is ${name}) { Write(w, (${name})value); return; }`),
    'w.BeginObject();',
    ...allFields(record).map(({ name, shape, optional }) => memberOf(name, shape, accessOf(record, name), optional)),
    'w.EndObject();',
  ]);
}

function accessOf(record: RecordType, field: string): string {
  const owner = record.fields.some(({ name }) => name === field) ? record : record.base;
  return `value.${memberName(field, owner?.name)}`;
}
