import type { RouteScan } from '../../scan/js/framework.js';
import type { Note } from '../../scan/js/routes/notes.js';
import { DELEGATE, entriesIn, setting, textOf } from '../../scan/js/routes/source.js';

const nameOf = ({ args: [options] }: Note): string | undefined =>
  textOf(options, setting(options, 'id') ? 'id' : 'name');

export const routes: RouteScan = {
  makers: ['Agent'],
  read: (source) =>
    source.named('Agent').flatMap((agent) =>
      entriesIn(setting(agent.args[0], 'agents')).flatMap(({ value, node, key }) =>
        source.made(value).map((receiver) => ({
          from: nameOf(agent),
          to: nameOf(receiver),
          node,
          tool: key && `agent-${key}`,
          ...DELEGATE,
        })),
      ),
    ),
};
