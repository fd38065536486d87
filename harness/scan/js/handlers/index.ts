// Finds the code that may handle a transfer to a person, wherever it is, and the code that acts on it afterwards.
import { ts } from '#ts-morph';
import { listens } from '../../../guess/client.js';
import { namesTheTool } from '../../../guess/parameters.js';
import { isTransferFlag, isTransferToPerson, leavesWord, putsThrough } from '../../../guess/transfer.js';
import { groupBy, unique } from '../../../json/lists.js';
import { memoize } from '../../../json/memoize.js';
import type { JsonObject } from '../../../model/json.js';
import type { Follower, Handler, Place } from '../../../model/scan.js';
import { escapeRegExp } from '../../../text/patterns.js';
import { wordsOf } from '../../../text/words.js';
import { textAt } from '../describe/schema.js';
import { descendants } from '../describe/uses.js';
import type { Machine } from '../machine.js';
import { encloses, lastName } from '../source/syntax.js';
import { declarationOf, declaredFields, normalise, type Definition } from '../tools/definitions.js';
import { selectTools } from '../tools/select.js';
import { schemaOfFields, schemaOfSite } from './asked.js';
import { doesWork, followersIn, type FindFollowers } from './followers.js';
import { linksOf } from './links.js';
import { chosenBy, entryOf, isCallable, readsArguments, routeOf, sitesIn, type Site } from './sites.js';

/** A tool that the model is told of. */
interface Known {
  names: string[];
  schema?: JsonObject;
  /** Its functions, or its branches of dispatchers. */
  nodes: ts.Node[];
  isTransfer: boolean;
  writes: boolean;
}

/** How surely a site is what an agent runs to hand over, the surest first. */
const KINDS: Handler['kind'][] = ['tool', 'branch', 'flag', 'function', 'route'];
const METHODS = /^(execute|handler|handle|run|func|fn|invoke|_call|callback|default)$/;
const NOT_THE_AGENT = /x$|\/(public|static|scripts?|migrations?|seeds?|components|hooks|mocks?|evals?|frontend)\//;
const CALLED_BY_A_PLATFORM = /tool|function|webhook|vapi|retell|eleven|voice/i;
/** What every site of interest has in its text. It spares most files the walk. */
const MAY_HAND_OVER =
  /transf|escal|hand.?o(ff|ver)|huma|operat|atend|asesor|conseill|mitarbeit|live.?agent|dial|ticket|callback|notif|take.?message/i;

