import { same } from '../json/values.js';
import { escapeRegExp } from '../text/patterns.js';
import { follow } from './follow.js';
import type { Lab } from './lab.js';

/** What each wording said, with `{fact}` for each carried value that it quotes. Other test data then needs no new approval. */
export async function templatesOf(lab: Lab): Promise<Record<string, string[]>> {
  let { wording } = lab.base.trace;
  if (!lab.base.delivered) return wording;
  const said = Object.values(wording).flat().join('\n');
  const held = lab.subjects.filter(
    ({ fact, version }) => fact.held.includes(version) && typeof version.value !== 'boolean',
  );
  // The longest first, since one value may hold another, and a key before the argument that it copies.
  held.sort(
    (a, b) =>
      String(b.version.value).length - String(a.version.value).length || Number(!b.fact.tool) - Number(!a.fact.tool),
  );
  for (const subject of held) {
    if (!said.includes(String(subject.version.value))) continue;
    const quoted = new RegExp(
      `(?<![\\p{L}\\p{N}]|\\{[^{}\\s]*)${escapeRegExp(String(subject.version.value))}(?![\\p{L}\\p{N}])`,
      'gu',
    );
    if (said.search(quoted) < 0) continue;
    const { extent, replay } = await follow(lab, subject);
    if (extent !== 'whole' || !replay) continue;
    const fill = (id: string, texts: string[]): string[] =>
      same(lab.base.trace.wording[id], replay.trace.wording[id])
        ? texts
        : texts.map((text) => text.replace(quoted, () => `{${subject.fact.name}}`));
    wording = Object.fromEntries(Object.entries(wording).map(([id, texts]) => [id, fill(id, texts)]));
  }
  return wording;
}
