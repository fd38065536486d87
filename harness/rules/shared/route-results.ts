import type { History } from '../../model/contract.js';
import type { Evidence, PathEvidence, SourceEvidence } from '../../model/evidence.js';
import type { Route, RouteResult } from '../../model/route.js';
import { isSameName } from '../../text/words.js';
import { historySeen, routeTaken } from './history.js';

export function reasonFor(
  { spec }: SourceEvidence,
  { from = '', to }: Pick<RouteResult, 'from' | 'to'>,
): string | undefined {
  const entries = Object.entries(spec?.routes?.reasons ?? {}).map(([name, reason]) => ({
    ends: name.split(/-+>|→/),
    reason,
  }));
  const fits = (wanted: string[]): string | undefined =>
    entries.find(({ ends }) => ends.length === wanted.length && ends.every((end, at) => isSameName(end, wanted[at]!)))
      ?.reason;
  return fits([from, to]) ?? fits([to]);
}

function measuredOn(paths: PathEvidence[], hasQuestions: boolean): Pick<RouteResult, 'measured' | 'least'> {
  const receivers = paths.flatMap(({ receiver }) => receiver ?? []);
  const [first] = receivers;
  const history = first && historySeen(first);
  if (!first || !history) return {};
  const last = Math.max(...receivers.map(({ least }) => (typeof least === 'object' ? least.last : 0)));
  const least: History = last > 0 ? { last } : 'none';
  // No history is known to be enough for a question that is lost as it is.
  const isAnswered =
    hasQuestions &&
    paths.every(({ verdicts }) => verdicts.every(({ status }) => status !== 'lost' && status !== 'unknown'));
  return {
    measured: { history, messages: first.long!.messages, characters: first.long!.characters },
    ...(isAnswered && { least }),
  };
}

type Hop = NonNullable<PathEvidence['routes']>[number];

/** Several agents may reach one receiver by one tool. The sender is the latest to receive, or one that none leads to. */
function routeAfter(evidence: Evidence, { tool, to, via }: Hop, earlier: Hop[]): Route | undefined {
  const { routes } = evidence.scan;
  const alike = routes.filter((route) => route.tool === tool && isSameName(route.to, to));
  if (via || alike.length < 2) return routeTaken(evidence, tool, to, via);
  const onward = earlier.flatMap((hop) => alike.filter(({ from }) => isSameName(from, hop.to)));
  const first = alike.filter(({ from }) => routes.every((route) => route.to !== from));
  return onward.at(-1) ?? (first.length === 1 ? first[0] : undefined);
}

/** The routes that the source has, and that neither this contract's journeys nor another's take. */
export function untakenRoutes(evidence: Evidence): RouteResult[] {
  const { scan, paths, takenElsewhere = [] } = evidence;
  // A declared project's runs report each route that is taken. An SDK's receiver is seen only if the contract asks.
  const isCalled = (tool: string | undefined): boolean =>
    scan.agents === undefined && paths.some(({ steps }) => steps.some((step) => 'tool' in step && step.tool === tool));
  return routeResults(evidence).filter(
    (route) =>
      route.journeys.length === 0 &&
      !isCalled(route.tool) &&
      !takenElsewhere.some((other) => isSameRoute(other, route)),
  );
}

export function takenRoutes(evidence: Evidence): Route[] {
  const untaken = untakenRoutes(evidence);
  return evidence.scan.routes.filter((route) => !untaken.some((other) => isSameRoute(route, other)));
}

function isSameRoute(a: Route, b: RouteResult): boolean {
  return a.file === b.file && a.line === b.line && a.from === b.from && a.to === b.to;
}

/** Each route that the source has or a journey took, with what was measured of it. */
export function routeResults(evidence: Evidence): RouteResult[] {
  const { scan, paths, spec } = evidence;
  const unlisted = new Map<string, RouteResult>();
  const routeOf = ({ tool, to, via }: Hop, at: number, hops: Hop[]): Route | RouteResult => {
    const key = via ? `${via.file}:${via.line} ${to}` : `${tool} ${to}`;
    const known = routeAfter(evidence, { tool, to, via }, hops.slice(0, at)) ?? unlisted.get(key);
    const delegate = scan.delegates?.find(({ file, line }) => file === via?.file && line === via.line);
    return known ?? unlisted.set(key, { ...via, ...delegate, tool, to, journeys: [] }).get(key)!;
  };
  const taken = paths.map((path) => (path.routes ?? []).map(routeOf));
  return [...scan.routes, ...unlisted.values()].map((route) => {
    const isPackage = ({ handoff, receiver, routes = [] }: PathEvidence): boolean => {
      const at = routes.findLastIndex(({ tool, to }) => tool === handoff?.tool && to === receiver?.to);
      return (
        receiver !== undefined &&
        routeOf({ tool: handoff!.tool, to: receiver.to, via: routes[at]?.via }, at, routes) === route
      );
    };
    const reason = reasonFor(evidence, route);
    return {
      ...route,
      journeys: paths.filter((_, at) => taken[at]!.includes(route)).map(({ journey }) => journey),
      ...measuredOn(paths.filter(isPackage), Object.keys(spec.questions).length > 0),
      ...(reason && { reason }),
      ...(evidence.agent?.isSimulated && { isSimulated: true as const }),
    };
  });
}
