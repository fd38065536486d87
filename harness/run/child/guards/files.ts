import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { callbackify } from 'node:util';
import type { Overlay } from './overlay.js';
import { patch } from './patch.js';

/** Gives the paths to use in place of a function's first two arguments. */
type Redirect = (overlay: Overlay, first: unknown, second: unknown) => unknown[];

const LOOKS = 'stat statfs access exists readdir opendir realpath';
const READS = 'readFile createReadStream openAsBlob';
const FILLS = 'writeFile appendFile createWriteStream';
const WRITES = 'mkdir mkdtemp mkdtempDisposable truncate chmod chown utimes';
/** The permission model turns these off. They change nothing that matters in a file which is thrown away. */
const NEEDLESS = 'fsync fdatasync fchmod fchown futimes';

function opensForWriting(flags: unknown): boolean {
  const { O_WRONLY, O_RDWR, O_CREAT, O_TRUNC } = fs.constants;
  if (typeof flags === 'number') return (flags & (O_WRONLY | O_RDWR | O_CREAT | O_TRUNC)) !== 0;
  return typeof flags === 'string' && /[wa+]/.test(flags);
}

const REDIRECTS: [names: string, redirect: Redirect][] = [
  [LOOKS, (overlay, path) => [overlay.forReading(path)]],
  [READS, (overlay, path) => [overlay.forContents(path)]],
  [FILLS, (overlay, path) => [overlay.forFilling(path)]],
  [WRITES, (overlay, path) => [overlay.forWriting(path)]],
  ['lstat readlink', (overlay, path) => [overlay.forLooking(path)]],
  ['lchmod lchown lutimes', (overlay, path) => [overlay.forNaming(path)]],
  ['rm rmdir unlink', (overlay, path) => [overlay.forRemoving(path)]],
  ['rename', (overlay, from, to) => overlay.forMoving(from, to)],
  ['cp', (overlay, from, to) => overlay.forCopying(from, to)],
  ['copyFile', (overlay, from, to) => [overlay.forReading(from), overlay.forFilling(to)]],
  ['link', (overlay, from, to) => [overlay.forWriting(from), overlay.forNaming(to)]],
  ['open', (overlay, path, flags) => [opensForWriting(flags) ? overlay.forFilling(path) : overlay.forContents(path)]],
];

function isPath(value: unknown): boolean {
  return (typeof value === 'string' && value !== '') || value instanceof URL || Buffer.isBuffer(value);
}

function mergeListings(overlay: Overlay): void {
  const merge = (args: unknown[], entries: unknown): unknown =>
    overlay.list(args[0], entries as string[], typeof args[1] === 'function' ? undefined : args[1]);
  patch(
    fs,
    'readdirSync',
    (original) =>
      (...args) =>
        overlay.isBusy ? original(...args) : merge(args, original(...args)),
  );
  patch(
    fs.promises,
    'readdir',
    (original) =>
      async (...args) =>
        merge(args, await original(...args)),
  );
  patch(fs, 'readdir', (original) => (...args) => {
    const done = args.pop() as (error: unknown, entries?: unknown) => void;
    return original(...args, (error: unknown, entries: unknown) =>
      error ? done(error) : done(null, merge(args, entries)),
    );
  });
}

/** Replaces a function in its three styles: with a callback, synchronous, and with a promise. */
function replaceAll(name: string, applies: (path: unknown) => boolean, action: (...args: unknown[]) => unknown): void {
  const later = async (args: unknown[]): Promise<unknown> => action(...args);
  const styles: [object, string, (args: unknown[]) => unknown][] = [
    [fs, `${name}Sync`, (args) => action(...args)],
    [fs.promises, name, later],
    [fs, name, (args) => callbackify(later)(args.slice(0, -1), args.at(-1) as () => void)],
  ];
  for (const [owner, method, instead] of styles) {
    patch(
      owner,
      method,
      (original) =>
        (...args) =>
          applies(args[0]) ? instead(args) : original(...args),
    );
  }
}

/** The overlay keeps a link as an empty file. This makes the agent see it as a link. */
function showLinks(overlay: Overlay): void {
  const targetOf = (path: unknown): string | undefined =>
    overlay.isBusy || !isPath(path) ? undefined : overlay.unguarded(() => overlay.linkAt(path));
  const isLink = (path: unknown): boolean => targetOf(path) !== undefined;
  replaceAll('symlink', isPath, (target, path) => {
    const text = target instanceof URL ? fileURLToPath(target) : String(target);
    overlay.unguarded(() => fs.writeFileSync(overlay.forLinking(text, path), '', { flag: 'wx' }));
  });
  replaceAll('readlink', isLink, targetOf);
  replaceAll('lstat', isLink, (path) => {
    const stats = overlay.unguarded(() => fs.lstatSync(overlay.forLooking(path)));
    return Object.assign(stats, { mode: fs.constants.S_IFLNK | 0o777 });
  });
}

/** Sends every write through `node:fs` to the overlay, and hides the files that hold environment variables. */
export function guardFiles(overlay: Overlay): void {
  for (const [names, redirect] of REDIRECTS) {
    for (const [owner, method] of names
      .split(' ')
      .flatMap((name) => [
        ...(name === 'realpath' ? [fs.realpath, fs.realpathSync].map((owner) => [owner, 'native'] as const) : []),
        [fs, name] as const,
        [fs, `${name}Sync`] as const,
        [fs.promises, name] as const,
      ])) {
      patch(
        owner,
        method,
        (original) =>
          function (...args) {
            if (overlay.isBusy || !isPath(args[0])) return original.apply(this, args);
            // Node builds some of these on the others, which must not redirect a second time.
            return overlay.unguarded(() =>
              original.apply(this, Object.assign(args, redirect(overlay, args[0], args[1]))),
            );
          },
      );
    }
  }
  mergeListings(overlay);
  showLinks(overlay);
  for (const name of NEEDLESS.split(' '))
    replaceAll(
      name,
      () => true,
      () => undefined,
    );
  patch(fs.promises, 'open', (original) => async (...args) => {
    const needless = async (): Promise<void> => {};
    return Object.assign((await original(...args)) as object, { chmod: needless, chown: needless, utimes: needless });
  });
  patch(process, 'loadEnvFile', () => () => undefined);
}
