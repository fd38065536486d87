import { micromark } from 'micromark';
import { gfm, gfmHtml } from 'micromark-extension-gfm';
import { tool, type Agent } from '../support/agent.js';

/** As GitHub parses it, but with nothing filtered out afterwards. */
export function parseMarkdown(markdown: string) {
  return micromark(markdown, { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] });
}

const ENTITIES = { lt: '<', gt: '>', amp: '&', quot: '"' };

export function textOf(html: string) {
  return html
    .replaceAll('<br>', '\n')
    .replace(/<[^>]*>/g, '')
    .replace(/&(?:#(\d+)|(\w+));/g, (_, code, name) => (code ? String.fromCharCode(code) : ENTITIES[name]));
}

/** An agent that takes a city and a PIN. `transfer` is the body of its handoff. */
export function agent({
  transfer = 'return { package: { city: state.city } };',
  city = 'Lisbon',
  ...rest
} = {}): Agent {
  return {
    tools:
      tool('save', 'state.city = args.city;') + tool('verify', 'state.pin = args.pin;') + tool('transfer', transfer),
    journeys: { plain: [{ tool: 'save', args: { city } }, { tool: 'verify', args: { pin: '482193' } }, 'transfer'] },
    questions: { city: { ask: 'Which city?', fact: 'city', field: 'city' } },
    secrets: ['pin', 'verify(pin)'],
    ...rest,
  };
}

export function screen(body: string) {
  return {
    handoff: { screen: { module: '../agent/screen.ts' } },
    files: { 'agent/screen.ts': `export default (sent) => ${body};` },
  };
}
