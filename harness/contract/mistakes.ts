import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { frameworkOf, frameworks } from '../frameworks/index.js';
import { suggest } from '../guess/likely.js';
import { isObject, leavesOf, same } from '../json/values.js';
import type { Contract, Spec } from '../model/contract.js';
import { LIMITS } from '../model/limits.js';
import type { ToolInfo } from '../model/run.js';
import { coveredBy, covers, parseArgument } from '../notation/fact-name.js';
import { handoffWording, isForReceiver } from '../notation/handoff.js';
import { takenFromResults, toolReturning } from '../notation/results.js';
import { slugOf } from '../system/files.js';

function* databaseMistakes({ agent, databases }: Spec): Generator<string> {
  if (databases && agent.root !== undefined)
    yield `databases: ${agent.framework} tools cannot use them. Mock the module that has the client.`;
}

function* journeyMistakes(spec: Spec): Generator<string> {
  const slugs = new Map<string, string>();
  for (const [name, { steps }] of Object.entries(spec.journeys)) {
    const slug = slugOf(name);
    if (slug === '' || Buffer.byteLength(slug) > 200)
      yield `journeys.${name}: a name needs a letter or digit, and at most 200 bytes`;
    else if (slugs.has(slug))
      yield `journeys.${name}: "${slugs.get(slug)}" has the same fixture, ${slug}.json. Rename one.`;
    slugs.set(slug, name);
    if (steps.length > LIMITS.steps)
      yield `journeys.${name}: it has ${steps.length} steps, and the limit is ${LIMITS.steps}. Split it.`;
    for (const step of steps) {
      for (const [key, value] of Object.entries('set' in step ? step.set : {})) {
        const parts = leavesOf(value, [key]).map((leaf) => leaf.path.join('.'));
        const literals = [spec.setSchemas?.[key]?.enum ?? []].flat();
        if (
          coveredBy(spec.modelSets, key) ||
          literals.some((literal) => same(literal, value)) ||
          (parts.length > 0 && parts.every((part) => coveredBy(spec.modelSets, part)))
        )
          continue;
        const given = literals.map((literal) => JSON.stringify(literal)).join(' or ');
        const own = frameworkOf(spec).explainSet?.(key, spec);
        if (given && !own)
          yield `journeys.${name}: a step sets "${key}" to ${JSON.stringify(value)}, but the agent only ever sets it to ${given}.`;
        else
          yield `journeys.${name}: a step sets "${key}", ${own ?? 'which the model may not set. Call the tool that writes it, or add it to modelSets.'}`;
      }
    }
  }
}

function* handoffMistakes({ handoff, questions, wording }: Spec): Generator<string> {
  if (isForReceiver({ handoff }) && handoff.outlets.length > 1)
    yield 'handoff.package: a receiving agent is a desk of its own. Give the other outlets a second contract.';
  if (handoff.history && !isForReceiver({ handoff }))
    yield 'handoff.history: it is checked only with package: { receiver: true }';
  const needs = (['stillNeeds', 'withheld', 'maxBytes', 'screen', 'doNotAsk'] as const).filter(
    (key) => handoff[key] !== undefined,
  );
  const users = [...needs.map((key) => `handoff.${key}`), ...(Object.keys(questions).length > 0 ? ['questions'] : [])];
  if (handoff.returnedScreen !== undefined) users.unshift('handoff.screen');
  if (handoffWording({ wording }).length > 0) users.push('wording');
  if (handoff.tools.length > 0) return;
  if (handoff.outlets.length > 0) yield 'handoff.tool: name the tool that sends the package';
  else if (users.length > 0)
    yield `handoff.tool: name the transfer. Without it, ${users.join(' and ')} cannot be checked.`;
}

function* factMistakes(spec: Spec): Generator<string> {
  for (const [id, { fact, when = {} }] of Object.entries(spec.questions)) {
    for (const secret of Object.keys(when).filter((name) => coveredBy(spec.secrets, name)))
      yield `questions.${id}.when: "${secret}" is a secret, and an approval would hold its value. Name the outcome that it decides.`;
    if (coveredBy(spec.secrets, fact)) yield `questions.${id}: "${fact}" is a secret, so no package may answer with it`;
  }
  for (const name of Object.keys(spec.reveals ?? {})) {
    if (spec.secrets.some((secret) => covers(secret, name) || covers(name, secret))) continue;
    yield `reveals.${name}: it is not in secrets.${suggest(name, spec.secrets)}`;
  }
  const ids = Object.keys(spec.questions);
  for (const [id, { spoken, promises }] of Object.entries(spec.wording)) {
    if (spoken === 'before' && !promises)
      yield `wording.${id}.promises: "before" wording needs 'everything' or a list of question ids`;
    for (const promised of typeof promises === 'object' ? promises : []) {
      if (!ids.includes(promised))
        yield `wording.${id}.promises: there is no question "${promised}".${suggest(promised, ids)}`;
    }
  }
}

