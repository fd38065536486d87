import type { Spec } from '../../model/contract.js';
import type { Project } from './project/types.js';

/** The tool is in a file that the engine does not load. With no name, any such tool is meant. */
export function explainMissing(tool: string | undefined, { project }: Spec): string | undefined {
  const nested = (project as Project).nestedTools.find(({ text }) =>
    [undefined, text].includes(tool?.split('.').at(-1)),
  );
  return (
    nested &&
    `The engine does not look in the folders under tools/, so move ${nested.text} (${nested.file}:${nested.line}) up, or import it in a file there.`
  );
}
