import { credentialsIn, isSurelyCredential } from '../guess/credential.js';
import { leavesOf } from '../json/values.js';
import { plainText, shows } from '../match/shows.js';
import type { Credential } from '../model/evidence.js';
import type { Json, Scalar } from '../model/json.js';
import { coveredBy } from '../notation/fact-name.js';
import type { Subject } from './alter.js';
import { audienceOf, whereIs } from './audience.js';
import { isNamedAlike, isUnmistakable } from './copies.js';
import { otherValue } from './other-value.js';
import { isForPeople, NAMES, outputsOf, SCREEN, sourceOf, SPEECH } from './outputs.js';
import type { Replayer } from './replayer.js';

/** An output that seems to hold an undeclared credential. */
export interface Suspect {
  fact: string;
  output: string;
  value: Scalar;
  /** Set if the output may have the value by chance, and a replay must tell. */
  subject?: Subject;
}

/** What a customer or a backend gave. The agent's own keys, from its source or its environment, are the desk's to see. */
function isFromConversation({ base, subjects }: Replayer, value: Scalar): boolean {
  const given = [
    ...subjects.map(({ version }) => version.value),
    ...base.request.steps.flatMap((step) => ('customer' in step ? step.customer : [])),
    ...base.trace.ledger.map(({ reply }): Json => reply?.json ?? null),
  ];
  return leavesOf(given).some((leaf) => shows(leaf.value, value));
}

/** The undeclared credentials that a run's first look finds at the desk. It takes no replay. */
export function suspectsIn(replayer: Replayer): Suspect[] {
  const { base, subjects, context } = replayer;
  const { secrets, questions } = context.spec;
  if (base.trace.handoffStep === undefined) return [];
  const named = subjects.filter(
    ({ fact, version }) =>
      isSurelyCredential(fact.path, version.value) && context.known.members(version.value).length === 0,
  );
  const suspects: Suspect[] = [];
  for (const [output, text] of outputsOf(base)) {
    const isBearer = /^headers\.(authorization|cookie)$/.test(sourceOf(base, output)?.part ?? '');
    if (!isForPeople(base, output) || isBearer || [SPEECH, SCREEN, NAMES].includes(output)) continue;
    const path = output.split('.');
    for (const subject of named.filter(({ version }) => shows(text, version.value, true))) {
      const { value } = subject.version;
      const isPlain = isUnmistakable(value) || (text === value && isNamedAlike(path, subject.fact.path));
      suspects.push({ fact: subject.fact.name, output, value, subject: isPlain ? undefined : subject });
    }
    const own = isSurelyCredential(path, text) ? [{ name: path.at(-1)!, value: text }] : credentialsIn(String(text));
    for (const { name, value } of own.filter((found) => isFromConversation(replayer, found.value)))
      suspects.push({ fact: name, output, value });
  }
  if (suspects.length === 0) return [];
  // A secret has a rule of its own, and a question says that the desk needs the value.
  const declared = [...secrets, ...Object.values(questions).map(({ fact }) => fact)];
  const covered = subjects.flatMap(({ fact, version }) =>
    coveredBy(declared, fact.name) ? plainText(version.value) : [],
  );
  return suspects.filter(({ value }) => !covered.includes(plainText(value)));
}

/** The values that are surely credentials, that the contract does not list, and that the desk is sent. */
export async function probeCredentials(replayer: Replayer): Promise<Credential[]> {
  const found = new Map<string, Credential>();
  // A key is a better name than the argument that gave it.
  const suspects = suspectsIn(replayer).sort((a, b) => Number(a.fact.includes('(')) - Number(b.fact.includes('(')));
  for (const { fact, output, value, subject } of suspects) {
    const replay = subject && (await replayer.alter(subject, otherValue(value, 'all')));
    if (subject && (!replay || shows(outputsOf(replay).get(output), value, true))) continue;
    if ((await audienceOf(replayer, output, { value })) !== 'desk') continue;
    const known = found.get(plainText(value));
    if (known) known.outputs.push(output);
    else found.set(plainText(value), { fact, value, outputs: [output], ...whereIs(replayer, output, value) });
  }
  return [...found.values()];
}
