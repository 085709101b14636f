import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

/** A workflow chooses many names, and none may lead out of its folder. */
export function below(folder: string, name: string): string {
  return join(folder, resolve('/', name));
}

/** A crash leaves the old content or the new. */
export function replaceFile(file: string, content: string): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(`${file}.${process.pid}`, content);
  renameSync(`${file}.${process.pid}`, file);
}

/** Where local runs keep their files. docs/local-runs.md gives the layout to users. */
export class Folders {
  readonly root: string;

  constructor(root: string) {
    this.root = resolve(root);
  }

  /** Steps may run as any user, so what they mount is open to all, and this folder keeps the machine's other users out. */
  create(): void {
    mkdirSync(this.root, { recursive: true, mode: 0o700 });
    writeFileSync(join(this.root, '.gitignore'), '*\n');
  }

  get runs(): string {
    return join(this.root, 'runs');
  }

  run(workflow: string): string {
    return below(this.runs, workflow);
  }

  log(workflow: string, pod: string, container: string): string {
    return below(join(this.run(workflow), 'logs'), `${pod}/${container}.log`);
  }

  /** Holds a folder for each pod while it runs. */
  pods(workflow: string): string {
    return join(this.run(workflow), 'pods');
  }

  /** One that `volumeClaimTemplates` has made. */
  ownClaim(workflow: string, claim: string): string {
    return below(join(this.run(workflow), 'volumes'), claim);
  }

  claim(name: string): string {
    return below(join(this.root, 'volumes'), name);
  }

  bucket(name: string): string {
    return below(join(this.root, 'artifacts'), name);
  }

  cache(name: string): string {
    return below(join(this.root, 'caches'), `${name}.json`);
  }
}
