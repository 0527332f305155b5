/** Has the processor paint a canvas. An emulated GPU takes seconds over the thousands of small shapes of a map. */
export const ON_THE_PROCESSOR: CanvasRenderingContext2DSettings = { willReadFrequently: true };