function* receiptMistakes({ receipts = [], wording }: Spec): Generator<string> {
  const tools = receipts.map(({ tool }) => tool);
  for (const [id, { spoken, source }] of Object.entries(wording)) {
    if (!('receipt' in source)) continue;
    if (!tools.includes(source.receipt))
      yield `wording.${id}.source: "${source.receipt}" is not a tool in receipts.${suggest(source.receipt, tools)}`;
    if (spoken !== 'after') yield `wording.${id}.spoken: a receipt is spoken 'after' its action`;
  }
}

function* agentMistakes({ agent, dir, standIns }: Spec): Generator<string> {
  if (agent.handlers && !standIns) yield 'agent.handlers: a handler is entered with stand-ins. Add standIns: true';
  for (const field of agent.handlers ? (['signature', 'dispatch', 'tools'] as const) : [])
    if (agent[field])
      yield `agent.${field}: it does nothing beside agent.handlers, whose parameters are filled by name from the arguments and from start. Remove one of the two.`;
  if (standIns && agent.root !== undefined) yield 'standIns: they are for TypeScript and JavaScript tools only';
  if (frameworkOf({ agent }).project) {
    if (agent.root === undefined) yield "agent.root: name the project's folder, as in '..'";
  } else if (agent.module === undefined) yield 'agent.module: name the module that exports the tools';
  if (agent.root !== undefined && !existsSync(resolve(dir, agent.root))) yield `agent.root: there is no ${agent.root}`;
}

/** The fields that only other frameworks take. */
function* foreignFields({ agent, journeys, wording }: Spec): Generator<string> {
  const { fields: own = [] } = frameworkOf({ agent });
  for (const { name: owner, fields = [] } of frameworks) {
    for (const field of fields.filter((each) => !own.includes(each))) {
      const has = (entry: object): boolean => Reflect.get(entry, field) !== undefined;
      const only = `it is for the ${owner} framework only`;
      if (has(agent)) yield `agent.${field}: ${only}`;
      for (const [id, { source }] of Object.entries(wording)) if (has(source)) yield `wording.${id}.source: ${only}`;
      for (const [name, { steps }] of Object.entries(journeys))
        if (steps.some(has)) yield `journeys.${name}: ${field}: ${only}`;
    }
  }
}

