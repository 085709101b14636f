import { isChunk, isFinished, templateNameOf, type NodeStatus } from '@tiphys/core';
import { CircleHelp, CirclePause, File, Layers, Network, Terminal } from 'lucide-react';
import type { ReactNode } from 'react';
import { fileNameOf } from '../artifacts/stored.ts';
import { waitOf } from '../step/waiting.ts';
import { counted } from '../ui/format.ts';
import { PhaseIcon } from '../ui/phase.tsx';
import { Duration } from '../ui/time.tsx';
import { fateOfAll, type Fates } from './fates.ts';
import { countSteps, phaseOfAll, phaseOfNode, tallyOf } from './phases.ts';
import type { Box } from './picture.ts';
import { attemptsOf, isExitHandler, isTemplateCall, nameOf, type Structure } from './structure.ts';

interface BoxContentProps {
  box: Exclude<Box, { kind: 'junction' }>;
  structure: Structure;
  /** Given if a request that is previewed would change the box. */
  fates?: Fates;
  /** Nothing has run. */
  isPlan?: boolean;
}

export function BoxContent({ box, structure, fates, isPlan }: BoxContentProps): ReactNode {
  if (box.kind === 'artifact') {
    const { artifact } = box;
    return (
      <>
        <File role="img" aria-label="Artifact" />
        <b title={artifact.name}>{artifact.name}</b>
        <small>{artifact.deleted ? 'deleted' : fileNameOf(artifact)}</small>
      </>
    );
  }
  if (isPlan) return <Planned box={box} />;
  if (box.kind === 'step') {
    const { node } = box;
    return (
      <>
        <PhaseIcon phase={phaseOfNode(node)} />
        <b title={nameOf(node)}>{nameOf(node)}</b>
        <small>
          {fates ? (
            (fates.get(node.id) ?? 'runs again')
          ) : (
            <StepDetail node={node} attempts={attemptsOf(structure.nodes, node)} />
          )}
        </small>
      </>
    );
  }
  const { fold, hidden } = box;
  const size = counted(countSteps(hidden), hidden.length < fold.members.length ? 'more step' : 'step');
  return (
    <>
      <PhaseIcon phase={phaseOfAll(hidden)} />
      <b title={fold.label}>{fold.label}</b>
      <small>{fates ? fateOfAll(hidden, fates) : size}</small>
      <span className="tally">
        {tallyOf(hidden).map(([phase, count]) => (
          <span key={phase} data-phase={phase} style={{ flexGrow: count }} />
        ))}
      </span>
    </>
  );
}

function Planned({ box }: { box: Extract<Box, { kind: 'step' | 'fold' }> }): ReactNode {
  if (box.kind === 'fold') {
    return (
      <>
        <Layers />
        <b title={box.fold.label}>{box.fold.label}</b>
        <small>{counted(box.hidden.length, 'step')}</small>
      </>
    );
  }
  const { node } = box;
  const name = node.boundaryID || isExitHandler(node) ? nameOf(node) : templateNameOf(node) || nameOf(node);
  const isUndecided = node.type === 'Skipped' && !isFinished(node.phase);
  const isPlain = node.phase === 'Succeeded' || !isFinished(node.phase);
  const Icon = isUndecided
    ? CircleHelp
    : isTemplateCall(node)
      ? Network
      : node.type === 'Suspend'
        ? CirclePause
        : Terminal;
  return (
    <>
      {isPlain ? <Icon /> : <PhaseIcon phase={phaseOfNode(node)} />}
      <b title={name}>{name}</b>
      <small>
        {isUndecided
          ? 'decided in the run'
          : isPlain
            ? (node.boundaryID && templateNameOf(node)) || node.type
            : node.phase?.toLowerCase()}
      </small>
    </>
  );
}

function StepDetail({ node, attempts }: { node: NodeStatus; attempts: NodeStatus[] }): ReactNode {
  const wait = waitOf(node) ?? waitOf(attempts.at(-1) ?? node);
  if (wait) return wait.title;
  if (isChunk(node)) return 'in the database';
  if (isFinished(node.phase) && node.type === 'Skipped') return node.phase?.toLowerCase();
  return (
    <>
      <Duration of={node} /> ·{' '}
      {attempts.length > 1 ? counted(attempts.length, 'attempt') : templateNameOf(node) || node.type}
    </>
  );
}
