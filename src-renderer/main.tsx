import './shell/theme/tokens.css';
// The fonts are imported here and not from a style sheet, so that the build lists them in its notices.
import '@fontsource-variable/inter/index.css';
import '@fontsource-variable/jetbrains-mono/index.css';
import './shell/theme/base.css';
import './shell/ui/styles/ui.css';
import { lazy } from 'react';
import { createRoot } from 'react-dom/client';
import { FirstSteps } from './panels/welcome/first-steps';
import { WelcomePage } from './panels/welcome/welcome-page';
import { addCommands, type Command } from './shell/commands/registry';
import { App } from './shell/frame/app';
import { addPanels, type Panel } from './shell/frame/panels';
import type { StatusItem } from './shell/frame/status-bar';
import { showError } from './shell/ui/toast';

const Manual = lazy(() => import('./panels/manual/manual'));

const panels = import.meta.glob<Panel | Panel[]>('./**/panel.{ts,tsx}', {
  eager: true,
  import: 'default',
});
const commands = import.meta.glob<Command[]>('./**/commands.{ts,tsx}', {
  eager: true,
  import: 'default',
});
const statusItems = import.meta.glob<StatusItem[]>('./**/status.tsx', {
  eager: true,
  import: 'default',
});
const starts = import.meta.glob<() => unknown>('./**/start.ts', {
  eager: true,
  import: 'default',
});

addPanels(Object.values(panels).flat());
addCommands(Object.values(commands).flat());
for (const start of Object.values(starts)) Promise.resolve().then(start).catch(showError);

createRoot(document.getElementById('root') as HTMLElement).render(
  <App
    statusItems={Object.values(statusItems).flat()}
    welcomePage={<WelcomePage />}
    guide={<FirstSteps />}
    manual={<Manual />}
  />,
);
