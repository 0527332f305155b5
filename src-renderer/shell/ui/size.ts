import { type RefObject, useLayoutEffect, useState } from 'react';

/** The size of an element that is always rendered, in CSS pixels. Zero until it has been measured. */
export function useSize(element: RefObject<Element | null>): [width: number, height: number] {
  const [size, setSize] = useState<[number, number]>([0, 0]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setSize([contentRect.width, contentRect.height]));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return size;
}
