import fs from 'node:fs';
import { basename, dirname, join, parse, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

// Taken before the guard replaces them.
const { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, copyFileSync, cpSync } = fs;

const ENV_FILE = /^\.env(\..+)?$|\.env$/;

/**
 * A scratch folder laid over the whole file system. Writes land in it, and reads look there first.
 * The working directory is the project's twin inside it, so a native module that writes a relative path is caught too.
 */
export class Overlay {
  /** The files that were opened for writing, by the paths that the agent knows. */
  readonly written = new Set<string>();
  private readonly removed = new Set<string>();
  private readonly given = new Map<string, string>();
  private readonly top: string;
  private dirty = false;

  constructor(
    scratch: string,
    private readonly root: string,
  ) {
    this.top = join(scratch, 'files');
    this.dirty = true;
    this.reset();
  }

  reset(): void {
    this.given.clear();
    this.written.clear();
    if (!this.dirty) return;
    this.dirty = false;
    this.removed.clear();
    process.chdir(dirname(this.top));
    this.unguarded(() => rmSync(this.top, { recursive: true, force: true }));
    mkdirSync(this.twin(this.root), { recursive: true });
    process.chdir(this.twin(this.root));
  }

  /** True while the overlay does its own work, which must not be redirected. */
  isBusy = false;

  /** The path as the agent would know it with no overlay. */
  logical(path: unknown): string {
    const absolute = resolve(path instanceof URL ? fileURLToPath(path) : String(path));
    const isTwin = absolute === this.top || absolute.startsWith(this.top + sep);
    return isTwin ? join(parse(this.root).root, absolute.slice(this.top.length)) : absolute;
  }

  twin(logical: string): string {
    return join(this.top, logical.slice(parse(logical).root.length));
  }

  forReading(path: unknown): string {
    const logical = this.logical(path);
    const isHidden = ENV_FILE.test(basename(logical)) || this.isRemoved(logical);
    if (isHidden) return this.twin(logical);
    if (!this.dirty || !existsSync(this.twin(logical))) return logical;
    return statSync(this.twin(logical)).isDirectory() && existsSync(logical) ? logical : this.twin(logical);
  }

  /** Prepares the twin of a path: its folder exists if the real one does, and it starts with the real contents. */
  forWriting(path: unknown): string {
    const logical = this.logical(path);
    if (/^\/dev\//.test(logical)) return logical;
    const [source, twin] = [this.forReading(logical), this.twin(logical)];
    this.dirty = true;
    this.written.add(logical);
    if (existsSync(this.forReading(dirname(logical)))) mkdirSync(dirname(twin), { recursive: true });
    if (source !== twin && existsSync(source)) {
      if (statSync(source).isDirectory()) mkdirSync(twin, { recursive: true });
      else copyFileSync(source, twin);
    }
    return twin;
  }

  forRemoving(path: unknown): string {
    const twin = this.forWriting(path);
    this.removed.add(this.logical(path));
    return twin;
  }

  /** A real folder takes its contents with it. */
  forMoving(path: unknown): string {
    const [logical, source] = [this.logical(path), this.forReading(path)];
    const filter = (file: string): boolean => !this.isRemoved(file) && !ENV_FILE.test(basename(file));
    if (source === logical && existsSync(source) && statSync(source).isDirectory())
      cpSync(source, this.forWriting(path), { recursive: true, force: false, filter });
    return this.forRemoving(path);
  }

  /** Corrects a listing of the real folder for what the agent added and removed. */
  list<Entry extends string | fs.Dirent>(path: unknown, entries: Entry[], options: unknown): Entry[] {
    const logical = this.logical(path);
    if (!this.dirty || !existsSync(this.twin(logical))) return entries;
    const nameOf = (entry: Entry): string => (typeof entry === 'string' ? entry : entry.name);
    const added = readdirSync(this.twin(logical), options as never) as Entry[];
    const kept = entries.filter((entry) => !this.isRemoved(join(logical, nameOf(entry))));
    const byName = new Map([...kept, ...added].map((entry) => [nameOf(entry), entry]));
    return [...byName.keys()].sort().map((name) => byName.get(name)!);
  }

  /** Notes a file that another process wrote in a copy of its own. */
  give(logical: string, text: string): void {
    if (this.given.get(logical) !== text) this.written.add(logical);
    this.given.set(logical, text);
  }

  /** The text of a file that the agent wrote, if it is still there. */
  read(logical: string): string | undefined {
    if (this.given.has(logical)) return this.given.get(logical);
    const twin = this.twin(logical);
    return this.unguarded(() => (existsSync(twin) && statSync(twin).isFile() ? readFileSync(twin, 'utf8') : undefined));
  }

  /** Runs file operations on the paths as they are given. */
  unguarded<T>(action: () => T): T {
    const before = this.isBusy;
    this.isBusy = true;
    try {
      return action();
    } finally {
      this.isBusy = before;
    }
  }

  private isRemoved(logical: string): boolean {
    for (const gone of this.removed) if (logical === gone || logical.startsWith(gone + sep)) return true;
    return false;
  }
}
