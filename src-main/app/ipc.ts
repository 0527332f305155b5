/** The only module of the main process that touches raw IPC. */
import { BrowserWindow, type IpcMainInvokeEvent, ipcMain } from 'electron';
import { z } from 'zod';
import type { Events, Reply, Request } from '../contract/contract';
import { PAGE_URL } from './security';

const requestSchema = z.object({ id: z.string(), channel: z.string(), args: z.unknown() });

export function listenToWindow(route: (request: Request) => Promise<Reply>): void {
  ipcMain.handle('request', async (event, request: unknown): Promise<Reply> => {
    try {
      if (!isOurPage(event)) throw new Error("only the app's own page may call");
      return await route(requestSchema.parse(request));
    } catch (error) {
      const message =
        error instanceof z.ZodError ? `bad arguments: ${z.prettifyError(error)}` : (error as Error).message;
      return { failure: { kind: 'failed', message } };
    }
  });
}

export function tellWindow<E extends keyof Events>(name: E, payload: Events[E]): void {
  for (const { webContents } of BrowserWindow.getAllWindows()) {
    if (!webContents.isDestroyed() && !webContents.isCrashed()) webContents.send('event', name, payload);
  }
}

function isOurPage({ sender, senderFrame }: IpcMainInvokeEvent): boolean {
  return senderFrame === sender.mainFrame && senderFrame.url === PAGE_URL;
}
