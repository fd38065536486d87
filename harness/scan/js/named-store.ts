import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { scanOfProject } from '../../frameworks/projects.js';
import type { Spec } from '../../model/contract.js';
import { CannotCheck } from '../../model/error.js';
import type { Scan, Site } from '../../model/scan.js';
import { parseReference } from '../../notation/reference.js';
import { scanSource, type ScanOrder } from './request.js';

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
  const project = scanOfProject(spec, order.cwd);
  if (project) return project;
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
