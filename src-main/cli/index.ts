import { type CommandModule, runProgram } from './run-program';

runProgram(
  'Check, simulate and compare worlds at several levels of detail, and plan in PDDL.',
  Object.values(import.meta.glob<CommandModule>('./commands/*.ts', { eager: true })),
);
