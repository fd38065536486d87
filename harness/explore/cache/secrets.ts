import { unique } from '../../json/lists.js';
import { shows } from '../../match/shows.js';
import type { Leak } from '../../model/evidence.js';
import { coveredBy } from '../../notation/fact-name.js';
import { withoutIndexes } from '../../probe/list-indexes.js';
import { isForPeople, NAMES, outputsOf, SCREEN, SPEECH } from '../../probe/outputs.js';
import type { Replayer } from '../../probe/replayer.js';
import { secretValues } from '../../probe/secret-values.js';
import type { SecretEvidence } from '../../probe/secrets.js';
import { branchOf, shapeOf } from './keys.js';

/** Something that leaves a run. */
interface Output {
  /** As a leak names it. */
  name: string;
  key: string;
  /** The keys of its parts: each line that is spoken, or each name of a field. A field's value is one part. */
  parts: string[];
}

const isIn = (leak: Leak, { name }: Output): boolean => leak.outage === undefined && leak.output === name;

function secretNames({ context: { spec }, base }: Replayer): string[] {
  return unique([...base.facts.keys()].filter((name) => coveredBy(spec.secrets, name)).map(withoutIndexes)).sort();
}

/** The secrets, and the ways out that a first run does not try: a backend that fails, and the handoff's free text. */
function settingKey(replayer: Replayer, secrets: string[]): string {
  const backends = unique(
    replayer.base.trace.ledger.flatMap(({ entry, kind }) => (kind === 'file' ? [] : (entry ?? []))),
  ).sort();
  return JSON.stringify([branchOf(replayer), secrets, backends, replayer.base.delivered ? replayer.freeTextPaths : []]);
}

function outputsIn(replayer: Replayer): Output[] {
  const { base } = replayer;
  const { spec } = replayer.context;
  const values = unique(secretValues(spec, base));
  const outputs: Output[] = [];
  outputsOf(base).forEach((text, name) => {
    // The screen is drawn only for a replay. It is made from the package, whose fields are all here.
    if (name === SCREEN) return;
    // A text that was clean beside one value of a secret may be another value of it.
    const isShown = values.some((value) => shows(text, value));
    if (!isShown && !isForPeople(base, name)) return;
    const prefix = `${isShown} ${withoutIndexes(name)} `;
    const key = prefix + String(text);
    const parts = name === NAMES ? shapeOf(replayer) : name === SPEECH ? String(text).split('\n') : undefined;
    outputs.push({ name, key, parts: parts?.map((part) => prefix + part) ?? [key] });
  });
  return outputs;
}

/** The leaks that the probe has found, by output. A path is probed if any output is new beside any of its secrets. */
export class SecretCache {
  /** By setting, what is in no output of a first run: a leak in an outage or on the screen, or a way in through free text. */
  private readonly unseen = new Map<string, SecretEvidence>();
  /** By the set of secrets and the output. */
  private readonly leaks = new Map<string, Leak[]>();
  /** By the handoff's branch and one secret, the parts of the outputs that leak nothing. */
  private readonly clean = new Map<string, Set<string>>();

  /** Keeps the result of a full probe. */
  seed(replayer: Replayer, { leaks, freeTextLeaks, taint }: SecretEvidence): SecretEvidence {
    const outputs = outputsIn(replayer);
    const rest = leaks.filter((leak) => !outputs.some((output) => isIn(leak, output)));
    this.unseen.set(settingKey(replayer, secretNames(replayer)), { leaks: rest, freeTextLeaks, taint });
    this.keep(replayer, outputs, leaks);
    return { leaks, freeTextLeaks, taint };
  }

  async evidenceOn(
    replayer: Replayer,
    measure: (isAsItRan: boolean) => Promise<SecretEvidence>,
  ): Promise<SecretEvidence> {
    const secrets = secretNames(replayer);
    if (secrets.length === 0) return { leaks: [], freeTextLeaks: [] };
    const unseen = this.unseen.get(settingKey(replayer, secrets));
    if (!unseen) return this.seed(replayer, await measure(false));
    const clean = this.cleanFor(replayer, secrets);
    const outputs = outputsIn(replayer);
    const known = outputs.map(({ key, parts }) => {
      const isClean = clean.every((probed) => parts.every((part) => probed.has(part)));
      return this.leaks.get(`${secrets} ${key}`) ?? (isClean ? [] : undefined);
    });
    if (known.every((leaks) => leaks !== undefined)) return { ...unseen, leaks: [...known.flat(), ...unseen.leaks] };
    const { leaks } = await measure(true);
    this.keep(replayer, outputs, leaks);
    return { ...unseen, leaks: [...leaks, ...unseen.leaks] };
  }

  private keep(replayer: Replayer, outputs: Output[], leaks: Leak[]): void {
    const secrets = secretNames(replayer);
    const clean = this.cleanFor(replayer, secrets);
    for (const output of outputs) {
      const own = leaks.filter((leak) => isIn(leak, output));
      if (own.length > 0) this.leaks.set(`${secrets} ${output.key}`, own);
      else for (const probed of clean) for (const part of output.parts) probed.add(part);
    }
  }

  private cleanFor(replayer: Replayer, secrets: string[]): Set<string>[] {
    const branch = branchOf(replayer);
    return secrets.map((secret) => {
      const key = `${branch} ${secret}`;
      return this.clean.get(key) ?? this.clean.set(key, new Set()).get(key)!;
    });
  }
}
