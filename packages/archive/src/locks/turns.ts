/** One holder's hold on one lock, or its place in line for it. */
export interface LockRow {
  name: string;
  workflowkey: string;
  controller: string;
  held: boolean;
}

/**
 * The holders of one controller whose turn has come. `rows` are in the order of the line. A holder gets all its locks
 * at once, and one that cannot holds up those behind it. Room that is due to another controller is left for it.
 */
export function whoseTurn(rows: readonly LockRow[], limits: ReadonlyMap<string, number>, controller: string): string[] {
  const room = new Map(limits);
  const take = ({ name }: LockRow): unknown => room.set(name, (room.get(name) ?? 0) - 1);
  rows.filter(({ held }) => held).forEach(take);

  const waiting = rows.filter(({ held }) => !held);
  const granted: string[] = [];
  for (const wanted of Map.groupBy(waiting, (row) => `${row.controller}\n${row.workflowkey}`).values()) {
    if (wanted.every(({ name }) => (room.get(name) ?? 0) > 0)) {
      wanted.forEach(take);
      if (wanted[0]?.controller === controller) granted.push(wanted[0].workflowkey);
    } else {
      for (const { name } of wanted) room.set(name, 0);
    }
  }
  return granted;
}
