import type { Draft } from './draft.ts';
import { isForWindows } from './pod-settings.ts';

/**
 * The kubelet signals the command alone, and a shell runs no trap while its child works on. So if the command handles
 * SIGTERM and has children, this signals its process group, and stays so that the kubelet sends no second signal.
 * A container's processes have the same first mount, and those that the runtime started have parent 0.
 */
const signalGroup = `read -r own </proc/$$/mountinfo; groups= children=
for p in /proc/[0-9]*; do
  [ $p != /proc/$$ ] && read -r root <$p/mountinfo && [ "$root" = "$own" ] && read -r stat <$p/stat || continue
  set -- \${stat##*) }
  if [ $2 != 0 ]; then children=1; elif [ $3 -gt 1 -a $(((\${31} | \${32}) & 16384)) != 0 ]; then groups="$groups -$3"; fi
done
[ "$children" ] && [ "$groups" ] && kill -TERM $groups && exec sleep 86400
exit 0`;

/** Makes SIGTERM act on a plain step as it does behind the launcher. As process 1, a command would ignore it. */
export function exposeToStopSignal({ spec, mains, virtual }: Draft): void {
  // Kubernetes refuses to share processes in both cases, and neither has a process 1 of the container's.
  if (spec.hostPID || isForWindows(spec)) return;
  spec.shareProcessNamespace ??= true;
  // A virtual node may refuse hooks.
  if (!spec.shareProcessNamespace || virtual) return;
  for (const main of mains) {
    if (main.lifecycle?.preStop ?? main.lifecycle?.stopSignal) continue;
    main.lifecycle = { ...main.lifecycle, preStop: { exec: { command: ['/bin/sh', '-c', signalGroup] } } };
  }
}
