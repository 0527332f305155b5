import type { languages } from 'monaco-editor/editor';
import { CLOSES_LIST, OPENS_LIST } from './indentation';

const KEYWORDS = `define domain problem projection and or not imply exists forall when either assign increase decrease
  scale-up scale-down minimize maximize`.split(/\s+/);

const CONFIGURATION: languages.LanguageConfiguration = {
  comments: { lineComment: ';' },
  brackets: [['(', ')']],
  colorizedBracketPairs: [],
  autoClosingPairs: [{ open: '(', close: ')', notIn: ['comment'] }],
  surroundingPairs: [{ open: '(', close: ')' }],
  wordPattern: /[?:]?[^\s();?:]+|[?:]/g,
};

/** `head` is the token for a list's first name, which is a predicate in PDDL and an action in a plan. */
function colouring(head: string): languages.IMonarchLanguage {
  return {
    ignoreCase: true,
    keywords: KEYWORDS,
    name: /[^\s();?:]+/,
    tokenizer: {
      root: [
        [/;.*/, 'comment'],
        [/(:action)(\s+)(@name)/, ['keyword.section', '', 'action']],
        [/:@name/, 'keyword.section'],
        [/\?@name/, 'variable'],
        [/(\()(\s*)([-+*/=]|[<>]=?)(?=[\s(])/, ['delimiter', '', 'operator']],
        [/(\()(\s*)(@name)/, ['delimiter', '', { cases: { '@keywords': 'keyword', '@default': head } }]],
        [/[()]/, 'delimiter'],
        [/-?\d+(?:\.\d+)?(?![^\s();:])/, 'number'],
        [/(-)(\s*)(@name)/, ['delimiter', '', 'type']],
        [/@name/, 'identifier'],
      ],
    },
  };
}

export function registerPddl(languages: typeof import('monaco-editor/editor').languages): void {
  const dialects = [
    { id: 'pddl', extensions: ['.pddl'], head: 'predicate' },
    { id: 'pddl-plan', extensions: ['.plan', '.script', '.soln'], head: 'action' },
  ];
  const onEnterRules = [
    { beforeText: OPENS_LIST, action: { indentAction: languages.IndentAction.Indent } },
    { beforeText: CLOSES_LIST, action: { indentAction: languages.IndentAction.Outdent } },
  ];
  for (const { id, extensions, head } of dialects) {
    languages.register({ id, extensions });
    languages.setLanguageConfiguration(id, { ...CONFIGURATION, onEnterRules });
    languages.setMonarchTokensProvider(id, colouring(head));
  }
}
