import { same } from '../json/values.js';
import { quoting } from '../notation/template.js';
import type { Subject } from './alter.js';
import { followCommonSource } from './common-source.js';
import { followCopy } from './follow.js';
import type { Replayer } from './replayer.js';

/** The held values that some wording quotes. */
export function quotedInWording({ base, subjects }: Replayer): Subject[] {
  const said = Object.values(base.trace.wording).flat().join('\n');
  if (!base.delivered || said === '') return [];
  const quoted = subjects.filter((subject) => {
    const { value } = subject.version;
    if (typeof value === 'boolean' || !subject.fact.held.includes(subject.version)) return false;
    return said.includes(String(value)) && quoting(String(value)).test(said);
  });
  // The longest first, since one value may hold another, and a key before the argument that it copies.
  return quoted.sort(
    (a, b) =>
      String(b.version.value).length - String(a.version.value).length || Number(!b.fact.tool) - Number(!a.fact.tool),
  );
}

/** What each wording said, with `{fact}` for each carried value that it quotes. Other test data then needs no new approval. */
export async function templatesOf(replayer: Replayer): Promise<Record<string, string[]>> {
  let { wording } = replayer.base.trace;
  for (const subject of quotedInWording(replayer)) {
    // Approvals hold these texts, so only a value that the package shows counts, whatever else is found to be carried.
    const { extent, replay } =
      (await followCopy(replayer, subject, '')) ?? (await followCommonSource(replayer, subject, '')) ?? {};
    if (extent !== 'whole' || !replay) continue;
    const fill = (id: string, texts: string[]): string[] =>
      same(replayer.base.trace.wording[id], replay.trace.wording[id])
        ? texts
        : texts.map((text) => text.replace(quoting(String(subject.version.value)), () => `{${subject.fact.name}}`));
    wording = Object.fromEntries(Object.entries(wording).map(([id, texts]) => [id, fill(id, texts)]));
  }
  return wording;
}
