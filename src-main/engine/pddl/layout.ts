import type { SyntaxTree } from './syntax';

export function formatTree(tree: SyntaxTree): string {
  return `${tree.text.replaceAll(' (:', '\n  (:')}\n`;
}