function* allowMistakes({ allow = [] }: Spec): Generator<string> {
  for (const entry of allow) {
    if (/^(\w+:\/\/)?[^\s/*]+:\d+\/?$|^(exec|addon) \S+$|^worker$|^[/\\]/.test(entry)) continue;
    yield `allow: "${entry}" would match nothing. Write a host and port ("localhost:5432"), a socket's path, "exec name", "addon name" or "worker".`;
  }
}

const PLACEHOLDERS = ['$name', '$args', '$json', '$state', '$send', '$context'];

function* homeMadeMistakes({ agent, backend, journeys }: Spec): Generator<string> {
  for (const { value } of leavesOf([...(agent.signature ?? [])])) {
    const word = /^\$[a-z][^.]*/i.exec(String(value))?.[0];
    if (word && !PLACEHOLDERS.includes(word))
      yield `agent.signature: there is no ${word}. Use ${PLACEHOLDERS.join(', ')}.`;
  }
  const replies = [backend, ...Object.values(journeys).map((journey) => journey.backend)].flatMap(Object.entries);
  for (const [entry, { remembers }] of replies) {
    if (remembers === true && !entry.startsWith('*'))
      yield `backend.${entry}: a stub that remembers takes both writes and reads. Write '${entry.replace(/^\S+/, '*')}'.`;
  }
}

function* fromMistakes({ journeys }: Spec): Generator<string> {
  for (const [name, { steps }] of Object.entries(journeys)) {
    const called: string[] = [];
    for (const step of steps) {
      if ('set' in step && takenFromResults(step.set).length > 0)
        yield `journeys.${name}: $from is for a tool's arguments, not for a set step`;
      if (!('tool' in step)) continue;
      for (const { $from, path = '', ...others } of takenFromResults(step.args)) {
        if (!called.includes($from))
          yield `journeys.${name}: ${step.tool} takes an argument from ${$from}, which no earlier step calls.${suggest($from, called)}`;
        if (Object.keys(others).length > 0 || (typeof path !== 'string' && !Array.isArray(path)))
          yield `journeys.${name}: write { $from: '${$from}', path: 'a.b' }, with no other field`;
      }
      called.push(step.tool);
    }
  }
}

/** These show only in a journey as it is written. */
export function secondCustomerMistakes({ journeys = {} }: Contract): string[] {
  return Object.entries(journeys).flatMap(([name, journey]) => {
    const steps = 'steps' in journey ? journey.steps : journey;
    const others = steps.filter((step) => typeof step === 'object' && 'otherCustomer' in step);
    if (others.length > 1) return `journeys.${name}: it may have one otherCustomer step. Write a journey for each.`;
    return others[0] === steps.at(-1)
      ? `journeys.${name}: otherCustomer must come before a step of this customer's`
      : [];
  });
}

/** The mistakes that matter to an audit, which loads no agent and runs no journey. */
export function auditMistakesIn(spec: Spec): string[] {
  return [...factMistakes(spec), ...receiptMistakes(spec)];
}

/** The rules that a contract names and that do not exist. Most name none, and the rules are then not loaded here. */
export async function unknownRules(spec: Spec): Promise<string[]> {
  const named = [...Object.keys(spec.rules ?? {}), ...spec.ignore.map((entry) => entry.rule)];
  if (named.length === 0) return [];
  const { ruleIds } = await import('../rules/index.js');
  return named.filter((id) => !ruleIds.includes(id)).map((id) => `there is no rule "${id}".${suggest(id, ruleIds)}`);
}

/** Mistakes that the schema cannot see, one line each. */
export function mistakesIn(spec: Spec): string[] {
  return [
    ...agentMistakes(spec),
    ...foreignFields(spec),
    ...databaseMistakes(spec),
    ...journeyMistakes(spec),
    ...fromMistakes(spec),
    ...homeMadeMistakes(spec),
    ...allowMistakes(spec),
    ...handoffMistakes(spec),
    ...auditMistakesIn(spec),
  ];
}

/** Names of tools and arguments that the loaded agent does not have. */
export function unknownNames(spec: Spec, tools: ToolInfo[]): string[] {
  const names = tools.map((tool) => tool.name);
  const { ownTools = [], explainMissing } = frameworkOf(spec);
  const check = (where: string, name: string, args: string[] = []): string[] => {
    if (name.includes('*')) return [];
    const tool = tools.find((candidate) => candidate.name === name);
    const namesakes = names.filter((other) => other.endsWith(`.${name}`));
    if (!tool && namesakes.length > 1) {
      const fix =
        new Set(namesakes).size > 1
          ? `Write ${namesakes.join(' or ')}.`
          : 'Name a list with one of them in agent.export.';
      return [`${where}: the agent has ${namesakes.length} tools named "${name}". ${fix}`];
    }
    if (!tool && ownTools.includes(name) && where.startsWith('journeys.')) return [];
    if (!tool) {
      const cause = explainMissing?.(name, spec);
      return [`${where}: the agent has no tool "${name}".${cause ? ` ${cause}` : suggest(name, names)}`];
    }
    const { properties, additionalProperties } = tool.schema ?? {};
    if (!isObject(properties) || additionalProperties) return [];
    const known = Object.keys(properties);
    return args
      .filter((arg) => !arg.includes('*') && !known.some((key) => covers(key, arg)))
      .map((arg) => `${where}: ${name} has no argument "${arg}".${suggest(arg, known)}`);
  };
  const checkFact = (where: string, fact: string): string[] => {
    const parsed = parseArgument(fact);
    const returning = toolReturning(fact);
    if (returning) return check(where, returning);
    return parsed ? check(where, parsed.tool, [parsed.argument]) : [];
  };
  return [
    ...spec.handoff.tools.flatMap((name) => check('handoff.tool', name)),
    ...(spec.receipts ?? []).flatMap(({ tool }) => check('receipts', tool)),
    ...Object.entries(spec.journeys).flatMap(([name, { steps, overlap }]) =>
      [...steps, ...(overlap?.other?.steps ?? [])].flatMap((step) =>
        'tool' in step ? check(`journeys.${name}`, step.tool, Object.keys(step.args ?? {})) : [],
      ),
    ),
    ...Object.entries(spec.questions).flatMap(([id, { fact, when = {} }]) =>
      [fact, ...Object.keys(when)].flatMap((name) => checkFact(`questions.${id}`, name)),
    ),
    ...spec.secrets.flatMap((fact) => checkFact('secrets', fact)),
  ];
}
