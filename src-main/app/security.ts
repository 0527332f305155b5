import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { app, protocol, session } from 'electron';
import { pathInside } from '../files/confine';

const APP_ORIGIN = 'app://studio';
const RENDERER_FOLDER = join(import.meta.dirname, '../renderer');

/** Under `npm run dev` the page comes from the development server. */
const origin = (import.meta.env.DEV && process.env.ELECTRON_RENDERER_URL) || APP_ORIGIN;
export const PAGE_URL = `${origin}/index.html`;

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  // The editor and the dock write style elements.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self' data:",
  "worker-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

const MEDIA_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.jpg': 'image/jpeg',
};

/** Must run before the app is ready. */
export function registerAppScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: 'app', privileges: { standard: true, secure: true, codeCache: true } },
  ]);
}

/** Serves the page, and denies it the network, navigation, new windows and every permission. */
export function lockDown(): void {
  protocol.handle('app', serveFile);
  const { defaultSession } = session;
  defaultSession.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  defaultSession.setPermissionCheckHandler(() => false);
  defaultSession.setSpellCheckerLanguages([]);
  defaultSession.webRequest.onBeforeRequest(
    { urls: ['http://*/*', 'https://*/*', 'ws://*/*', 'wss://*/*'] },
    ({ url }, answer) => answer({ cancel: origin === APP_ORIGIN || new URL(url).host !== new URL(origin).host }),
  );
  app.on('web-contents-created', (_, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.on('will-frame-navigate', (event) => {
      if (event.url !== PAGE_URL) event.preventDefault();
    });
  });
}

async function serveFile(request: Request): Promise<Response> {
  const path = join(RENDERER_FOLDER, new URL(request.url).pathname);
  const isOurs = request.url.startsWith(`${APP_ORIGIN}/`) && pathInside(RENDERER_FOLDER, path) !== undefined;
  const body = isOurs ? await readFile(path).catch(() => undefined) : undefined;
  if (!body) return new Response(null, { status: 404 });
  return new Response(body, {
    headers: {
      'Content-Type': MEDIA_TYPES[extname(path)] ?? 'application/octet-stream',
      'Content-Security-Policy': CONTENT_SECURITY_POLICY,
      'X-Content-Type-Options': 'nosniff',
    },
  });
}
