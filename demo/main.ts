// Checks the sound agent, its faulty twin and the free-text baseline, and shows the results side by side.
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { check, type Finding } from 'deskcheck';
import { loadFixture } from 'deskcheck/fixtures';
import { renderScreen as soundScreen } from '../specs/agents/bank/screen.js';
import { renderScreen as faultyScreen } from './agents/faulty/screen.js';
import { renderScreen as freeTextScreen } from './agents/free-text/screen.js';
import { columns, heading, wrap } from './columns.js';

const REPO = fileURLToPath(new URL('..', import.meta.url));
const JOURNEY = 'blocked dispute';

interface Agent {
  title: string;
  id: string;
  /** The folder that holds its `specs` and `generated`. */
  root: string;
  render(stored: unknown): string;
}

const AGENTS: Agent[] = [
  { title: 'SOUND AGENT', id: 'card-dispute', root: '.', render: soundScreen },
  { title: 'FAULTY TWIN', id: 'faulty', root: 'demo', render: faultyScreen },
  { title: 'FREE-TEXT BASELINE', id: 'free-text', root: 'demo', render: freeTextScreen },
];

async function examine({ title, id, root, render }: Agent) {
  const report = await check({ cwd: REPO, contracts: [join(root, 'specs', `${id}.contract.ts`)] });
  if (report.errors.length > 0) {
    for (const { message } of report.errors) console.error(message);
    process.exit(2);
  }
  // The check has just compared this recording with a real run, and reports fixture-stale if they differ.
  const { handoff } = loadFixture(id, JOURNEY, { cwd: join(REPO, root) });
  const questions = report.contracts?.[0]?.questions ?? [];
  return {
    verdict: `${title}: ${report.status}`,
    findings: report.findings.filter(({ severity }) => severity !== 'advice'),
    screen: render(handoff.package),
    spoken: handoff.spoken.map((line) => `"${line}"`).join('\n'),
    lost: questions.filter(({ journey, status }) => journey === JOURNEY && status === 'lost').map(({ id }) => id),
  };
}

function brief({ severity, rule, wording, fact }: Finding): string {
  return `${severity.padEnd(7)}  ${rule} ${wording ?? fact ?? ''}`.trimEnd();
}

// As in CI, a missing fixture is reported and not written, so the demo leaves the repository as it found it.
process.env.CI = 'true';
const results = await Promise.all(AGENTS.map(examine));

function show(title: string, cell: (result: (typeof results)[number]) => string) {
  console.log(heading(title));
  console.log(columns(results.map((result) => cell(result) || '(nothing)')));
}

console.log('A verified caller freezes her card and disputes an unknown charge. Three agents hand her to the desk.\n');
console.log(columns(results.map(({ verdict }) => verdict)));
show('What the desk sees', ({ screen }) => screen);
show('What the caller hears', ({ spoken }) => spoken);
show('What the caller must repeat', ({ lost }) => lost.join(', '));
show('What deskcheck finds', ({ findings }) => findings.map(brief).join('\n'));

const loss = results.flatMap(({ findings }) => findings).find(({ rule }) => rule === 'fact-lost');
if (loss) {
  console.log(heading(`The first fact-lost in full (${loss.contract})`));
  for (const line of loss.message.split('\n')) console.log(wrap(line).join('\n'));
}
console.log('\nFor every finding in full: npm run deskcheck -- check demo/specs');
