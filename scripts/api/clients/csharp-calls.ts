import { CSHARP_KEYWORDS } from '../../../src-main/engine/tools/bindings/keywords';
import { block, commentOf, memberName, memberOf, readOf, sourceFile, spaced, typeOf } from './csharp-shapes';
import type { ClientCall, ClientModel } from './model';

/** The methods of the two worlds. */
export function csharpCalls({ planning, map }: ClientModel): string {
  return sourceFile([
    block('public sealed partial class AlibiWorld', spaced(planning.map(methodOf))),
    block('public sealed partial class AlibiSpatialWorld', spaced(map.map(methodOf))),
  ]);
}

function methodOf({ method, summary, isProperty, params, result }: ClientCall): string[] {
  const body = block('lock (Gate)', [
    `${params.length > 0 ? 'var w = ' : ''}BeginCall("${method}");`,
    ...params.map(({ name, shape, optional, takesNull }) =>
      memberOf(name, shape, variable(name), optional && !takesNull),
    ),
    ...(result.kind === 'void' ? ['EndCall();'] : ['var r = EndCall();', `return ${readOf(result)};`]),
  ]);
  const list = params.map(({ name, shape, optional }) => {
    return `${typeOf(shape)} ${variable(name)}${optional ? ` = ${shape.kind === 'any' ? 'default' : 'null'}` : ''}`;
  });
  const generic = params.some(({ shape }) => shape.kind === 'task') ? '<T>' : '';
  const head = `public ${typeOf(result)} ${memberName(method)}`;
  return [
    ...commentOf('summary', summary),
    ...params.flatMap(({ name, description }) => commentOf('param', description, ` name="${name}"`)),
    ...(isProperty ? block(head, block('get', body)) : block(`${head}${generic}(${list.join(', ')})`, body)),
  ];
}

function variable(name: string): string {
  return CSHARP_KEYWORDS.has(name) ? `@${name}` : name;
}
