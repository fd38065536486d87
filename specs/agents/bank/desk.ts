import { reasonLine } from './lines.js';
import type { Sections } from './package.js';
import { doNotAsk } from './questions.js';

export function toPackage(sections: Sections) {
  return { reason: reasonLine(sections), ...sections, do_not_ask: doNotAsk(sections) };
}

export type HandoffPackage = ReturnType<typeof toPackage>;

/** Says whether the desk took the package. */
export async function sendToDesk(body: object): Promise<boolean> {
  try {
    const response = await fetch('https://desk.example/handoffs', {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
    return response.ok;
  } catch {
    return false;
  }
}
