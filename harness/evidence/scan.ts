import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { frameworkOf, frameworks } from '../frameworks/index.js';
import type { Spec } from '../model/contract.js';
import { CannotCheck } from '../model/error.js';
import type { Scan, Site } from '../model/scan.js';
import { parseReference } from '../notation/reference.js';
import { scanSource, type ScanOrder } from '../scan/js/request.js';
import { listSourceFiles } from '../scan/js/source/files.js';
import { shownPath } from '../system/files.js';

const ENDINGS = ['', '.ts', '.tsx', '.mts', '.cts', '.js', '.jsx', '.mjs', '.cjs'];

/** A store in a module that does not exist would be passed over in silence. */
export function checkStores(cwd: string, stores: string[] = []): void {
  for (const store of stores.filter((text) => text.includes('#'))) {
    const module = store.slice(0, store.lastIndexOf('#'));
    const stem = resolve(cwd, module).replace(/\.[cm]?jsx?$/, '');
    if (!ENDINGS.some((ending) => existsSync(stem + ending)))
      throw new CannotCheck('no-source', `--store ${store}: there is no module ${module}.`);
  }
}

function withSites(scan: Scan, change: (site: Site) => Site[]): Scan {
  const { reads, writes, seeds } = scan.outside;
  return {
    ...scan,
    tools: scan.tools.map((tool) => ({
      ...tool,
      writes: tool.writes.flatMap(change),
      reads: tool.reads.flatMap(change),
      gates: tool.gates.flatMap(change),
      transfer: tool.transfer && { ...tool.transfer, carries: tool.transfer.carries.flatMap(change) },
    })),
    outside: { reads: reads.flatMap(change), writes: writes.flatMap(change), seeds: seeds.flatMap(change) },
  };
}

/** Scans an agent, with its keys spelt as a run spells them: from the store that the contract names. */
export async function scanWithStore(spec: Spec, order: ScanOrder): Promise<Scan> {
  const { agent } = spec;
  const { project } = frameworkOf(spec);
  if (project) return (await project.scanner()).default.of(spec, order.cwd);
  if (!agent.store) return scanSource(order);
  // The scan knows a store by its variable's name, which also finds one that is not exported.
  const { name, members } = parseReference(agent.store, agent);
  const scan = await scanSource({ ...order, stores: [name] });
  const inner = `${members.join('.')}.`;
  const isNested = scan.tools.some(({ reads, writes }) =>
    [...reads, ...writes].some(({ key }) => key?.startsWith(inner)),
  );
  return withSites(scan, (site) => {
    // The store itself is replaced, which may write any key.
    if (site.key === (members.join('.') || name)) return [{ ...site, key: null }];
    if (!isNested) return [site];
    if (site.key === null)
      return [{ ...site, prefix: site.prefix?.startsWith(inner) ? site.prefix.slice(inner.length) : undefined }];
    return site.key.startsWith(inner) ? [{ ...site, key: site.key.slice(inner.length) }] : [];
  });
}

const kinds = frameworks.flatMap(({ project }) => project ?? []);

/** The project that holds a file. `undefined` if the file is taken for a module. */
export async function scanProjectWith(file: string, cwd: string): Promise<Scan | undefined> {
  for (const kind of kinds) {
    const root = await kind.rootOf?.(file, cwd);
    if (root !== undefined) return (await kind.scanner()).default.at(root, cwd);
  }
  return undefined;
}

const NOT_AN_AGENT = /(^|\/)(venv|site-packages)\/|\.config\.\w+$/;

/** Whether a folder has TypeScript or JavaScript that could be an agent's. */
function hasSource(dir: string): boolean {
  return listSourceFiles(dir).some((path) => !NOT_AN_AGENT.test(shownPath(dir, path)));
}

/**
 * Scans each project in or under a folder by itself, and then the folder's TypeScript and JavaScript. A project that
 * cannot be read does not stop the others.
 */
export async function scanFolder(
  order: ScanOrder & { dir: string },
  onError: (error: unknown) => void,
): Promise<Scan[]> {
  const { dir, cwd } = order;
  const found = kinds.map(async (kind) => (await kind.find(dir)).map((root) => ({ kind, root })));
  const projects = (await Promise.all(found)).flat();
  if (projects.length === 0) return [await scanSource(order)];
  const scans: Scan[] = [];
  for (const { kind, root } of projects)
    await kind
      .scanner()
      .then((scanner) => scans.push(scanner.default.at(root, cwd)))
      .catch(onError);
  if (!hasSource(dir)) return scans;
  const source = await scanSource(order);
  return source.tools.length > 0 ? [...scans, source] : scans;
}
