import { unique } from '../json/lists.js';
import { valueAt } from '../json/path.js';
import { shows } from '../match/shows.js';
import type { Spec } from '../model/contract.js';
import type { Leak, PathEvidence, Residue } from '../model/evidence.js';
import type { Scalar } from '../model/json.js';
import { argumentName, coveredBy, covers } from '../notation/fact-name.js';
import { toolReturning } from '../notation/results.js';
import { withArgument, type Subject } from './alter.js';
import { Lab } from './lab.js';
import { leaksOf } from './leaks.js';
import type { Outcome } from './outcome.js';

/** Every value that a secret had in a run. */
export function secretValues({ secrets }: Spec, outcome: Outcome): Scalar[] {
  const facts = [...outcome.facts.values()].filter((fact) => coveredBy(secrets, fact.name));
  return facts.flatMap((fact) => fact.versions.map((version) => version.value));
}

function subjectsOf(lab: Lab, secret: string): Subject[] {
  return lab.subjects.filter(({ fact, version }) => covers(secret, fact.name) && typeof version.value !== 'boolean');
}

/** The shortest name of a fact that an entry of `secrets` covers: `card` for `card.number`, `otp_sms` for `otp_*`. */
function nameUnder(secret: string, { fact }: Subject): string {
  const names = fact.path
    .map((_, at) => fact.path.slice(0, at + 1))
    .map((path) => (fact.tool ? argumentName(fact.tool, path) : path.join('.')));
  return names.find((name) => covers(secret, name)) ?? fact.name;
}

async function leaksIn(lab: Lab): Promise<{ leaks: Leak[]; residue: Residue }> {
  const subjects = lab.bench.spec.secrets.flatMap((secret) =>
    subjectsOf(lab, secret).map((subject) => ({ secret: nameUnder(secret, subject), subject })),
  );
  const found = await Promise.all(subjects.map(({ subject }) => leaksOf(lab, subject)));
  const outage = lab.request.outage?.entry;
  return {
    leaks: found.flatMap(({ leaks }, at) => leaks.map((leak) => ({ ...leak, secret: subjects[at]!.secret, outage }))),
    residue: {
      fields: unique(found.flatMap(({ residue }) => residue.fields)),
      words: unique(found.flatMap(({ residue }) => residue.words)),
      keys: unique(found.flatMap(({ residue }) => residue.keys)),
    },
  };
}

/** Error paths leak, so the path is probed again with each backend reply failing. */
async function leaksInOutages(lab: Lab): Promise<Leak[]> {
  const entries = unique(lab.base.exchanges.map((exchange) => exchange.entry));
  const leaks: Leak[] = [];
  for (const entry of lab.bench.spec.secrets.length > 0 ? entries : []) {
    for (const how of ['status', 'throw'] as const) {
      const outcome = await lab.run({ ...lab.request, outage: { entry, how } });
      if (!outcome.trace.failure) leaks.push(...(await leaksIn(await Lab.open(lab.bench, outcome))).leaks);
    }
  }
  return leaks;
}

/** The handoff's free-text arguments through which a secret arrives if the model writes it there. */
async function conduitsOf(lab: Lab): Promise<PathEvidence['conduits']> {
  const at = lab.base.trace.handoffStep!;
  const step = lab.request.steps[at];
  const conduits: PathEvidence['conduits'] = [];
  if (!step || !('tool' in step) || !lab.base.delivered) return conduits;
  for (const secret of lab.bench.spec.secrets) {
    const value = subjectsOf(lab, secret).at(-1)?.version.value;
    for (const path of value === undefined ? [] : lab.freeTextPaths) {
      const argument = argumentName(step.tool, path);
      if (coveredBy(lab.bench.spec.secrets, argument)) continue;
      const text = `${valueAt(lab.base.trace.steps[at]!.args ?? step.args, path) ?? 'It is'} ${value}`;
      const replay = await lab.replay({
        ...lab.request,
        steps: lab.request.steps.with(at, withArgument(step, path, text)),
      });
      if (replay && lab.moves(replay).some((move) => shows(move.after, value!))) conduits.push({ secret, argument });
    }
  }
  return conduits;
}

/** `isQuick` looks at this path alone: not with its backend failing, nor with a secret in its free text. */
export async function probeSecrets(
  lab: Lab,
  isQuick = false,
): Promise<Pick<PathEvidence, 'leaks' | 'secretsSeen' | 'secretKeys' | 'conduits' | 'residue'>> {
  const { secrets } = lab.bench.spec;
  const [{ leaks, residue }, inOutages, conduits] = await Promise.all([
    leaksIn(lab),
    isQuick ? [] : leaksInOutages(lab),
    isQuick ? [] : conduitsOf(lab),
  ]);
  const heldKeys = (secret: string): Subject[] =>
    subjectsOf(lab, secret).filter(({ fact }) => !fact.tool && !toolReturning(fact.name) && fact.held.length > 0);
  return {
    leaks: [...leaks, ...inOutages],
    conduits,
    residue,
    secretsSeen: secrets.filter((secret) => lab.subjects.some(({ fact }) => covers(secret, fact.name))),
    secretKeys: unique(secrets.flatMap((secret) => heldKeys(secret).map((subject) => nameUnder(secret, subject)))),
  };
}
