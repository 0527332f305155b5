/** Vite's `build.license`: each bundle gets a file with the licence of every package that went into it. */
export const NOTICES = { fileName: 'THIRD-PARTY-NOTICES.md' };
