import type { RouteScan } from '../../scan/js/framework.js';
import type { Note } from '../../scan/js/routes/notes.js';
import type { Entry, Found, RouteSource } from '../../scan/js/routes/source.js';
import { choicesOf, DELEGATE, entriesIn, isComplete, isMadeBy, setting, textOf } from '../../scan/js/routes/source.js';
import type { Value } from '../../scan/js/values.js';

const AGENTS = ['Agent', 'RealtimeAgent'];
const HANDOFFS = ['handoff', 'realtimeHandoff'];

const toolNameOf = (agent: string): string => agent.replace(/[^a-zA-Z0-9]/g, '_');
const nameOf = ({ args: [options] }: Note): string | undefined => textOf(options, 'name');

export const transferName = (agent: string): string => `transfer_to_${toolNameOf(agent)}`;

/** The name that an option gives a tool, or else the SDK's own. */
function toolNamed(options: Value | undefined, option: string, usual: string | undefined): string | undefined {
  return setting(options, option) || !isComplete(options) ? textOf(options, option) : usual;
}

/** Agents that lead to each other cannot both say so when they are made, so one is told later. */
function handoffsOf(source: RouteSource, agent: Note): Entry[] {
  const isOwn = (owner: Value | undefined): boolean => source.made(owner).includes(agent);
  let entries = entriesIn(setting(agent.args[0], 'handoffs'));
  for (const { name, subject, args, node, run } of source.named('handoffs', 'push')) {
    if (name === 'handoffs' && isOwn(subject)) {
      const given = entriesIn({ value: args[0]!, node: node.parent });
      const isCertain = run === agent.run && node.parent.parent.parent === run.start;
      entries = isCertain && given.every(({ value }) => value.kind !== 'unknown') ? given : [...entries, ...given];
    } else if (subject.kind === 'external' && subject.path.join() === 'handoffs' && isOwn(subject.receiver)) {
      entries.push(...args.flatMap(choicesOf).map((value) => ({ value, node })));
    }
  }
  return entries;
}

function read(source: RouteSource): Found[] {
  const hasRunFilter = source.named('Runner').some(({ args }) => setting(args[0], 'handoffInputFilter'));
  return source.named(...AGENTS).flatMap((agent) => {
    const from = nameOf(agent);
    const historyOf = (options: Value | undefined): Found['history'] => {
      // A realtime session stays on its connection, and applies no filter.
      if (agent.name === 'RealtimeAgent') return 'all';
      if (setting(options, 'inputFilter')) return 'filtered';
      return isComplete(options) && !hasRunFilter ? 'all' : undefined;
    };
    const handoffs = handoffsOf(source, agent).flatMap(({ value, node }) => {
      const [target, options] = isMadeBy(value, ...HANDOFFS) ? value.madeFrom : [value];
      return source.made(target).map((receiver): Found => {
        const to = nameOf(receiver);
        const tool = toolNamed(options, 'toolNameOverride', to && transferName(to));
        return { from, to, node, tool, history: historyOf(options) };
      });
    });
    const delegates = entriesIn(setting(agent.args[0], 'tools')).flatMap(({ value, node }) => {
      if (!isMadeBy(value, 'asTool')) return [];
      return source.made(value.receiver).map((receiver): Found => {
        const to = nameOf(receiver);
        const tool = toolNamed(value.madeFrom[0], 'toolName', to);
        return { from, to, node, tool: tool && toolNameOf(tool), history: 'none', ...DELEGATE };
      });
    });
    return [...handoffs, ...delegates];
  });
}

export const routes: RouteScan = {
  makers: [...AGENTS, ...HANDOFFS, 'asTool', 'Runner'],
  members: ['handoffs'],
  ownMembers: ['push'],
  read,
};
