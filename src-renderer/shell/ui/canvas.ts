/** Makes the CPU paint a canvas. An emulated GPU takes seconds over the thousands of small shapes of a map. */
export const PAINT_ON_CPU: CanvasRenderingContext2DSettings = { willReadFrequently: true };
