import { unique } from '../json/lists.js';
import { tokensOf } from '../match/shows.js';
import { DIGIT_NAMES } from '../match/spoken.js';
import type { Spec } from '../model/contract.js';
import type { PathEvidence } from '../model/evidence.js';
import type { Scalar } from '../model/json.js';
import { coveredBy } from '../notation/fact-name.js';
import type { Fact, Version } from '../probe/facts.js';
import type { Outcome } from '../probe/outcome.js';
import { general } from './proofs.js';

const SPELLS_A_VALUE = new RegExp(`\\d|^(.|${DIGIT_NAMES.join('|')})$`);

export type SecretEvidence = Pick<PathEvidence, 'leaks' | 'secretsSeen' | 'secretKeys' | 'conduits'>;

/**
 * Decides which paths need their secrets probed. Whatever gives a secret away must put some word into an output, so
 * a path is clear if each word in each output is plain input, stands in the agent's source, or
 * was there on a path that was probed.
 */
export class SecretWatch {
  /** For each secret, the outputs and words that were probed with it, and the leak that they were part of, if any. */
  private readonly cleared = new Map<string, SecretEvidence['leaks']>();
  /** For each set of secrets, the whole outputs that were found clear, which saves splitting them again. */
  private readonly clean = new Map<string, Map<string, Set<Scalar>>>();
  private readonly keysByHeld = new Map<string, string[]>();
  private readonly words = new Map<string, string[]>();

  private readonly fixed: Set<string>;

  constructor(
    private readonly spec: Spec,
    sources: string[],
  ) {
    this.fixed = new Set(sources.flatMap(tokensOf).filter((word) => !SPELLS_A_VALUE.test(word)));
  }

  async evidenceOn(outcome: Outcome, prove: () => Promise<SecretEvidence> | SecretEvidence): Promise<SecretEvidence> {
    const facts = [...outcome.facts.values()];
    const secrets = facts.filter(({ name }) => coveredBy(this.spec.secrets, name));
    if (secrets.length === 0) return { leaks: [], secretsSeen: [], secretKeys: [], conduits: [] };
    const { trace, fields } = outcome;
    const names = unique(secrets.map(({ name }) => general(name)));
    const group = names.toSorted().join();
    const clean = this.clean.get(group) ?? this.clean.set(group, new Map()).get(group)!;
    const outputs = [
      ...fields,
      ...trace.steps.flatMap(({ spoken }) => spoken.map((text) => ['spoken', text] as const)),
    ].filter(([field, text]) => !clean.get(field)?.has(text));
    const isPlain = outputs.length > 0 ? this.plainWords(facts, secrets) : undefined;
    const marks = outputs.flatMap(([field, text]) =>
      this.wordsOf(String(text)).flatMap((word) => (isPlain!(word) ? [] : `${general(field)} ${word}`)),
    );
    const keys = names.flatMap((name) => marks.map((mark) => `${name} ${mark}`));
    const held = JSON.stringify(
      secrets.flatMap((fact) => (!fact.tool && fact.held.length > 0 ? general(fact.name) : [])).sort(),
    );
    const secretKeys = this.keysByHeld.get(held);
    if (secretKeys && keys.every((key) => this.cleared.has(key))) {
      const leaks = unique(keys.flatMap((key) => this.cleared.get(key)!));
      for (const [field, text] of leaks.length === 0 ? outputs : [])
        clean.set(field, (clean.get(field) ?? new Set()).add(text));
      return { leaks, secretsSeen: [], secretKeys, conduits: [] };
    }
    const evidence = await prove();
    const leaks = evidence.leaks.filter(({ outage }) => outage === undefined);
    this.keysByHeld.set(held, evidence.secretKeys);
    for (const key of keys) if (!this.cleared.has(key)) this.cleared.set(key, leaks);
    return evidence;
  }

  /** A test for the words that were given openly or are fixed in the source, and are no part of a secret. */
  private plainWords(facts: Fact[], secrets: Fact[]): (word: string) => boolean {
    const wordsIn = (versions: Version[]): Set<string> =>
      new Set(versions.flatMap(({ value }) => this.wordsOf(String(value))));
    const open = facts.filter((fact) => !secrets.includes(fact)).flatMap(({ versions }) => versions);
    const given = wordsIn(open.filter(({ origin }) => origin.kind !== 'tool'));
    const hidden = wordsIn(secrets.flatMap(({ versions }) => versions));
    return (word) => (given.has(word) || this.fixed.has(word)) && !hidden.has(word);
  }

  private wordsOf(text: string): string[] {
    if (!this.words.has(text)) this.words.set(text, tokensOf(text));
    return this.words.get(text)!;
  }
}
