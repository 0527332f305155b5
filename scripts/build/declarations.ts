/** Makes one file of declarations that holds an entry's exports, the types that they lead to, and nothing else. */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { type ESTree, parseSync, Visitor } from 'vite';

/** A name as one file of declarations knows it. */
interface Name {
  file: string;
  name: string;
}

interface Module {
  source: string;
  /** By name, each declaration with the comment before it. An overloaded function has several. */
  declared: Map<string, { node: ESTree.Declaration; comment: string }[]>;
  imported: Map<string, Name>;
  exported: string[];
}

/** By entry of `src-main/library`, such as `index`, the text of its declarations. */
export function libraryDeclarations(entries: string[]): string[] {
  const folder = mkdtempSync(join(tmpdir(), 'alibi-types-'));
  try {
    const compiler = ['node_modules/typescript/bin/tsc', '-p', 'src-main/library/tsconfig.types.json'];
    execFileSync(process.execPath, [...compiler, '--outDir', folder], { stdio: 'inherit' });
    return entries.map((entry) => new DeclarationBundle().textOf(join(folder, 'library', `${entry}.d.ts`)));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

class DeclarationBundle {
  private readonly modules = new Map<string, Module>();
  /** By its name in the bundle, each declaration that is needed. It grows while they are written. */
  private readonly needed = new Map<string, Name>();

  textOf(entry: string): string {
    const exported = this.module(entry).exported.map((name) => this.nameInBundle({ file: entry, name }));
    const parts: string[] = [];
    for (const [name, origin] of this.needed) {
      for (const { node, comment } of this.module(origin.file).declared.get(origin.name) ?? [])
        parts.push(`${comment}${exported.includes(name) ? 'export ' : ''}${this.written(origin.file, node)}`);
    }
    return `${parts.join('\n')}\nexport {};\n`;
  }

  /** A name that no file declares is the language's own or a type parameter, and stays as it is. */
  private nameInBundle({ file, name }: Name): string {
    const { declared, imported } = this.module(file);
    const origin = imported.get(name);
    if (origin) return this.nameInBundle(origin);
    if (!declared.has(name)) return name;
    for (let count = 1; ; count++) {
      const candidate = count === 1 ? name : `${name}${count}`;
      if (!this.needed.has(candidate)) this.needed.set(candidate, { file, name });
      if (this.needed.get(candidate)?.file === file) return candidate;
    }
  }

  private written(file: string, node: ESTree.Declaration): string {
    const uses: ESTree.Node[] = identifiersOf(node);
    new Visitor({
      TSTypeReference: ({ typeName }) => uses.push(typeName),
      TSTypeQuery: ({ exprName }) => uses.push(exprName),
      TSInterfaceHeritage: ({ expression }) => uses.push(expression),
      ClassDeclaration: ({ superClass }) => superClass && uses.push(superClass),
      TSImportType: () => {
        throw new Error(`${file}: the library declares an inferred type; write that type out`);
      },
    }).visit({ body: [node] } as ESTree.Program);
    const { source } = this.module(file);
    let [text, end] = ['', node.start];
    for (const use of uses.sort((first, second) => first.start - second.start)) {
      const [name] = source.slice(use.start, use.end).split(/[.:]/);
      text += source.slice(end, use.start) + this.nameInBundle({ file, name });
      end = use.start + name.length;
    }
    return text + source.slice(end, node.end);
  }

  private module(file: string): Module {
    if (!file.endsWith('.d.ts')) throw new Error(`the library's declarations must not need the package ${file}`);
    const module = this.modules.get(file) ?? readModule(file);
    this.modules.set(file, module);
    return module;
  }
}

function readModule(file: string): Module {
  const source = readFileSync(file, 'utf8');
  const { program, comments } = parseSync(file, source);
  const module: Module = { source, declared: new Map(), imported: new Map(), exported: [] };
  const fileOf = ({ value }: { value: string }): string =>
    value.startsWith('.') ? join(dirname(file), `${value}.d.ts`) : value;
  const nameOf = ({ start, end }: ESTree.Span): string => source.slice(start, end);
  for (const statement of program.body) {
    if (statement.type === 'ImportDeclaration') {
      for (const each of statement.specifiers) {
        const name = nameOf('imported' in each ? each.imported : each.local);
        module.imported.set(each.local.name, { file: fileOf(statement.source), name });
      }
      continue;
    }
    const isExport = statement.type === 'ExportNamedDeclaration';
    for (const { local, exported } of isExport ? statement.specifiers : []) {
      module.exported.push(nameOf(exported));
      if (isExport && statement.source)
        module.imported.set(nameOf(exported), { file: fileOf(statement.source), name: nameOf(local) });
    }
    const node = (isExport ? statement.declaration : statement) as ESTree.Declaration | null;
    if (!node) continue;
    const before = comments.find(({ end }) => end === statement.start - 1);
    const comment = before ? `${nameOf(before)}\n` : '';
    for (const { name } of identifiersOf(node)) {
      module.declared.set(name, [...(module.declared.get(name) ?? []), { node, comment }]);
      if (isExport) module.exported.push(name);
    }
  }
  return module;
}

function identifiersOf(node: ESTree.Declaration): ESTree.BindingIdentifier[] {
  const ids = 'declarations' in node ? node.declarations.map(({ id }) => id) : [node.id];
  return ids.filter((id): id is ESTree.BindingIdentifier => id?.type === 'Identifier');
}
