import type { SourceEvidence } from '../../../../model/evidence.js';
import type { Place } from '../../../../model/scan.js';
import type { Draft } from '../../../../rules/shared/rule.js';
import type { Misreading, RouteHistory, RouteSetup } from '../../scan/settings-types.js';
import type { AblScan } from '../../scan/types.js';

export function setupsOf({ scan }: SourceEvidence<AblScan>): RouteSetup[] {
  return scan.routeSettings.routes;
}

/** The routes that send some history. Each is placed where its history is written, if it is. */
export function historiesOf(
  evidence: SourceEvidence<AblScan>,
): (RouteHistory & { from: string; to: string; place: Place })[] {
  return setupsOf(evidence).flatMap((setup) => {
    const { from, to, history } = setup;
    return history ? { ...history, from, to, place: placeAt(history.written ?? setup) } : [];
  });
}

/** How a route is declared, in a project that declares them. */
export function setupAt(evidence: SourceEvidence<AblScan>, route: Place & { to: string }): RouteSetup | undefined {
  return setupsOf(evidence).find(({ file, line, to }) => file === route.file && line === route.line && to === route.to);
}

export function placeAt({ file, line }: Place): Place {
  return { file, line };
}

export function draftsOf({ agents }: AblScan, misreadings: Misreading[]): Draft[] {
  return misreadings.map(({ file, line, written = '', what, effect, fix, isDoubtful }) => ({
    place: { file, line },
    uncertain: isDoubtful,
    subject: [agents.find((agent) => agent.file === file)?.name ?? file, written],
    harm: `${what}, so ${effect}.`,
    details: [['basis', isDoubtful && "the platform's documents do not settle this"]],
    fix,
  }));
}
