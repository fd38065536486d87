import { isCredential, isDescribedAsCredential, isPrivateNumber } from '../../guess/credential.js';
import { unique } from '../../json/lists.js';
import { valueAt } from '../../json/path.js';
import { plainText } from '../../match/shows.js';
import type { Json } from '../../model/json.js';
import type { Subject } from '../../probe/alter.js';
import { isUnmistakable } from '../../probe/copies.js';
import type { Fact } from '../../probe/facts.js';
import { Replayer } from '../../probe/replayer.js';
import { probeSecrets } from '../../probe/secrets.js';

const TAIL = 4;

export interface Secrets {
  secrets: string[];
  reveals: Record<string, string[]>;
  /** The private numbers that the desk is sent whole, as it may need to be. */
  sent: string[];
}

const hasName = ({ path }: Fact, isNamed: (name: string) => boolean): boolean =>
  isNamed(path.at(-1)!) || isNamed(path.slice(-2).join(' '));

function schemaOf({ context }: Replayer, { tool, path }: Fact): Json | undefined {
  const { schema } = context.tools.find(({ name }) => name === tool) ?? {};
  return valueAt(
    schema,
    path.flatMap((part) => ['properties', part]),
  );
}

/** The facts that are named in this way, and the arguments and keys that hold the same value. */
function withCopies({ subjects }: Replayer, isNamed: (fact: Fact) => boolean): string[] {
  const all = subjects.filter(({ version }) => typeof version.value !== 'boolean');
  const named = all.filter(({ fact }) => isNamed(fact));
  const isCopy = ({ fact, version }: Subject, of: Subject): boolean =>
    plainText(version.value) === plainText(of.version.value) &&
    (fact.tool !== undefined ||
      isUnmistakable(version.value) ||
      version.steps.some((step) => of.version.steps.includes(step)));
  const copies = all.filter((subject) => named.some((secret) => isCopy(subject, secret)));
  return unique([...named, ...copies].map(({ fact }) => fact.name));
}

/** The journey's likely secrets, with the fields that show only the last characters of a long one. */
export async function secretsOf(replayer: Replayer): Promise<Secrets> {
  const { context, base } = replayer;
  const credentials = withCopies(
    replayer,
    (fact) => hasName(fact, isCredential) || isDescribedAsCredential(schemaOf(replayer, fact)),
  );
  const all = unique([...credentials, ...withCopies(replayer, (fact) => hasName(fact, isPrivateNumber))]);
  if (all.length === 0 || !base.delivered) return { secrets: all, reveals: {}, sent: [] };
  const { leaks } = await probeSecrets(
    await Replayer.open({ ...context, spec: { ...context.spec, secrets: all } }, base),
    true,
  );
  const leaksOf = (name: string): typeof leaks =>
    leaks.filter(({ secret, to }) => secret === name && (to === 'desk' || to === 'speech'));
  const sent = all.filter((name) => !credentials.includes(name) && leaksOf(name).some(({ how }) => how === 'shown'));
  const secrets = all.filter((name) => !sent.includes(name));
  const reveals = secrets.flatMap((name): [string, string[]][] => {
    const value = plainText(base.facts.get(name)!.versions.at(-1)!.value);
    const isMasked = (field: string): boolean => {
      const text = plainText(base.fields.get(field));
      return value.length > TAIL && text.includes(value.slice(-TAIL)) && !text.includes(value.slice(-TAIL - 1));
    };
    const fields = unique(leaksOf(name).map(({ output }) => output)).filter(isMasked);
    return fields.length > 0 ? [[name, fields]] : [];
  });
  return { secrets, reveals: Object.fromEntries(reveals), sent };
}
