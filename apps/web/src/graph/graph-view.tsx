import { isFailure } from '@tiphys/core';
import { File, Maximize, ZoomIn, ZoomOut } from 'lucide-react';
import { useLayoutEffect, useMemo, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { IconButton } from '../ui/controls.tsx';
import { addArtifacts } from './artifact-boxes.ts';
import { BoxContent } from './box-content.tsx';
import { useCamera } from './camera.ts';
import { edgesWithin, isDrawnAsBox, isWithin, neighbourOf, surroundingsOf } from './geometry.ts';
import type { Fates } from './fates.ts';
import { layOut, type Place } from './layout.ts';
import { pictureOf, type Folding } from './picture.ts';
import { isTemplateCall, lineageOf, type Structure } from './structure.ts';

export interface StepsViewProps extends Folding {
  structure: Structure;
  onChoose: (id: string) => void;
}

interface GraphViewProps extends StepsViewProps {
  /** While a request is previewed. */
  fates?: Fates;
  isPlan?: boolean;
  /** Of the chosen step, such as `outputs/report`. */
  chosenArtifact?: string | null;
  /** Without it, artifacts are not drawn. */
  onChooseArtifact?: (nodeId: string, artifact: string) => void;
}

/** A larger graph starts without its artifacts, which would double it. */
const mostNodesWithArtifacts = 200;

/** Only what is in view is drawn, so the size of a workflow costs one layout and no more. */
export function GraphView(props: GraphViewProps): ReactNode {
  const { structure, unfolded, chosenId, fates, isPlan, chosenArtifact, onChoose, onChooseArtifact } = props;
  const [wantsArtifacts, setWantsArtifacts] = useState(structure.nodes.size <= mostNodesWithArtifacts);
  const showsArtifacts = wantsArtifacts && onChooseArtifact !== undefined;
  // Choosing a step changes the picture only if that takes it out of a fold.
  const memberId = lineageOf(structure, chosenId).find(({ id }) => structure.folds.has(id))?.id;
  const picture = useMemo(() => {
    const steps = pictureOf(structure, { unfolded, chosenId: memberId });
    if (showsArtifacts) addArtifacts(steps, structure);
    return steps;
  }, [structure, unfolded, memberId, showsArtifacts]);
  const layout = useMemo(() => layOut(picture), [picture]);
  const changedBoxes = useMemo(
    () => fates && new Set(Array.from(fates.keys(), (id) => picture.boxOf.get(id))),
    [fates, picture],
  );
  const scroller = useRef<HTMLDivElement>(null);
  const camera = useCamera(scroller, layout);
  const { zoom, view, indent } = camera;

  const placeOf = (id: string | undefined): Place | undefined =>
    id ? layout.places.find(({ box }) => box?.id === id) : undefined;
  const chosen =
    (chosenArtifact && placeOf(`${chosenId}/${chosenArtifact}`)) ||
    placeOf(picture.boxOf.get(chosenId ?? '') ?? chosenId);
  // The one box that Tab stops at. The arrow keys move it.
  const [cursorId, setCursorId] = useState<string>();
  const cursor = placeOf(cursorId) ?? chosen ?? layout.places.find(hasFailedItself) ?? layout.places.find(isDrawnAsBox);

  // The frame's width changes when the panel opens, and is not known at first.
  const frameWidth = Math.round(view.width * zoom);
  useLayoutEffect(() => {
    const target = chosen ?? cursor;
    if (target && frameWidth > 0) camera.reveal(target);
  }, [chosenId, unfolded, frameWidth]);
  useLayoutEffect(() => {
    if (cursorId) scroller.current?.querySelector<HTMLElement>('[tabindex="0"]')?.focus({ preventScroll: true });
  }, [cursorId]);

  function move(event: KeyboardEvent): void {
    const next = cursor && neighbourOf(layout.places, cursor, event.key);
    if (!next) return;
    event.preventDefault();
    setCursorId(next.box?.id);
    camera.reveal(next);
  }

  const near = surroundingsOf(view);
  const edges = useMemo(() => edgesWithin(layout.places, near), [layout, near.left, near.top, near.width, near.height]);
  return (
    <div className="graph">
      <div
        ref={scroller}
        className="scroll"
        role="group"
        aria-label="Graph"
        onKeyDown={move}
        onPointerMove={camera.drag}
      >
        <div className="sheet" style={{ width: layout.width * zoom, height: layout.height * zoom, marginLeft: indent }}>
          <div style={{ transform: `scale(${zoom})` }}>
            <svg aria-hidden viewBox={`${near.left} ${near.top} ${near.width} ${near.height}`} style={near}>
              <path d={edges} />
            </svg>
            {layout.places.map((place) => {
              const { box, x, y, width, height } = place;
              if (!box || box.kind === 'junction' || !(place === cursor || isWithin(place, near))) return null;
              const fate = changedBoxes && (changedBoxes.has(box.id) ? 'rerun' : 'kept');
              return (
                <button
                  key={box.id}
                  className={`box ${box.kind} ${fate ?? ''}`}
                  style={{ left: x - width / 2, top: y, width, height }}
                  tabIndex={place === cursor ? 0 : -1}
                  aria-pressed={place === chosen}
                  onClick={() => {
                    setCursorId(box.id);
                    if (box.kind === 'artifact') onChooseArtifact?.(box.node.id, `${box.side}/${box.artifact.name}`);
                    else onChoose(box.id);
                  }}
                >
                  <BoxContent
                    box={box}
                    structure={structure}
                    fates={fate === 'rerun' ? fates : undefined}
                    isPlan={isPlan}
                  />
                </button>
              );
            })}
          </div>
        </div>
      </div>
      <div className="zoom">
        <IconButton icon={ZoomOut} label="Zoom out" onClick={() => camera.zoomBy(0.8)} />
        <IconButton icon={ZoomIn} label="Zoom in" onClick={() => camera.zoomBy(1.25)} />
        <IconButton icon={Maximize} label="Fit the graph" onClick={camera.fit} />
        {onChooseArtifact && (
          <IconButton
            icon={File}
            label="Show artifacts"
            aria-pressed={wantsArtifacts}
            onClick={() => setWantsArtifacts(!wantsArtifacts)}
          />
        )}
      </div>
    </div>
  );
}

function hasFailedItself({ box }: Place): boolean {
  return box?.kind === 'step' && isFailure(box.node.phase) && !isTemplateCall(box.node);
}
