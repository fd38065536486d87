import fs from 'node:fs';
import { devNull } from 'node:os';
import { basename, dirname, join, parse, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { LiteralEdit } from '../../../model/run.js';
import { withLiterals } from '../../../notation/literals.js';
import { escapeJson, escapeRegExp } from '../../../text/patterns.js';
import { isEnvFile } from './env-files.js';

// Taken before the guard replaces them.
const { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, readlinkSync, rmSync, statSync } = fs;

/** Files that stand for the standard streams, or for nothing. */
const OUTPUT = /^\/dev\/(null|stdout|stderr|tty|fd\/[12])$/;
const LONGEST_CHAIN = 40;

const isWithin = (path: string, folder: string): boolean => path === folder || path.startsWith(folder + sep);

function realLink(path: string): string | undefined {
  try {
    return fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? readlinkSync(path) : undefined;
  } catch {
    return undefined;
  }
}

/**
 * A scratch folder laid over the whole file system. Writes land in it, and reads look there first.
 * The working directory is the project's path inside it, so a program that writes a relative path is caught too.
 */
export class Overlay {
  /** Is told of each file that is opened for writing, by the path that the agent knows. It says whether that is to fail. */
  onOpen: (path: string) => boolean = () => false;
  /** The project's own files that this run opened, from its root. */
  readonly filesRead = new Set<string>();
  /** The text of each file in which this run has altered a literal. */
  readonly edited = new Map<string, string>();
  private readonly removed = new Set<string>();
  private readonly given = new Map<string, string>();
  /** A real link in the scratch folder could lead out of it. So each is an empty file there, and its target is here. */
  private readonly links = new Map<string, string>();
  /** Holds one numbered folder, which is replaced after each run that wrote in it. */
  private readonly folders: string;
  private top = '';
  private number = 0;
  private dirty = true;
  private readonly workdirs: RegExp;

  constructor(
    scratch: string,
    private readonly root: string,
    /** A folder that is missing, as one that git ignores or a server has, is made for a file that is written in it. */
    private readonly makesFolders = false,
  ) {
    this.folders = join(scratch, 'files');
    const inJson = (path: string): string => escapeRegExp(escapeJson(path));
    const inside = join(sep, root.slice(parse(root).root.length));
    this.workdirs = new RegExp(`${inJson(this.folders + sep)}\\d+${inJson(inside)}`, 'g');
    this.reset();
  }

  reset(): void {
    for (const each of [this.given, this.filesRead, this.edited]) each.clear();
    if (!this.dirty) return;
    this.dirty = false;
    this.removed.clear();
    this.links.clear();
    process.chdir(dirname(this.folders));
    this.unguarded(() => rmSync(this.folders, { recursive: true, force: true, maxRetries: 3 }));
    // Native code may outlive its run: a connection that closes late removes SQLite's log by its path.
    this.top = join(this.folders, String(++this.number));
    mkdirSync(this.scratchPathOf(this.root), { recursive: true });
    process.chdir(this.scratchPathOf(this.root));
  }

  /** True while the overlay does its own work, which must not be redirected. */
  isBusy = false;

  /** The path as the agent would know it with no overlay. */
  logical(path: unknown): string {
    const absolute = resolve(path instanceof URL ? fileURLToPath(path) : String(path));
    if (!isWithin(absolute, this.folders)) return absolute;
    // A package may have kept the working directory of an earlier run.
    const [, , ...parts] = absolute.slice(this.folders.length).split(sep);
    return join(parse(this.root).root, ...parts);
  }

  /** A JSON text with `.` in place of this run's working directory, and of any earlier run's. */
  withoutWorkdirs(json: string): string {
    return json.replace(this.workdirs, '.');
  }

  forReading(path: unknown): string {
    const logical = this.logical(path);
    return this.current(this.dirty ? this.followed(logical) : logical);
  }

  /** For what takes the contents of a file. */
  forContents(path: unknown): string {
    this.noteRead(this.logical(path));
    return this.forReading(path);
  }

  noteRead(logical: string): void {
    const isOwn = isWithin(logical, this.root) && !logical.includes(`${sep}node_modules${sep}`, this.root.length);
    if (isOwn && !isEnvFile(logical)) this.filesRead.add(relative(this.root, logical));
  }

  /** Gives the run its own copy of each file that an edit names. */
  edit(literals: LiteralEdit[]): void {
    for (const file of new Set(literals.flatMap(({ file }) => file ?? []))) {
      const logical = join(this.root, file);
      const edits = literals.filter((edit) => edit.file === file);
      this.edited.set(logical, withLiterals(this.readReal(logical) ?? '', edits));
      this.unguarded(() => fs.writeFileSync(this.forWriting(logical), this.edited.get(logical)!));
    }
  }

  /** For what looks at a link itself, and not at its target. */
  forLooking(path: unknown): string {
    const logical = this.logical(path);
    return this.current(this.dirty ? this.entry(logical) : logical);
  }

  forWriting(path: unknown): string {
    const logical = this.logical(path);
    if (OUTPUT.test(logical)) return devNull;
    return this.prepared(this.followed(logical));
  }

  /** For what puts text in a file. One that is to fail gets a path in no folder, so it fails as its own API does. */
  forFilling(path: unknown): string {
    const scratchPath = this.forWriting(path);
    return scratchPath !== devNull && this.onOpen(this.logical(path))
      ? join(this.folders, 'none', 'none')
      : scratchPath;
  }

  /** For what makes a new name, which takes the place of a link and does not follow it. */
  forNaming(path: unknown): string {
    this.onOpen(this.logical(path));
    return this.prepared(this.entry(this.logical(path)));
  }

  forRemoving(path: unknown): string {
    const entry = this.entry(this.logical(path));
    const scratchPath = this.prepared(entry);
    this.removed.add(entry);
    for (const link of this.links.keys()) if (isWithin(link, entry)) this.links.delete(link);
    return scratchPath;
  }

  /** The scratch paths of a file or folder, filled with its contents, and of the place that it is copied to. */
  forCopying(from: unknown, to: unknown): [string, string] {
    const [source, copy] = [this.followed(this.logical(from)), this.forFilling(to)];
    this.fill(source);
    this.copyLinks(source, this.logical(copy), (link, target) => resolve(dirname(link), target));
    return [this.scratchPathOf(source), copy];
  }

  forMoving(from: unknown, to: unknown): [string, string] {
    const [source, moved] = [this.entry(this.logical(from)), this.forNaming(to)];
    this.fill(source);
    this.links.delete(this.logical(moved));
    this.copyLinks(source, this.logical(moved), (_, target) => target);
    return [this.forRemoving(source), moved];
  }

  /** The empty file to make for a new link. */
  forLinking(target: string, path: unknown): string {
    const scratchPath = this.forNaming(path);
    if (!existsSync(scratchPath)) this.links.set(this.logical(scratchPath), target);
    return scratchPath;
  }

  /** The target of a link that the agent made, moved or copied. */
  linkAt(path: unknown): string | undefined {
    return this.links.size === 0 ? undefined : this.ownLink(this.entry(this.logical(path)));
  }

  /** Corrects a listing of the real folder for what the agent added and removed. */
  list<Entry extends string | fs.Dirent>(path: unknown, entries: Entry[], options: unknown): Entry[] {
    if (!this.dirty) return entries;
    const folder = this.unguarded(() => this.followed(this.logical(path)));
    if (!existsSync(this.scratchPathOf(folder))) return entries;
    const nameOf = (entry: Entry): string => (typeof entry === 'string' ? entry : entry.name);
    const added = readdirSync(this.scratchPathOf(folder), options as never) as Entry[];
    const kept = entries.filter((entry) => !this.isRemoved(join(folder, nameOf(entry))));
    const byName = new Map([...kept, ...added].map((entry) => [nameOf(entry), entry]));
    return [...byName.keys()].sort().map((name) => byName.get(name)!);
  }

  /** Notes a file that another process wrote in a copy of its own. */
  give(logical: string, text: string): void {
    this.given.set(logical, text);
  }

  /** The text of a file that the agent wrote, if it is still there. */
  read(logical: string): string | undefined {
    if (this.given.has(logical)) return this.given.get(logical);
    return this.unguarded(() => {
      const scratchPath = this.scratchPathOf(this.followed(logical));
      return existsSync(scratchPath) && statSync(scratchPath).isFile() ? readFileSync(scratchPath, 'utf8') : undefined;
    });
  }

  /** The text that a file had before the run. */
  readReal(logical: string): string | undefined {
    return this.unguarded(() =>
      existsSync(logical) && statSync(logical).isFile() ? readFileSync(logical, 'utf8') : undefined,
    );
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

  private scratchPathOf(logical: string): string {
    return join(this.top, logical.slice(parse(logical).root.length));
  }

  /** The real path or its scratch path, whichever holds the current contents. */
  private current(logical: string): string {
    const scratchPath = this.scratchPathOf(logical);
    if (this.isHidden(logical)) return scratchPath;
    if (!this.dirty || !existsSync(scratchPath)) return logical;
    return statSync(scratchPath).isDirectory() && existsSync(logical) ? logical : scratchPath;
  }

  /** Prepares a scratch path: its folder exists if the real one does, and it starts with the real contents. */
  private prepared(logical: string): string {
    const [source, scratchPath] = [this.current(logical), this.scratchPathOf(logical)];
    this.dirty = true;
    if (this.makesFolders || existsSync(this.current(dirname(logical))))
      mkdirSync(dirname(scratchPath), { recursive: true });
    if (source === scratchPath) return scratchPath;
    const target = this.linkIn(logical);
    if (target !== undefined) {
      fs.writeFileSync(scratchPath, '');
      this.links.set(logical, target);
    } else if (existsSync(source)) {
      const stat = statSync(source);
      if (stat.isDirectory()) mkdirSync(scratchPath, { recursive: true });
      else if (stat.isFile()) copyFileSync(source, scratchPath, fs.constants.COPYFILE_FICLONE);
    }
    return scratchPath;
  }

  /** Copies all the contents of a real folder to its scratch path. */
  private fill(logical: string): void {
    this.prepared(logical);
    if (this.current(logical) !== logical || !existsSync(logical) || !statSync(logical).isDirectory()) return;
    for (const name of readdirSync(logical)) this.fill(join(logical, name));
  }

  private copyLinks(from: string, to: string, retarget: (link: string, target: string) => string): void {
    for (const [link, target] of [...this.links])
      if (isWithin(link, from)) this.links.set(to + link.slice(from.length), retarget(link, target));
  }

  private ownLink(entry: string): string | undefined {
    return existsSync(this.scratchPathOf(entry)) ? this.links.get(entry) : undefined;
  }

  private linkIn(entry: string): string | undefined {
    if (existsSync(this.scratchPathOf(entry))) return this.links.get(entry);
    return this.isHidden(entry) ? undefined : realLink(entry);
  }

  /** The path with the links among its folders resolved, so that one file has only one scratch path. */
  private entry(logical: string, hops = 0): string {
    const folder = dirname(logical);
    return folder === logical ? logical : join(this.followed(folder, hops), basename(logical));
  }

  private followed(logical: string, hops = 0): string {
    const entry = this.entry(logical, hops);
    const target = hops < LONGEST_CHAIN ? this.linkIn(entry) : undefined;
    return target === undefined ? entry : this.followed(this.logical(resolve(dirname(entry), target)), hops + 1);
  }

  private isHidden(logical: string): boolean {
    return this.isRemoved(logical) || isEnvFile(logical);
  }

  private isRemoved(logical: string): boolean {
    for (const gone of this.removed) if (isWithin(logical, gone)) return true;
    return false;
  }
}
