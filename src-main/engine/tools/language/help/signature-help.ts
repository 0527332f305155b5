import type { Signature } from '../../../pddl/model';
import { typesText } from '../../../pddl/printing/print';
import { PROJECT_FAMILY, type ProjectAnalysis } from '../analysis/analysis';
import { calleeOf, cursorAt, isInComment } from '../analysis/cursor';
import { documentationOf } from '../analysis/doc-comment';
import type { SignatureHelp, TextPosition } from '../analysis/results';

function labelled({ name, parameters }: Signature): SignatureHelp['signatures'][number] {
  let label = `(${name}`;
  const ranges = parameters.map((parameter): [number, number] => {
    const start = label.length + 1;
    label += ` ${parameter.name} - ${typesText(parameter.types)}`;
    return [start, label.length];
  });
  return { label: `${label})`, parameters: ranges };
}

export function signatureHelp(analysis: ProjectAnalysis, position: TextPosition): SignatureHelp | undefined {
  const cursor = cursorAt(analysis, position);
  const frame = cursor?.frames.at(-1);
  if (!cursor || !frame || frame.index === 0 || isInComment(cursor)) return undefined;
  const { lexicon, document } = cursor.fragment;
  const callee = calleeOf(lexicon, frame.list, frame.role);
  if (!callee) return undefined;
  const family = document?.family ?? PROJECT_FAMILY;
  const documentation = documentationOf(analysis, family, callee.kind, callee.overloads[0].name);
  const distinct = new Map(callee.overloads.map(labelled).map((it) => [it.label, { ...it, documentation }]));
  const signatures = [...distinct.values()].sort((a, b) => a.parameters.length - b.parameters.length);
  const needed = Math.max(frame.index, frame.list.items.length - 1);
  const fitting = signatures.findIndex(({ parameters }) => parameters.length >= needed);
  return {
    signatures,
    activeSignature: fitting < 0 ? signatures.length - 1 : fitting,
    activeParameter: frame.index - 1,
  };
}
