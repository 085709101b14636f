import type { CommandUnknownOpts } from '@commander-js/extra-typings';

export const shells = ['bash', 'zsh', 'fish'] as const;

type Commands = readonly CommandUnknownOpts[];

/** The script holds all that it offers, so a key press does not start Node. Anything else completes as a file. */
export function completionScript(shell: (typeof shells)[number], commands: Commands): string {
  if (shell === 'fish') return forFish(commands);
  return shell === 'zsh' ? `autoload -U +X bashcompinit && bashcompinit\n${forBash(commands)}` : forBash(commands);
}

function forBash(commands: Commands): string {
  const cases = commands.flatMap((command) => {
    const name = command.name();
    const values = command.options.flatMap(({ short, long, argChoices }) =>
      argChoices
        ? [short, long].flatMap((flag) => (flag ? `"${name} ${flag} "*) words='${argChoices.join(' ')}' ;;` : []))
        : [],
    );
    const flags = [...command.options.map(({ long }) => long), '--help'].join(' ');
    const choices = choicesOf(command);
    return [
      ...values,
      `"${name} "*" -"*) words='${flags}' ;;`,
      ...(choices ? [`"${name} "*) words='${choices}' ;;`] : []),
    ];
  });
  return `_tiphys() {
  local current=\${COMP_WORDS[COMP_CWORD]} words=
  if [ "$COMP_CWORD" -eq 1 ]; then
    words='${commands.map((command) => command.name()).join(' ')} --help --version'
  else
    case "\${COMP_WORDS[1]} \${COMP_WORDS[COMP_CWORD - 1]} $current" in
      ${cases.join('\n      ')}
    esac
  fi
  COMPREPLY=($(compgen -W "$words" -- "$current"))
}
complete -o default -F _tiphys tiphys`;
}

function forFish(commands: Commands): string {
  const quoted = (text: string): string => `'${text.replaceAll(/['\\]/g, String.raw`\$&`)}'`;
  const lines = commands.flatMap((command) => {
    const within = `-n '__fish_seen_subcommand_from ${command.name()}'`;
    const options = command.options.map(({ short, long = '', required, argChoices, description }) => {
      const names = `${short ? `-s ${short.slice(1)} ` : ''}-l ${long.slice(2)}`;
      const value = argChoices ? ` -x -a '${argChoices.join(' ')}'` : required ? ' -r' : '';
      return `${within} ${names}${value} -d ${quoted(description)}`;
    });
    const choices = choicesOf(command);
    const own = `-n __fish_use_subcommand -f -a ${command.name()} -d ${quoted(command.description())}`;
    return [own, ...options, ...(choices ? [`${within} -f -a '${choices}'`] : [])];
  });
  return lines.map((line) => `complete -c tiphys ${line}`).join('\n');
}

function choicesOf(command: CommandUnknownOpts): string | undefined {
  return command.registeredArguments[0]?.argChoices?.join(' ');
}
