import fs from 'node:fs';
import type { Overlay } from './overlay.js';
import { patch } from './patch.js';

type Role = 'forReading' | 'forWriting' | 'forRemoving' | 'forMoving' | undefined;

const READS = 'readFile stat lstat statfs access exists readdir opendir readlink realpath createReadStream openAsBlob';
const WRITES = 'writeFile appendFile createWriteStream mkdir mkdtemp truncate chmod chown lchown utimes lutimes';

/** What each function does with the paths that are its first arguments. */
const ROLES: Record<string, Role[]> = {
  ...Object.fromEntries(READS.split(' ').map((name) => [name, ['forReading']])),
  ...Object.fromEntries(WRITES.split(' ').map((name) => [name, ['forWriting']])),
  rm: ['forRemoving'],
  rmdir: ['forRemoving'],
  unlink: ['forRemoving'],
  rename: ['forMoving', 'forWriting'],
  copyFile: ['forReading', 'forWriting'],
  cp: ['forReading', 'forWriting'],
  link: ['forWriting', 'forWriting'],
  symlink: [undefined, 'forWriting'],
  open: [],
};

function roleOfOpen(flags: unknown): Role {
  const { O_WRONLY, O_RDWR, O_CREAT } = fs.constants;
  const writes =
    typeof flags === 'number'
      ? flags & (O_WRONLY | O_RDWR | O_CREAT)
      : typeof flags === 'string' && /[wa+]/.test(flags);
  return writes ? 'forWriting' : 'forReading';
}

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

/** Sends every write through `node:fs` to the overlay, and hides `.env` files. */
export function guardFiles(overlay: Overlay): void {
  for (const [name, fixed] of Object.entries(ROLES)) {
    for (const [owner, method] of [
      ...(name === 'realpath' ? [fs.realpath, fs.realpathSync].map((owner) => [owner, 'native'] as const) : []),
      [fs, name],
      [fs, `${name}Sync`],
      [fs.promises, name],
    ] as const) {
      patch(
        owner,
        method,
        (original) =>
          function (...args) {
            if (overlay.isBusy) return original.apply(this, args);
            const roles = name === 'open' ? [roleOfOpen(args[1])] : fixed;
            const redirect = (arg: unknown, at: number): unknown =>
              roles[at] && isPath(arg) ? overlay[roles[at]](arg) : arg;
            // Node builds some of these on the others, which must not redirect a second time.
            return overlay.unguarded(() => original.apply(this, args.map(redirect)));
          },
      );
    }
  }
  mergeListings(overlay);
  patch(process, 'loadEnvFile', () => () => undefined);
}
