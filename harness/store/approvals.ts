import { join } from 'node:path';
import { isObject } from '../json/values.js';
import type { Spec } from '../model/contract.js';
import type { Approval } from '../model/stored.js';
import { shownPath } from '../system/files.js';
import { tidy } from '../text/tidy.js';
import { damaged, readStored, writeStored } from './stored-file.js';
import { clearDrafts } from './write.js';

function approvalFile({ root, id }: Spec): string {
  return join(root, 'specs', `${id}.approved.json`);
}

export function readApproval(spec: Spec, cwd: string): Approval | null {
  const shown = shownPath(cwd, approvalFile(spec));
  const remedy = `Restore it, or run \`deskcheck approve ${spec.id}\`.`;
  clearDrafts(approvalFile(spec));
  const stored = readStored(approvalFile(spec), shown, 'approval', remedy);
  if (!stored) return null;
  const { wording, questions } = stored;
  const isTexts = (texts: unknown): boolean => Array.isArray(texts) && texts.every((text) => typeof text === 'string');
  const isWhole =
    isObject(wording) &&
    isObject(questions) &&
    Object.values(wording).every((entry) => isObject(entry) && isTexts(entry.texts) && isTexts(entry.variants ?? []));
  if (!isWhole) throw damaged(shown, 'it is not an approval', remedy);
  const approval = stored as unknown as Approval;
  for (const entry of Object.values(approval.wording)) {
    entry.texts = entry.texts.map(tidy);
    if (entry.variants) entry.variants = entry.variants.map(tidy);
  }
  return approval;
}

/** Gives the file's name, as reports show it. */
export function writeApproval(spec: Spec, cwd: string, approval: Approval): string {
  const shown = shownPath(cwd, approvalFile(spec));
  writeStored([{ file: approvalFile(spec), shown, value: approval }]);
  return shown;
}
