import { unique } from '../../../json/lists.js';
import type { Report } from '../../../model/report.js';
import { untestedNote } from '../../../text/messages.js';
import { list, section } from '../blocks.js';
import type { Section } from '../document.js';

const OF_RUNS = [
  'That the model will behave. The tools ran with no model, so it may still skip a tool, mishear an answer or reword a line.',
  'That real systems will answer as the test’s stand-ins do, or that every possible conversation was tried.',
  'That the list of questions is complete. A question or secret that the contract does not name is not checked, and neither is something that the customer said and no tool saved.',
  'That every value is right. A scrambled value, an inverted yes or no, or one that should have been cleared can pass. So can a scrambled PIN that is sent only on success.',
  'That customers will repeat less, or that calls will be shorter. The desk may ask whatever its screen shows, and only a review of real calls can tell.',
];

const OF_AUDITS = [
  'That other conversations are like these. Each figure describes only the sample named beside it.',
  'That a filled field is right. Package coverage counts filled fields, and says nothing of how often customers repeat themselves or how long calls take.',
  'That the customer heard or understood a reference. A log shows only that it was sent.',
  'That every false promise was found. Promises are recognised by their wording, and an unusual one can be missed.',
  'That the agent’s code is sound today. No tool was run.',
];

const OF_SCANS = [
  'That any fact reaches the desk, or that any secret is kept. That needs a contract and a check.',
  'That the list is complete. The source was read and not run, so some reads and writes can be missed.',
];

export function limitsSection({ contracts, audit, scan }: Report): Section | undefined {
  const limits = audit ? OF_AUDITS : contracts?.length ? OF_RUNS : scan?.tools.length ? OF_SCANS : [];
  const versions = unique(contracts?.flatMap(({ untested = [] }) => untested.map(untestedNote)) ?? []).map(
    (note) => `That this version of the SDK acts as the tested ones do: ${note}.`,
  );
  return limits.length > 0 ? section('What these checks do not prove', list([...versions, ...limits])) : undefined;
}
