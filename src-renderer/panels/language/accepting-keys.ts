import type { Monaco } from '../../shell/monaco/monaco';

const ACCEPT = 'language.acceptOrGoOn';
const SUGGESTING = 'suggestWidgetVisible && suggestWidgetHasFocusedSuggestion && textInputFocus';

/**
 * Tab and Enter take the chosen suggestion. If that has been typed in full already, they do what they would do without
 * the list. So it makes no difference whether the typist pauses long enough for the list to appear.
 */
export function registerAcceptingKeys({ editor, KeyCode }: Monaco): void {
  editor.registerCommand(ACCEPT, (_, key: 'Tab' | 'Enter') => {
    const focused = editor.getEditors().find((each) => each.hasTextFocus());
    const textNow = (): string | undefined => focused?.getModel()?.getValue();
    const before = textNow();
    focused?.trigger('keyboard', 'acceptSelectedSuggestion', undefined);
    if (!focused || textNow() !== before) return;
    if (key === 'Enter') focused.trigger('keyboard', 'type', { text: '\n' });
    else focused.trigger('keyboard', 'jumpToNextSnippetPlaceholder', undefined);
  });
  editor.addKeybindingRules(
    (['Tab', 'Enter'] as const).map((key) => ({
      keybinding: KeyCode[key],
      command: ACCEPT,
      commandArgs: key,
      when: SUGGESTING,
    })),
  );
}