const QUOTED_NAME = /(?<=(['"]))[^'"\n]{1,100}(?=\1)/g;

type Test = (name: string, description?: string) => boolean;

function knownTools(machine: Machine, handsOver: Test): Known[] {
  const describe = (definition: Definition, names: string[], nodes: ts.Node[]): Known => {
    const fields = declaredFields(machine, definition);
    const description = textAt(declarationOf(machine, definition), 'description');
    const isTransfer =
      names.some((name) => handsOver(name, description)) ||
      nodes.some((node) => putsThrough(names[0]!, node.getText()));
    const { accesses = [], columns = [] } = definition.run ?? {};
    const writes = [...accesses, ...columns].some(({ kind, isFixed }) => kind === 'write' && !isFixed);
    return { names, nodes, schema: fields && schemaOfFields(fields), isTransfer, writes };
  };
  const defined = selectTools(machine)
    .filter(({ role }) => role === 'tool' || role === 'node')
    .map(({ name, aliases, definition, definitions }) => {
      const nodes = [definition, ...definitions].flatMap(({ body, node }) =>
        Array.isArray(body) ? body.map((closure) => closure.node) : [node],
      );
      return describe(definition, [name, ...aliases], nodes);
    });
  const listed = [...machine.manifest.keys()]
    .filter((name) => !defined.some(({ names }) => names.includes(name)))
    .map((name) => describe({ name } as Definition, [name], []));
  return [...defined, ...listed];
}

/** The site's own name: for `execute`, that of what it is a method of. A route goes by the end of its path. */
function ownName({ node, names }: Site): string {
  const path = isCallable(node) && routeOf(node);
  if (path) return path.split('/').findLast((part) => /^[a-z]/i.test(part)) ?? '';
  return names.findLast((name) => !METHODS.test(name)) ?? '';
}

/** The names, as `normalise` gives them, of the tools that a site may be named after. */
function toolNamesFor(site: Site): string[] {
  if (site.label.includes('~')) return [];
  const own = normalise(ownName(site));
  return [own, own.replace(/^(handle|execute|run|on)|(tool|handler|node|function)$/g, '')];
}

function kindBy(handsOver: Test, site: Site): Handler['kind'] | undefined {
  const { node } = site;
  const name = ownName(site);
  if (!isCallable(node)) {
    const { subject } = chosenBy(node)!;
    if (subject && namesTheTool(subject.getText()) && handsOver(name)) return 'branch';
    const isState = subject && /status|state|mode|role|sender|from|by$|source|author/i.test(lastName(subject));
    return isTransferFlag(name) && !isState ? 'flag' : undefined;
  }
  if (site.label.includes('~') || !(handsOver(name) || putsThrough(name, node.getText()))) return undefined;
  const route = routeOf(node);
  if (route === undefined) return 'function';
  return CALLED_BY_A_PLATFORM.test(route + node.getSourceFile().fileName.split('/').slice(-4).join())
    ? 'branch'
    : 'route';
}

/** The surest first: the tool's own function, a dispatcher's branch that takes its arguments, and a function of its name. */
function rankOf({ node }: Site, tool: Known): number {
  if (isCallable(node)) return tool.nodes.includes(node) ? 0 : 2;
  const takesArguments = readsArguments(node);
  return ts.isCaseClause(node) && takesArguments ? 1 : takesArguments ? 2.5 : 3;
}

function takesArgumentsSingly({ node }: Site, schema?: JsonObject): boolean {
  return isCallable(node) && Object.hasOwn(Object(schema?.properties), lastName(node.parameters[0]?.name));
}

/** Where a tool has no name but its variable's, a model knows it by its key under `tools`. */
function keyAmongTools(variable: string, files: ts.SourceFile[]): string | undefined {
  const listed = new RegExp(`\\btools: *\\{[^{}]*?\\b(\\w+): *${escapeRegExp(variable)}\\s*[,}]`);
  return files.map(({ text }) => listed.exec(text)?.[1]).find(Boolean);
}

/** A listener waits for the handler, and a factory only makes it. */
function mayHandle({ node }: Site, others: Site[]): boolean {
  if (!isCallable(node)) return doesWork(node);
  const isListener = ts.isCallExpression(node.parent) && listens(lastName(node.parent));
  return (
    !isListener && !others.some((other) => other.node !== node && isCallable(other.node) && encloses(node, other.node))
  );
}

function handlersBy(handsOver: Test, machine: Machine, placeOf: (node: ts.Node) => Place): Handler[] {
  const kindOf = memoize((site: Site) => kindBy(handsOver, site));
  const tools = knownTools(machine, handsOver);
  const wanted = tools.filter(({ isTransfer, writes }) => isTransfer || writes);
  const ownFiles = new Set(wanted.flatMap(({ nodes }) => nodes.map((node) => node.getSourceFile())));
  const transfers = tools.filter(({ isTransfer }) => isTransfer);
  const files = [...machine.sources.scanned].filter(
    (file) =>
      ownFiles.has(file) ||
      MAY_HAND_OVER.test(file.fileName + file.text) ||
      transfers.some(({ names }) => file.text.includes(names[0]!)),
  );
  const isAgents = (file: ts.SourceFile): boolean =>
    ownFiles.has(file) || !NOT_THE_AGENT.test(`/${placeOf(file).file}`);
  const agentFiles = [...machine.sources.scanned].filter(isAgents);
  const sites = files.filter(isAgents).flatMap(sitesIn);
  const sitesByNode = new Map(sites.map((site) => [site.node, site]));
  const sitesByName = groupBy(
    sites.flatMap((site) => toolNamesFor(site).map((name) => ({ name, site }))),
    ({ name }) => name,
  );
  const order = new Map(sites.map((site, at) => [site, at]));
  const flags = sites.filter((site) => !isCallable(site.node) && kindOf(site) === 'flag');
  const quoted = new Set(files.flatMap(({ text }) => text.match(QUOTED_NAME) ?? []));
  const listing = files.filter(({ text }) => /\btools: *\{/.test(text));
  const sitesNaming = memoize((name: string) => agentFiles.filter(({ text }) => text.includes(name)).flatMap(sitesIn));
  let findFollowers: FindFollowers | undefined;
  const followersOf = (site: Site, names: string[], isTool: boolean): Follower[] =>
    (findFollowers ??= followersIn(files, machine.sources.survey.imports, placeOf))(entryOf(site), names, isTool);
  /** A platform knows a tool by the name that the source gives it in a string. */
  const asSpelt = (name: string, kind: Handler['kind']): string => {
    const snake = wordsOf(name).join('_');
    return kind !== 'flag' && quoted.has(snake) ? snake : name;
  };
  const handlerOf = (site: Site, kind: Handler['kind'], known?: Known): Handler => {
    const names = known?.names ?? [asSpelt(ownName(site), kind)];
    const key = quoted.has(names[0]!) ? undefined : keyAmongTools(names[0]!, listing);
    const [tool, ...aliases] = unique([key ?? names[0]!, ...names]) as [string];
    const isRoute = routeOf(entryOf(site)) !== undefined && isCallable(site.node);
    const onlySaves = known?.isTransfer === false || undefined;
    return {
      ...{ ...placeOf(site.node), tool, aliases, kind, label: site.label, onlySaves },
      schema: known?.schema ?? schemaOfSite(site, kind !== 'flag' && !isCallable(site.node)),
      isPositional: takesArgumentsSingly(site, known?.schema) || undefined,
      isInferred: !known?.schema && !isRoute && kind !== 'branch' && kind !== 'tool',
      links: linksOf(site, sitesNaming).map(({ name, site: { node, label } }) => ({
        name,
        label,
        file: placeOf(node).file,
      })),
      // A flag's name is no tool's, so code that tests it again does not see a call.
      followers: onlySaves ? [] : followersOf(site, kind === 'flag' ? [] : [tool, ...aliases], kind === 'tool'),
    };
  };
  const taken: Site[] = [];
  const ofTools = wanted.flatMap((tool) => {
    const namesakes = tool.isTransfer ? tool.names.flatMap((name) => sitesByName.get(normalise(name)) ?? []) : [];
    const own = unique([
      ...tool.nodes.flatMap((node) => sitesByNode.get(node as Site['node']) ?? []),
      ...namesakes.map(({ site }) => site),
    ]).sort((a, b) => order.get(a)! - order.get(b)!);
    // The code that calls the tool's dispatcher, and then acts on a flag in the result, holds the whole transfer.
    const entries = own.map((site) =>
      ownName({ ...site, ...sitesIn(site.node.getSourceFile()).find(({ node }) => node === entryOf(site)) }),
    );
    const callsIt = (site: Site): boolean =>
      descendants(entryOf(site)).some(
        (node) => ts.isCallExpression(node) && node.end < site.node.getStart() && entries.includes(lastName(node)),
      );
    if (tool.isTransfer) own.push(...flags.filter((site) => !own.includes(site) && callsIt(site)));
    taken.push(...own);
    // A function that only shares the tool's name, and that the tool's own does not call, shows nothing about it.
    const written = tool.nodes.filter(isCallable).map((node) => node.body.getText());
    const isUnrelated = (site: Site): boolean =>
      rankOf(site, tool) === 2 && written.length > 0 && !written.some((text) => text.includes(`${ownName(site)}(`));
    return own
      .filter((site) => mayHandle(site, own) && !isUnrelated(site))
      .sort((a, b) => rankOf(a, tool) - rankOf(b, tool))
      .map((site) => handlerOf(site, 'tool', tool));
  });
  // One branch decides to hand over, and another does it. That one waits for something.
  const waits = ({ node }: Site): number => Number(/\bawait\b/.test(node.getText()));
  const named = sites.filter((site) => kindOf(site) && !taken.includes(site)).sort((a, b) => waits(b) - waits(a));
  const others = named
    .filter((site) => mayHandle(site, [...taken, ...named]))
    .map((site) => handlerOf(site, kindOf(site)!));
  return [...ofTools, ...others].sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind));
}

/**
 * The handlers of each transfer, the likeliest first, and then those of the tools that save something. Where no tool is
 * a transfer, one that leaves word for a person is taken for it.
 */
export function findHandlers(machine: Machine, placeOf: (node: ts.Node) => Place): Handler[] {
  const found = handlersBy(isTransferToPerson, machine, placeOf);
  if (found.some(({ kind, onlySaves }) => !onlySaves && (kind === 'tool' || kind === 'branch'))) return found;
  const either: Test = (name, description) => isTransferToPerson(name, description) || leavesWord(name, description);
  const isNew = (handler: Handler): boolean =>
    !handler.onlySaves && !found.some(({ tool, onlySaves }) => tool === handler.tool && !onlySaves);
  const more = handlersBy(either, machine, placeOf).filter(isNew);
  const rest = found.filter(({ tool }) => !more.some((handler) => handler.tool === tool));
  return [
    ...rest.filter(({ onlySaves }) => !onlySaves),
    ...more.map((handler) => ({ ...handler, leavesWord: true as const })),
    ...rest.filter(({ onlySaves }) => onlySaves),
  ];
}
