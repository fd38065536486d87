import { unique } from '../../json/lists.js';
import { shows } from '../../match/shows.js';
import type { Leak } from '../../model/evidence.js';
import type { Scalar } from '../../model/json.js';
import { coveredBy } from '../../notation/fact-name.js';
import type { Lab } from '../../probe/lab.js';
import { withoutIndexes } from '../../probe/list-indexes.js';
import { NAMES, outputsOf, SCREEN, SPEECH } from '../../probe/outputs.js';
import { secretValues, type SecretEvidence } from '../../probe/secrets.js';
import { branchOf } from './keys.js';

/** Something that the desk sees or the customer hears. */
interface Output {
  /** As a leak names it. */
  name: string;
  key: string;
  /** The keys of its parts: each line that is spoken, or each name of a field. A field's value is one part. */
  parts: string[];
}

const isIn = (leak: Leak, { name }: Output): boolean => leak.outage === undefined && leak.output === name;

function secretNames({ bench: { spec }, base }: Lab): string[] {
  return unique([...base.facts.keys()].filter((name) => coveredBy(spec.secrets, name)).map(withoutIndexes)).sort();
}

/** The secrets, and the ways out that a first run does not try: a backend that fails, and the handoff's free text. */
function settingKey(lab: Lab, secrets: string[]): string {
  const backends = unique(lab.base.exchanges.map(({ entry }) => entry)).sort();
  return JSON.stringify([branchOf(lab), secrets, backends, lab.base.delivered ? lab.freeTextPaths : []]);
}

function outputsIn({ bench: { spec }, base }: Lab): Output[] {
  const values = unique(secretValues(spec, base));
  const partsOf = (name: string, text: Scalar): Scalar[] => {
    if (name === NAMES) return [...base.fields.keys()].map(withoutIndexes);
    return name === SPEECH ? String(text).split('\n') : [text];
  };
  // The screen is drawn only for a replay. It is made from the package, whose fields are all here.
  const outputs = [...outputsOf(spec, base)].filter(([name]) => name !== SCREEN);
  return outputs.map(([name, text]) => {
    // A text that was clean beside one value of a secret may be another value of it.
    const prefix = `${values.some((value) => shows(text, value))} ${withoutIndexes(name)}`;
    return { name, key: `${prefix} ${text}`, parts: partsOf(name, text).map((part) => `${prefix} ${part}`) };
  });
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
  seed(lab: Lab, { leaks, conduits, residue }: SecretEvidence): SecretEvidence {
    const outputs = outputsIn(lab);
    const rest = leaks.filter((leak) => !outputs.some((output) => isIn(leak, output)));
    this.unseen.set(settingKey(lab, secretNames(lab)), { leaks: rest, conduits, residue });
    this.keep(lab, outputs, leaks);
    return { leaks, conduits, residue };
  }

  async evidenceOn(lab: Lab, measure: (isAsItRan: boolean) => Promise<SecretEvidence>): Promise<SecretEvidence> {
    const secrets = secretNames(lab);
    if (secrets.length === 0) return { leaks: [], conduits: [] };
    const unseen = this.unseen.get(settingKey(lab, secrets));
    if (!unseen) return this.seed(lab, await measure(false));
    const clean = this.cleanFor(lab, secrets);
    const outputs = outputsIn(lab);
    const known = outputs.map(({ key, parts }) => {
      const isClean = clean.every((probed) => parts.every((part) => probed.has(part)));
      return this.leaks.get(`${secrets} ${key}`) ?? (isClean ? [] : undefined);
    });
    if (known.every((leaks) => leaks !== undefined)) return { ...unseen, leaks: [...known.flat(), ...unseen.leaks] };
    const { leaks } = await measure(true);
    this.keep(lab, outputs, leaks);
    return { ...unseen, leaks: [...leaks, ...unseen.leaks] };
  }

  private keep(lab: Lab, outputs: Output[], leaks: Leak[]): void {
    const secrets = secretNames(lab);
    const clean = this.cleanFor(lab, secrets);
    for (const output of outputs) {
      const own = leaks.filter((leak) => isIn(leak, output));
      if (own.length > 0) this.leaks.set(`${secrets} ${output.key}`, own);
      else for (const probed of clean) for (const part of output.parts) probed.add(part);
    }
  }

  private cleanFor(lab: Lab, secrets: string[]): Set<string>[] {
    const branch = branchOf(lab);
    return secrets.map((secret) => {
      const key = `${branch} ${secret}`;
      return this.clean.get(key) ?? this.clean.set(key, new Set()).get(key)!;
    });
  }
}
