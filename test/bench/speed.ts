// Measures each command beside its peer, and at ten times the size: `npm run bench [rounds] [scan|check|databases|questions|growth]`.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { fiveTools, fiveToolsOn, manyQuestions, manyTools, ownSource } from './agents.js';
import { chat } from './audit-logs.js';
import { childMemory, CLI, folderOf, measure, median, REPO } from './meter.js';

const [rounds = '15', only = ''] = process.argv.slice(2);
const MOST_MEMORY = 300;
/** The rounds for work that takes many seconds. */
const few = Math.min(3, Number(rounds));

type Work = () => ReturnType<typeof measure>;

/** A time counts only if the whole job was done. */
function deskcheck(dir: string, args: string[], cache: 'cold' | 'warm', isWhole: (report) => boolean): Work {
  return () => {
    if (cache === 'cold') rmSync(join(dir, 'node_modules/.cache'), { recursive: true, force: true });
    const measured = measure(dir, [CLI, ...args, '--json']);
    if (measured.status === 2 || !isWhole(JSON.parse(measured.stdout)))
      throw new Error(`deskcheck ${args[0]} did not do its job:\n${measured.stdout.slice(0, 2000)}`);
    return measured;
  };
}

function peer(dir: string, bin: string, ...args: string[]): Work {
  return () => {
    const measured = measure(dir, [join(REPO, 'node_modules', bin), ...args]);
    if (measured.status !== 0) throw new Error(`${bin} failed:\n${measured.stdout.slice(0, 2000)}`);
    return measured;
  };
}

function emptyVitest(): Work {
  const dir = folderOf({ 'empty.test.ts': "import { test } from 'vitest';\ntest('nothing', () => {});" });
  return peer(dir, 'vitest/vitest.mjs', 'run');
}

function scanOf(tools: number, dir = folderOf(manyTools(tools)), cache: 'cold' | 'warm' = 'cold'): Work {
  const isWhole = ({ scan }) => scan.tools.filter(({ writes }) => writes.length === 2).length === tools;
  return deskcheck(dir, ['scan'], cache, isWhole);
}

function checkOf(journeys: number, dir = folderOf(fiveTools(journeys)), cache: 'cold' | 'warm' = 'cold'): Work {
  const isWhole = ({ status, contracts: [{ exploration, questions }] }) =>
    status === 'passed' && exploration.paths > 200 && questions.length === journeys * 3;
  measure(dir, [CLI, 'approve', '--runs', '0']);
  return deskcheck(dir, ['check'], cache, isWhole);
}

function formOf(count: number, fieldsATool: number): Work {
  const dir = folderOf(manyQuestions(count, fieldsATool));
  const isWhole = ({ status, contracts: [{ exploration, questions }] }) =>
    status === 'passed' && exploration.paths === 250 && questions.length === count;
  measure(dir, [CLI, 'check', '--update', '--runs', '0']);
  return deskcheck(dir, ['check'], 'cold', isWhole);
}

function auditOf(chats: number): Work {
  const contract = { agent: { framework: 'plain' }, receipts: [{ tool: 'file_claim', reference: 'reference' }] };
  const dir = folderOf({
    'specs/claims.contract.ts': `export default ${JSON.stringify(contract)}`,
    'logs.jsonl': Array.from({ length: chats }, (_, number) => JSON.stringify(chat(number))).join('\n'),
  });
  return deskcheck(dir, ['audit', 'logs.jsonl'], 'cold', ({ audit }) => audit.receipts.issued === chats);
}

/** The medians of each. They take turns, so that a busy moment slows them all, and the first round is not counted. */
function inTurns(works: Work[], count = Number(rounds)) {
  const samples = Array.from({ length: count + 1 }, () => works.map((work) => work())).slice(1);
  return works.map((_, at) => ({
    seconds: median(samples.map((round) => round[at].seconds)),
    memory: median(samples.map((round) => round[at].memory)),
  }));
}

function row(name: string, ours, theirs, most: number, mostMemory = Infinity): void {
  const ratio = ours.seconds / theirs.seconds;
  const isMet = ratio <= most && ours.memory < mostMemory;
  if (!isMet) process.exitCode = 1;
  const figures = ({ seconds, memory }) => `${seconds.toFixed(2)} s, ${memory.toFixed(0)} MB`;
  const verdict = `${ratio.toFixed(2)} times (at most ${most})${isMet ? '' : '  MISSES THE TARGET'}`;
  console.log(`${name.padEnd(44)} ${figures(ours)} against ${figures(theirs)}: ${verdict}`);
}

const PARTS = {
  scan() {
    const dir = folderOf(manyTools(1000));
    const [knip, cold, warm] = inTurns([peer(dir, 'knip/bin/knip.js'), scanOf(1000, dir), scanOf(1000, dir, 'warm')]);
    row('scan, no cache, against knip', cold, knip, 1.5, MOST_MEMORY);
    row('scan, nothing changed, against knip', warm, knip, 0.5);
    const own = folderOf(ownSource());
    const real = deskcheck(own, ['scan'], 'cold', ({ scan }) => scan.tools.length > 0);
    const [ownKnip, ours] = inTurns([peer(own, 'knip/bin/knip.js', '--no-exit-code', '--no-config-hints'), real], few);
    row("scan of deskcheck's source, against knip", ours, ownKnip, 3);
  },
  check() {
    const dir = folderOf(fiveTools(3));
    const works = [emptyVitest(), checkOf(3, dir), checkOf(3, dir, 'warm')];
    const [vitest, cold, warm] = inTurns(works);
    row('check, no cache, against empty Vitest', cold, vitest, 2.5);
    row('check, nothing changed, against empty Vitest', warm, vitest, 1.25);
  },
  databases() {
    const [dirs, vitest] = [[folderOf(fiveToolsOn('postgres')), folderOf(fiveToolsOn('sqlite'))], emptyVitest()];
    const [prisma, sqlite] = dirs.map((dir) => checkOf(3, dir, 'warm'));
    const [empty, ...ours] = inTurns([vitest, prisma, sqlite]);
    // An engine is in the child, whose memory no other row counts.
    const [first, second] = dirs.map((dir, at) => ({ ...ours[at], memory: ours[at].memory + childMemory(dir) }));
    row('check on Prisma, against empty Vitest', first, empty, 10, 1024);
    row('check on SQLite, against empty Vitest', second, empty, 3, 1024);
  },
  questions() {
    for (const fields of [10, 1]) {
      const [small, large] = inTurns([formOf(100, fields), formOf(400, fields)], few);
      row(`400 questions against 100, ${fields} a tool`, large, small, 5, 500);
    }
  },
  growth() {
    const sizes = { tools: [scanOf, 1000], journeys: [checkOf, 30], logs: [auditOf, 30_000] } as const;
    for (const [name, [workOf, size]] of Object.entries(sizes)) {
      const [small, large] = inTurns([workOf(size), workOf(size * 10)], few);
      row(`${size * 10} ${name} against ${size}`, large, small, 10, small.memory * 10);
    }
  },
};

for (const [name, part] of Object.entries(PARTS)) if (name.includes(only)) part();
