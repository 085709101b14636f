import { useState, type ReactNode } from 'react';
import { Dialog } from '../ui/dialog.tsx';
import { TextDifference } from '../ui/text-difference.tsx';
import { valueAsYaml } from './manifest.ts';
import type { Conflict, Side } from './merge.ts';

interface ConflictDialogProps {
  conflicts: readonly Conflict[];
  onChoose: (choices: ReadonlyMap<string, Side>) => Promise<void>;
  onClose: () => void;
}

const labels = { theirs: 'Keep theirs (-)', mine: 'Use mine (+)' };

/** Nothing is chosen at first, so no hasty click overwrites anything. */
export function ConflictDialog({ conflicts, onChoose, onClose }: ConflictDialogProps): ReactNode {
  const [choices, setChoices] = useState<ReadonlyMap<string, Side>>(new Map());
  const shown = (value: unknown): string => (value === undefined ? '# removed\n' : valueAsYaml(value));
  return (
    <Dialog
      title="Somebody else has changed it too"
      verb="Save"
      isWide
      onConfirm={() => onChoose(choices)}
      onClose={onClose}
    >
      <p>Choose a side where you both changed the same thing. All other changes of both are kept.</p>
      {conflicts.map(({ place, mine, theirs }) => (
        <fieldset key={place} className="conflict">
          <legend>
            <code>{place}</code>
          </legend>
          <TextDifference from={shown(theirs)} to={shown(mine)} />
          {(['theirs', 'mine'] as const).map((side) => (
            <label key={side}>
              <input
                type="radio"
                name={place}
                required
                onChange={() => setChoices(new Map(choices).set(place, side))}
              />{' '}
              {labels[side]}
            </label>
          ))}
        </fieldset>
      ))}
    </Dialog>
  );
}
