import { readFileSync } from 'node:fs';
import { build } from '../../system/esbuild.js';

const REACHES_OUT =
  /['"](node:)?(https?|http2|net|tls|dgram|child_process|worker_threads|cluster|async_hooks|server-only)['"]|\b(fetch|WebSocket|XMLHttpRequest|dlopen)\b *[(.,;)]|\.node['"]|node-gyp-build|\bbindings['"]/;
/** A package that has not shown itself to be pure by then is a framework, and slow to load. */
const MOST_FILES = 1500;

const known = new Map<string, Promise<boolean>>();

async function inspect(entry: string): Promise<boolean> {
  let files = 0;
  const stop = { errors: [{ text: 'It reaches out.' }] };
  try {
    await build({
      ...{ entryPoints: [entry], bundle: true, write: false, platform: 'node', format: 'esm', logLevel: 'silent' },
      plugins: [
        {
          name: 'pure',
          setup: (bundler) =>
            bundler.onLoad({ filter: /\.[cm]?js$/ }, ({ path }) => {
              const contents = readFileSync(path, 'utf8');
              if (REACHES_OUT.test(contents.replace(/^\s*(\/\/|\/?\*).*/gm, ''))) files = Infinity;
              return ++files > MOST_FILES ? stop : { contents, loader: 'js' };
            }),
        },
      ],
    });
    return true;
  } catch {
    return false;
  }
}

/** Whether an installed package only computes: neither it nor what it imports opens a connection or is native. */
export function isPure(entry: string): Promise<boolean> {
  if (!known.has(entry)) known.set(entry, inspect(entry));
  return known.get(entry)!;
}
