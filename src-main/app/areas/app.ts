import { app, nativeTheme } from 'electron';
import { z } from 'zod';
import { defineArea } from '../area';
import { setMenus } from '../menus';
import { updateProfile } from '../profile';
import { finishClosing, mainWindow } from '../window';

const entries = z.array(
  z.object({
    id: z.string(),
    title: z.string(),
    group: z.string(),
    enabled: z.boolean(),
    checked: z.boolean().optional(),
    shortcut: z.string().optional(),
  }),
);

function zoomBy(step: number): void {
  const { webContents } = mainWindow();
  webContents.setZoomLevel(Math.max(-3, Math.min(5, webContents.getZoomLevel() + step)));
}

const actions = {
  cut: (): void => mainWindow().webContents.cut(),
  copy: (): void => mainWindow().webContents.copy(),
  paste: (): void => mainWindow().webContents.paste(),
  quit: (): void => app.quit(),
  'zoom-in': (): void => zoomBy(0.5),
  'zoom-out': (): void => zoomBy(-0.5),
  'zoom-reset': (): void => mainWindow().webContents.setZoomLevel(0),
  'full-screen': (): void => mainWindow().setFullScreen(!mainWindow().isFullScreen()),
  about(): void {
    app.setAboutPanelOptions({ applicationName: app.name, applicationVersion: app.getVersion() });
    app.showAboutPanel();
  },
};

export default defineArea('app', {
  setMenus: {
    args: z.array(z.object({ name: z.enum(['File', 'Edit', 'View', 'Go', 'World', 'Analyse', 'Help']), entries })),
    run: setMenus,
  },
  setTheme: {
    args: z.enum(['dark', 'light', 'system']),
    run(theme) {
      nativeTheme.themeSource = theme;
      return updateProfile({ theme });
    },
  },
  finishClosing: { args: z.object({ unkept: z.string().optional() }), run: ({ unkept }) => finishClosing(unkept) },
  perform: { args: z.enum(Object.keys(actions) as (keyof typeof actions)[]), run: (action) => actions[action]() },
});
