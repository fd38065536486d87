import type { ts } from 'ts-morph';
import type { RouteScan } from '../../scan/js/framework.js';
import type { Note } from '../../scan/js/routes/notes.js';
import type { Found, RouteSource } from '../../scan/js/routes/source.js';
import { isComplete, setting, textOf } from '../../scan/js/routes/source.js';
import type { Value } from '../../scan/js/values.js';

const HANDOFFS = ['handoff', 'updateAgent'];
/** A whole conversation, perhaps copied, and perhaps cut to its last messages. */
const CONVERSATION =
  /^(?:this|\w+\.(?:session|agent)|session)[\w.?!]*\.(?:chatCtx|history)(?:\.copy\((?:\{excludeInstructions:true,?\})?\))?(?:\.truncate\((\d+)\))?$/;

function nameOf({ subject, factory, args: [options] }: Note): string | undefined {
  if (setting(subject, 'name')) return textOf(subject, 'name');
  if (setting(options, 'id')) return textOf(options, 'id');
  if (subject.kind === 'object') return subject.class?.node.name?.text;
  return (subject.kind === 'external' && subject.name !== 'agent' && subject.name) || factory;
}

function classesOf(type: Value | undefined): ts.Node[] {
  return type?.kind === 'class' ? [type.node, ...classesOf(type.parent)] : [];
}

/** Whether it is done by the agent's own code: its classes, or the hooks among its options. */
function isDoneBy({ subject, node: made }: Note, { node, calls }: Note): boolean {
  const own = subject.kind === 'object' ? classesOf(subject.class) : [made];
  return [node, ...calls].some((inner) =>
    own.some(
      (outer) => outer.getSourceFile() === inner.getSourceFile() && outer.pos <= inner.pos && inner.end <= outer.end,
    ),
  );
}

function valueAt(node: ts.Node): ts.Node {
  return (node as Partial<ts.PropertyAssignment>).initializer ?? node;
}

/** The expressions that may give an option. A bare name stands for an argument of the call that made the agent. */
function writtenAs(option: ts.Node, { calls }: Note): ts.Node[] {
  if (!/^\w+$/.test(valueAt(option).getText())) return [valueAt(option)];
  const { arguments: args = [] } = (calls.slice(1).at(-1) ?? {}) as Partial<ts.CallExpression>;
  return args.flatMap((arg) => (arg as Partial<ts.ObjectLiteralExpression>).properties?.map(valueAt) ?? arg);
}

function historyOf(source: RouteSource, receiver: Note, handoff: Note): Found['history'] {
  const updates = source.named('updateChatCtx');
  if (updates.some((one) => isDoneBy(receiver, one) || source.made(one.subject).includes(receiver))) return 'filtered';
  const [options] = receiver.args;
  const chatCtx = setting(options, 'chatCtx');
  if (!chatCtx) {
    return isComplete(options) && updates.every(({ run }) => run !== handoff.run) ? 'none' : undefined;
  }
  const given = writtenAs(chatCtx.node, receiver)
    .map((node) => CONVERSATION.exec(node.getText().replace(/\s/g, '')))
    .find(Boolean);
  if (!given || receiver.run !== handoff.run) return 'filtered';
  return given[1] ? { last: Number(given[1]) } : 'all';
}

function read(source: RouteSource): Found[] {
  const hooks = source.machine.definitions
    .filter(({ role }) => role === 'hook')
    .flatMap((hook) => source.during(hook, 'updateAgent'));
  return source.named('Agent').flatMap((agent) => {
    const own = hooks.filter((note) => isDoneBy(agent, note)).map((note) => ({ note, tool: undefined }));
    return [...source.inTools(agent, ...HANDOFFS), ...own].flatMap(({ note, tool }) => {
      const target = note.name === 'handoff' ? setting(note.args[0], 'agent')?.value : note.args[0];
      return source.made(target).map((receiver) => ({
        from: nameOf(agent),
        to: nameOf(receiver),
        // A helper is shared by many tools, so the tool's own line says more.
        node: note.calls[1] ?? note.node,
        tool,
        history: historyOf(source, receiver, note),
      }));
    });
  });
}

export const routes: RouteScan = { makers: ['Agent', 'handoff'], members: ['updateAgent', 'updateChatCtx'], read };
