import { resolve } from 'node:path';
import type { Rolldown, UserConfig } from 'vite';

const STAND_INS = resolve('src-main/library/bare-host');
const ENCODING = '@exodus/bytes/encoding-lite.js';

/** Packages have versions for browsers and for Node, which count on those hosts. This picks the plain ones. */
export const PLAIN_PACKAGES: UserConfig['resolve'] = { conditions: ['module'], mainFields: ['module', 'main'] };

/** Gives a bundle its own version of each global that is no part of the language. */
export const BARE_HOST: Rolldown.InputOptions['transform'] = {
  define: { Buffer: 'undefined', navigator: 'undefined' },
  inject: {
    globalThis: [`${STAND_INS}/globals.ts`, 'globals'],
    console: [`${STAND_INS}/globals.ts`, 'silentConsole'],
    performance: [`${STAND_INS}/clock.ts`, 'clock'],
    atob: [`${STAND_INS}/base64.ts`, 'decodeBase64'],
    TextDecoder: [ENCODING, 'TextDecoder'],
    TextEncoder: [ENCODING, 'TextEncoder'],
  },
};
