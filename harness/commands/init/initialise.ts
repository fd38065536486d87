import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { locateContracts } from '../../contract/locate.js';
import { toolsLeftOut } from '../../evidence/left-out.js';
import { scanFolder } from '../../evidence/scan.js';
import { listOf } from '../../json/lists.js';
import type { EngineSetup } from '../../model/database.js';
import { CannotCheck } from '../../model/error.js';
import type { Report, ToolsLeftOut } from '../../model/report.js';
import type { Scan } from '../../model/scan.js';
import { writeTogether } from '../../store/write.js';
import { shownPath } from '../../system/files.js';
import { count, leftOutNote } from '../../text/messages.js';
import { CONTRACT_FILE, type Draft } from './attempt.js';
import { draftContract } from './draft.js';
import { printContract, SPEC } from './print.js';
import { stepToNpmTest } from './test-script.js';
import { verdictOn } from './verdict.js';

const SPEC_FILE = 'specs/handoff.spec.ts';

function describeEngine({ name, schema: { files } }: EngineSetup): string {
  if (files.length === 0) return `database: ${name}`;
  return `database: ${name}, with the schema in ${files[0]}${files.length > 1 ? ` and ${count(files.length - 1, 'more file')}` : ''}`;
}

function foundIn(
  {
    contract: { agent, handoff, questions = {}, secrets = [], env = {}, databases = {} },
    tools,
    engines = [],
    wordingFrom = [],
  }: Draft,
  unrun: ToolsLeftOut | undefined,
): string[] {
  const amount = unrun
    ? `${unrun.of - unrun.names.length} of the ${unrun.of} tools in the source`
    : count(tools.length, 'tool');
  const list = (label: string, names: readonly string[]): string[] =>
    names.length > 0 ? [`${label}: ${names.join(', ')}`] : [];
  return [
    `agent: ${agent.framework}, in ${(agent.module ?? agent.root)!.replace(/^\.\.(\/|$)/, '') || 'this folder'}${tools.length > 0 ? `, with ${amount}` : ''}`,
    ...engines.filter(({ name }) => name in databases).map(describeEngine),
    ...list('transfer', listOf(handoff?.tool)),
    ...list(
      'questions',
      Object.values(questions).map(({ fact }) => fact),
    ),
    ...list('wording', wordingFrom),
    ...list('secrets', secrets),
    ...list('dummy environment', Object.keys(env)),
  ];
}

function nextSteps(
  { contract, obstacle, leftOut = new Map(), sent = [], otherReceivers = [], unserved }: Draft,
  unrun: ToolsLeftOut | undefined,
  isNew: boolean,
  cwd: string,
): string[] {
  const isTried = isNew && contract.journeys !== undefined;
  const steps = [
    isNew &&
      !isTried &&
      !obstacle &&
      `${CONTRACT_FILE} checks the routes as they are written. Add journeys to simulate them.`,
    isNew && unserved,
    isNew && obstacle && `The draft does not run yet. Mend the cause above in ${CONTRACT_FILE}.`,
    isTried &&
      !obstacle &&
      !contract.handoff &&
      'No transfer to a person was found, so the draft only records a fixture. Name the tool and its package in `handoff`.',
    isTried &&
      !obstacle &&
      contract.handoff &&
      Object.keys(contract.questions ?? {}).length === 0 &&
      'No question could be drafted. List what your desk asks under `questions`: without them, the facts are not checked.',
    isTried &&
      `Read ${CONTRACT_FILE}. Its arguments and questions are guesses: keep the questions that your desk really asks.`,
    isNew && unrun && `The draft ${leftOutNote(unrun)}`,
    isNew &&
      leftOut.size > 0 &&
      [
        'Add to the journey the tools that were left out:',
        ...[...leftOut].map(([tool, why]) => `${tool}: ${why}`),
      ].join('\n   '),
    isNew &&
      sent.length > 0 &&
      `The desk is sent the whole of ${sent.join(', ')}. If it should not be, add that to \`secrets\`.`,
    isNew &&
      otherReceivers.length > 0 &&
      `The draft covers what ${contract.handoff!.to} is given. Copy it for each other receiver: ${otherReceivers.join(', ')}.`,
    'Run `npx deskcheck check`.',
    (isTried || !isNew) &&
      'Add what the agent says about the transfer under `wording`, and run `npx deskcheck approve`.',
    `${stepToNpmTest(SPEC_FILE, cwd)} Commit specs/ and generated/.`,
  ];
  return steps.filter((step) => typeof step === 'string');
}

/** Of the agents in a folder, the first that has a transfer. */
async function scanOfAgent(cwd: string, dir: string): Promise<Scan> {
  const scans = await scanFolder({ cwd, dir: resolve(cwd, dir) }, (error) => {
    throw error;
  });
  return scans.find(({ tools }) => tools.some(({ transfer }) => transfer)) ?? scans[0]!;
}

/** Drafts a contract and the Vitest file for the agent under `dir`. A file that exists is left as it is. */
export async function initialise(
  report: Report,
  cwd: string,
  dir: string,
  onProgress?: (text: string) => void,
): Promise<void> {
  const { files } = await locateContracts([], cwd).catch(() => ({ files: [] }));
  const contracts = files.map((file) => shownPath(cwd, file));
  if (contracts.length === 0 && existsSync(resolve(cwd, CONTRACT_FILE)))
    throw new CannotCheck(
      'write-failed',
      `${CONTRACT_FILE} is in the way: it is not deskcheck's. Rename it, and run init again.`,
    );
  const kept = [
    ...contracts,
    ...[CONTRACT_FILE, SPEC_FILE].filter((file) => !contracts.includes(file) && existsSync(resolve(cwd, file))),
  ];
  const isNew = kept.every((file) => file === SPEC_FILE);
  onProgress?.('reading the source');
  const scan = await scanOfAgent(cwd, dir);
  const draft = await draftContract(scan, cwd, onProgress);
  const { agent, standIns } = draft.contract;
  const unrun = standIns ? toolsLeftOut(agent, scan, draft.tools) : undefined;
  const texts = {
    ...(isNew && { [CONTRACT_FILE]: printContract(draft.contract) }),
    ...(!kept.includes(SPEC_FILE) && { [SPEC_FILE]: SPEC }),
  };
  writeTogether(Object.entries(texts).map(([shown, text]) => ({ file: resolve(cwd, shown), shown, text })));
  if (isNew && draft.obstacle) report.errors.push(draft.obstacle);
  report.init = {
    found: isNew ? foundIn(draft, unrun) : [],
    written: Object.keys(texts),
    kept,
    next: nextSteps(draft, unrun, isNew, cwd),
  };
  if (!isNew || draft.obstacle) return;
  onProgress?.('checking the draft');
  const verdict = await verdictOn(cwd);
  if (Array.isArray(verdict)) report.errors.push(...verdict);
  else report.init.verdict = verdict;
}
