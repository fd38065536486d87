// A voice platform keeps the list of tools itself, and calls each as a route of the agent's server.
import { ts } from '#ts-morph';
import { isSessionId } from '../../../guess/variables.js';
import { textOf } from '../describe/schema.js';
import { descendants } from '../describe/uses.js';
import { functionAround } from '../flow/variables.js';
import type { Call } from '../interpret/calls.js';
import { exportOf, loadModule } from '../interpret/modules.js';
import type { Machine } from '../machine.js';
import { lastName } from '../source/syntax.js';
import type { Closure, ObjectValue, Value } from '../values.js';
import { functionsOf, stringOf } from '../values.js';
import type { Definition } from './definitions.js';
import { addDefinition, normalise, toolName } from './definitions.js';

/** An HTTP route. */
interface Endpoint {
  method: string;
  path: string;
  handler: Closure;
  node: ts.Node;
  router?: Value;
}

/** What the walks have seen of a project's server. */
export interface Server {
  endpoints: Endpoint[];
  /** The path that each router is mounted at. */
  mounts: Map<Value, { path: string; parent: Value }>;
  /** The declarations of tools that give a URL to call, each with the end of that URL. */
  webhooks: { url: string; declaration: ObjectValue }[];
}

const METHODS = ['post', 'put', 'patch', 'get'];

/** Notes `app.post('/tools/escalate', handler)` and `app.use('/tools', router)`. */
export function noteEndpoint({ run, server }: Machine, router: Value, method: string, { node, args }: Call): void {
  const path = args.length > 1 && run.kind !== 'tool' ? stringOf(args[0]) : undefined;
  if (!path?.startsWith('/')) return;
  const handler = functionsOf(args.at(-1)).at(-1);
  if (method === 'use' || method === 'route') server.mounts.set(args.at(-1)!, { path, parent: router });
  else if (handler && METHODS.includes(method)) server.endpoints.push({ method, path, handler, node, router });
}

function urlIn(object: ObjectValue, depth: number): string | undefined {
  const { value, node } = object.properties.get('url') ?? {};
  const written = node && ts.isPropertyAssignment(node) ? node.initializer : undefined;
  if (written && ts.isTemplateExpression(written)) return written.templateSpans.at(-1)!.literal.text;
  if (written && ts.isBinaryExpression(written)) return lastName(written.right);
  if (value || depth === 0) return textOf(value);
  return (
    [...object.properties.values()]
      .map(({ value }) => value.kind === 'object' && urlIn(value, depth - 1))
      .find(Boolean) || undefined
  );
}

/** Notes an object that may declare a tool, if it has a name and a URL. */
export function noteWebhook({ server }: Machine, declaration: ObjectValue): void {
  const url = urlIn(declaration, 1);
  if (url?.includes('/') && toolName(declaration)) server.webhooks.push({ url: url.replace(/\?.*/, ''), declaration });
}

/** The routes that are files, as `app/api/tools/escalate/route.ts` and `pages/api/tools/escalate.ts` are. */
function routeFiles(machine: Machine): Endpoint[] {
  return [...machine.sources.scanned].flatMap((file) => {
    const [, folder, page] =
      /.*\/app(\/.*)\/route\.\w+$|\/pages(\/api\/.*?)(?:\/index)?\.\w+$/.exec(file.fileName) ?? [];
    return (folder ? METHODS : page ? ['post'] : []).flatMap((method) => {
      const exported = exportOf(machine, loadModule(machine, file), page ? 'default' : method.toUpperCase());
      const handler = functionsOf(exported).at(-1);
      return handler ? { method, path: (folder ?? page)!, handler, node: handler.node } : [];
    });
  });
}

function mountOf(server: Server, router: Value | undefined, depth = 4): string {
  const mount = router && depth > 0 ? server.mounts.get(router) : undefined;
  return mount ? mountOf(server, mount.parent, depth - 1) + mount.path : '';
}

const fixedParts = (path: string): string[] => path.split('/').filter((part) => /^[\w-]+$/.test(part));

/** In `/tools/:name/toggle` the variable part is a tool, so the route only administers them. */
function isUnderTools(path: string): boolean {
  const parts = /\/tools?\/(.+)/.exec(path)?.[1]?.split('/');
  return parts?.every((part) => !/^[:[{]/.test(part) || isSessionId(part.replace(/\W/g, ''))) ?? false;
}

/** The tool that a route is: by a declaration that gives its URL, by its path, or because it answers a tool's call. */
function nameOf(machine: Machine, { method, path, handler, router }: Endpoint): string | undefined {
  const whole = mountOf(machine.server, router) + path;
  const parts = fixedParts(whole);
  const last = parts.at(-1);
  if (!last) return undefined;
  const declared = machine.server.webhooks.filter(({ url }) =>
    `/${fixedParts(url).join('/')}`.endsWith(`/${parts.join('/')}`),
  );
  if (declared.length === 1) return toolName(declared[0]!.declaration);
  if (declared.length > 1 || method !== 'post' || /^tools?$/.test(last)) return undefined;
  const answers = (node: ts.Node): boolean =>
    ts.isObjectLiteralExpression(node) &&
    node.properties
      .map(({ name }) => lastName(name))
      .sort()
      .join() === 'result,toolCallId';
  const isTool = isUnderTools(whole) || descendants(handler.node).some(answers);
  const listed = [...machine.manifest.keys()].find((name) => normalise(name) === normalise(last));
  return isTool ? (listed ?? last) : undefined;
}

/** The functions from which some tool is reached. */
function leadingTo({ callers }: Machine, tools: Definition[]): Set<ts.Node | undefined> {
  const functions = new Set<ts.Node | undefined>();
  for (const { body, node } of tools) {
    if (!Array.isArray(body)) functions.add(functionAround(node));
    else
      for (const closure of body)
        for (const call of callers.get(closure.node) ?? []) functions.add(functionAround(call));
  }
  for (const inner of functions)
    for (const place of inner ? [inner, ...(callers.get(inner) ?? [])] : []) functions.add(functionAround(place));
  return functions;
}

/** Makes a tool of each route that is one. A route that only leads to other tools is their dispatcher. */
export function matchEndpoints(machine: Machine): void {
  const endpoints = [...machine.server.endpoints, ...routeFiles(machine)];
  if (endpoints.length === 0) return;
  const tools = machine.definitions.filter(({ role }) => role === 'tool');
  const leading = leadingTo(machine, tools);
  const defined = new Set(tools.map(({ name }) => normalise(name ?? '')));
  for (const endpoint of endpoints) {
    const { handler, node } = endpoint;
    const name = nameOf(machine, endpoint);
    if (!name || defined.has(normalise(name)) || leading.has(handler.node)) continue;
    addDefinition(machine, { role: 'tool', node, name, body: [handler], parameters: ['arguments'], isEndpoint: true });
  }
}
