import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState, type PointerEvent, type RefObject } from 'react';
import { useViewport, type Viewport } from '../ui/viewport.ts';
import type { Layout, Place } from './layout.ts';

/** The least zoom bounds how many boxes are drawn at once. */
const [leastZoom, leastReadableZoom, mostZoom] = [0.25, 0.7, 1.5];

export interface Camera {
  zoom: number;
  /** What can be seen, in the layout's units. */
  view: Viewport;
  /** Centres a graph that is narrower than its frame. */
  indent: number;
  zoomBy: (factor: number) => void;
  fit: () => void;
  reveal: (place: Place) => void;
  drag: (event: PointerEvent) => void;
}

/** Panning is the browser's own scrolling, so it works by wheel, touch and scroll bar too. */
export function useCamera(scroller: RefObject<HTMLElement | null>, layout: Layout): Camera {
  const viewport = useViewport(scroller);
  const [chosenZoom, setZoom] = useState<number>();
  const fitting = Math.min(1, (viewport.width - 1) / layout.width, (viewport.height - 1) / layout.height);
  // A graph that cannot be seen whole is better read at its full size.
  const zoom = chosenZoom ?? (fitting >= leastReadableZoom ? fitting : 0.9);
  const indent = Math.max(0, (viewport.width - layout.width * zoom) / 2);
  const view = {
    left: (viewport.left - indent) / zoom,
    top: viewport.top / zoom,
    width: viewport.width / zoom,
    height: viewport.height / zoom,
  };

  const centre = useRef<{ x: number; y: number }>(null);
  function lookAt({ x, y }: { x: number; y: number }): void {
    scroller.current?.scrollTo(x * zoom + indent - viewport.width / 2, y * zoom - viewport.height / 2);
  }
  useLayoutEffect(() => {
    if (centre.current) lookAt(centre.current);
    centre.current = null;
  });

  function zoomTo(wanted: number): void {
    const next = Math.min(Math.max(wanted, leastZoom), mostZoom);
    if (next === zoom) return;
    centre.current = { x: view.left + view.width / 2, y: view.top + view.height / 2 };
    setZoom(next);
  }
  const onWheel = useEffectEvent((event: WheelEvent) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoomTo(zoom * Math.exp(-event.deltaY / 400));
  });
  useEffect(() => {
    const element = scroller.current;
    // React's own listener is passive, and could not keep the page from zooming.
    element?.addEventListener('wheel', onWheel, { passive: false });
    return () => element?.removeEventListener('wheel', onWheel);
  }, [scroller]);

  return {
    zoom,
    view,
    indent,
    zoomBy: (factor) => zoomTo(zoom * factor),
    fit: () => zoomTo(fitting),
    reveal({ x, y, width, height }) {
      const fitsAcross = x - width / 2 >= view.left && x + width / 2 <= view.left + view.width;
      if (!fitsAcross || y < view.top || y + height > view.top + view.height) lookAt({ x, y });
    },
    drag({ target, buttons, pointerType, movementX, movementY }) {
      const isOnBox = target instanceof Element && target.closest('button');
      if (buttons === 1 && pointerType === 'mouse' && !isOnBox) scroller.current?.scrollBy(-movementX, -movementY);
    },
  };
}
