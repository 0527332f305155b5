/** This folder writes a project's actions, facts, types and objects as source code, so that a game builds no PDDL text. */

import type { Project } from '../../project/project';
import { csharpBindings } from './csharp';
import { namesOf } from './names';
import { typescriptBindings } from './typescript';

export type BindingsLanguage = 'csharp' | 'typescript';

/** `namespace` is only for C#. */
export function bindingsOf(project: Project, language: BindingsLanguage, namespace?: string): string {
  const names = namesOf(project);
  return language === 'csharp' ? csharpBindings(names, namespace) : typescriptBindings(names);
}
