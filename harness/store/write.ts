import {
  appendFileSync,
  closeSync,
  fchmodSync,
  fsyncSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { CannotCheck } from '../model/error.js';
import { fileCause } from '../system/files.js';

/** A draft is named after the process that writes it. */
const DRAFT = /^\.deskcheck-(\d+)-[a-z\d]*\.tmp$/;
/** No write takes this long, and by then another process may have the writer's id. */
const ABANDONED_MS = 600_000;
const LONGEST_CHAIN = 40;
const STREAM = /^\/dev\/(stdout|stderr|fd\/\d+)$/;

export interface Text {
  file: string;
  /** The file's name in a message. */
  shown: string;
  text: string;
}

export function unwritable(shown: string, cause: string): CannotCheck {
  return new CannotCheck('write-failed', `${shown} cannot be written: ${cause}.`);
}

/** For tidying, and for looking, where a failure is no reason to stop. */
function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** Where a path leads through its links, even if nothing is there yet. */
export function targetOf(path: string, links = 0): string {
  const link = links < LONGEST_CHAIN ? attempt(() => readlinkSync(path)) : undefined;
  if (link === undefined) return attempt(() => realpathSync(path)) ?? path;
  return targetOf(resolve(realpathSync(dirname(path)), link), links + 1);
}

export function removeIfEmpty(folder: string): void {
  attempt(() => rmdirSync(folder));
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Removes the drafts that killed runs left beside a file. */
export function clearDrafts(file: string): void {
  for (const name of attempt(() => readdirSync(dirname(file))) ?? []) {
    const writer = DRAFT.exec(name)?.[1];
    if (!writer) continue;
    const draft = join(dirname(file), name);
    attempt(() => {
      if (!isRunning(Number(writer)) || Date.now() - lstatSync(draft).mtimeMs > ABANDONED_MS) rmSync(draft);
    });
  }
}

/** One file's new text, on its way to the file's place. */
class Draft {
  private path: string | undefined;
  private target = '';
  /** The outermost folder that was made for it. */
  private made: string | undefined;

  constructor(readonly wanted: Text) {}

  /** `cleared` holds the folders that the other drafts of this write have tidied. */
  prepare(cleared: Set<string>): void {
    const { file, text } = this.wanted;
    const old = statSync(file, { throwIfNoEntry: false });
    if (old?.isDirectory()) throw new Error('it is a folder');
    // A pipe or a device is written to, never replaced.
    if (STREAM.test(file) || (old && !old.isFile())) return;
    this.target = targetOf(file);
    this.made = mkdirSync(dirname(this.target), { recursive: true });
    if (!cleared.has(dirname(this.target))) clearDrafts(this.target);
    cleared.add(dirname(this.target));
    this.path = join(dirname(this.target), `.deskcheck-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
    const draft = openSync(this.path, 'wx');
    try {
      if (old) attempt(() => fchmodSync(draft, old.mode));
      writeFileSync(draft, text);
      // Some disks say only now that they are full.
      fsyncSync(draft);
    } finally {
      closeSync(draft);
    }
  }

  commit(): void {
    if (this.path) renameSync(this.path, this.target);
    else appendFileSync(this.wanted.file, this.wanted.text);
  }

  discard(): void {
    const { path, made } = this;
    if (!path) return;
    attempt(() => rmSync(path));
    for (let folder = dirname(path); made && folder.length >= made.length; folder = dirname(folder))
      removeIfEmpty(folder);
  }
}

/** Writes each file whole. None is replaced until the text of all is on the disk, and a link stays a link. */
export function writeTogether(texts: Text[]): void {
  const drafts = texts.map((text) => new Draft(text));
  const cleared = new Set<string>();
  for (const phase of ['prepare', 'commit'] as const) {
    for (const draft of drafts) {
      try {
        draft[phase](cleared);
      } catch (error) {
        for (const other of drafts.toReversed()) other.discard();
        throw unwritable(draft.wanted.shown, fileCause(error));
      }
    }
  }
}

/** Writes the whole file or leaves the old one. */
export function writeWhole(file: string, shown: string, text: string): void {
  writeTogether([{ file, shown, text }]);
}
