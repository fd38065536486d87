import { overlaps } from '../../json/path.js';
import type { Spec } from '../../model/contract.js';
import type { SourceEvidence, Origin } from '../../model/evidence.js';
import type { Place, ScannedTool } from '../../model/scan.js';
import { parseArgument } from '../../notation/fact-name.js';
import type { Draft } from './rule.js';

export function at(place: Draft['place']): string {
  return place ? `${place.file}${place.line ? `:${place.line}` : ''}` : '';
}

/** Parts of one line of evidence. */
export function columns(...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join('   ');
}

const plain = (name: string): string => name.replace(/[^\p{L}\p{N}]/gu, '_');
const toolsByName = new WeakMap<ScannedTool[], Map<string, ScannedTool>>();

export function scannedTool<Tool extends ScannedTool>(
  { scan: { tools } }: { scan: { tools: Tool[] } },
  name: string | undefined,
): Tool | undefined {
  if (!toolsByName.has(tools)) {
    const named = tools.flatMap((tool) =>
      [tool.name, ...(tool.aliases ?? [])].map((own) => [plain(own), tool] as const),
    );
    // The first of a name wins.
    toolsByName.set(tools, new Map(named.reverse()));
  }
  return name === undefined ? undefined : (toolsByName.get(tools)!.get(plain(name)) as Tool | undefined);
}

/** An entry of the contract, such as `questions.charge`. */
export function inContract({ spec }: { spec?: Spec }, entry: string): Draft['place'] {
  if (!spec) return undefined;
  return spec.places?.[entry] ?? { file: spec.file, line: spec.lines[entry] ?? spec.lines[entry.split('.')[0]!] };
}

export function toolPlace(evidence: SourceEvidence, name: string | undefined): Draft['place'] {
  const { agent, found } = evidence.spec ?? {};
  const entered = agent?.handlers && name !== undefined ? found?.[name] : undefined;
  const tool = entered ?? scannedTool(evidence, name);
  return tool ? { file: tool.file, line: tool.line } : inContract(evidence, 'agent');
}

/** Where a fact was given its value. */
export function originPlace(evidence: SourceEvidence, fact: string, origin: Origin | undefined): Draft['place'] {
  if (!origin || !('tool' in origin)) return inContract(evidence, origin?.kind === 'start' ? 'start' : 'journeys');
  const tool = scannedTool(evidence, origin.tool);
  const argument = parseArgument(fact)?.argument;
  const site: Place | undefined =
    argument === undefined
      ? tool?.writes.findLast(({ key }) => key !== null && overlaps(key, fact))
      : tool?.arguments?.find(({ name }) => overlaps(name, argument));
  return site ? { file: site.file, line: site.line } : toolPlace(evidence, origin.tool);
}

export function describeOrigin(evidence: SourceEvidence, fact: string, origin: Origin | undefined): [string, string] {
  const by = origin && 'tool' in origin ? origin.tool : origin?.kind === 'set' ? 'a set step' : 'start';
  const isArgument = origin?.kind === 'argument';
  return [
    isArgument ? 'given' : 'written',
    columns(fact, at(originPlace(evidence, fact, origin)), isArgument ? undefined : by),
  ];
}

export function fieldNames(fields: string[]): string {
  return fields.map((field) => field || 'the package').join(', ');
}
