if (!('toSorted' in Array.prototype))
  throw new Error('Alibi Studio needs a JavaScript engine with ES2023, such as V8 11 or QuickJS 2024');

/**
 * Stands for `globalThis` in the single-file builds. The bundled packages keep their settings here rather than in the
 * host, and find none of the host's own functions, so they behave alike everywhere.
 */
export const globals = {
  Int8Array,
  Uint8Array,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  BigInt64Array,
  BigUint64Array,
  Float32Array,
  Float64Array,
};

/** Stands for `console`. The packages warn only of their own installation, which a bundle cannot get wrong. */
export const silentConsole = { warn(): void {} };
