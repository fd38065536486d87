import type { Ungiven } from '../../model/run.js';
import type { Level } from './places.js';

/** Why a graph or a node lacks the value that a step wrote to a key. */
export type Loss = (key: string) => Omit<Ungiven, 'fact'>;

const nameOf = ({ parent }: Level): string => (parent ? `the subgraph ${parent.node}` : 'the outermost graph');

const addTo = (key: string): string =>
  `Add ${key} to that schema${key.startsWith('_') ? '. If createAgent made the schema, take the _ off the name' : ''}`;

export const notInState =
  (level: Level): Loss =>
  (key) => ({ cause: `the state of ${nameOf(level)} has no key ${key}`, fix: `Add ${key} to that state's schema` });

export const notInInput =
  (node: string): Loss =>
  (key) => ({ cause: `the input schema of ${node} leaves ${key} out`, fix: addTo(key) });

export const notInOutput =
  (level: Level): Loss =>
  (key) => ({ cause: `the output schema of ${nameOf(level)} leaves ${key} out`, fix: addTo(key) });

export const notInSend =
  (node: string): Loss =>
  (key) => ({ cause: `the Send to ${node} is its whole input, and lacks ${key}`, fix: `Put ${key} in the Send` });

export const notInCommand =
  (step: string): Loss =>
  (key) => ({
    cause: `${step} leaves by Command.PARENT, which keeps only its own update`,
    fix: `Put ${key} in that command's update`,
  });

export const besideSend =
  (tool: string): Loss =>
  (key) => ({
    cause: `ToolNode drops the update of ${tool}, whose Command.PARENT goes to a list of Sends`,
    fix: `Go to a node by its name, or put ${key} in the Send`,
  });

export const untracked: Loss = (key) => ({
  cause: `no checkpoint saves ${key}, so it is gone after a turn or an interrupt`,
  fix: `Declare ${key} as an ordinary key, not as an UntrackedValue`,
});

export const ephemeral: Loss = (key) => ({
  cause: `the channel of ${key} is emptied once the next node has run`,
  fix: `Declare ${key} as an ordinary key, which keeps its value`,
});

export const noStore =
  (step: string): Loss =>
  () => ({ cause: `${step} uses the store, and the graph has none`, fix: 'Compile the graph with a store' });

export const noState = (): ReturnType<Loss> => ({
  cause: 'this version of LangGraph gives a tool no runtime.state',
  fix: 'Read the state with getCurrentTaskInput()',
});
