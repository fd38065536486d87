import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readProjectFile } from '../../../system/files.js';
import type { Project } from './types.js';

const VERSION = String.raw`(\d+\.\d+(?:\.[\d*]+)?(?:\.?(?:dev|a|b|rc)\d+)?)`;
const REQUIREMENT = new RegExp(
  String.raw`^[^#\n]*?\brasa[-_]pro(?:\[[^\]]*\])?\s*(?:=\s*["'])?\(?\s*(===?|>=|~=|\^|~|)\s*${VERSION}`,
  'im',
);
const LOCKED = new RegExp(String.raw`^name = "rasa-pro"\n()version = "${VERSION}"`, 'm');
const SOURCES = {
  'pyproject.toml': REQUIREMENT,
  'requirements.txt': REQUIREMENT,
  'uv.lock': LOCKED,
  'poetry.lock': LOCKED,
};

/** Whether a version is `least` or later. A development build comes before its release. */
export function isAtLeast(version: string, least: string): boolean {
  const [own, other] = [version, least].map((text) => {
    const [, major, minor, patch = 0, dev = 1e9] = /^(\d+)\.(\d+)(?:\.(\d+))?(?:\.?dev(\d+))?/.exec(text)!;
    return [major, minor, patch, dev].map(Number);
  });
  return (own!.map((part, at) => part - other![at]!).find((gap) => gap !== 0) ?? 0) >= 0;
}

/** The engine's version, on which its rules for memory depend. An exact pin is preferred to a lower bound. */
export function versionOf(root: string, cwd = root): Pick<Project, 'pin' | 'isWriteOnce'> {
  const found = Object.entries(SOURCES).flatMap(([name, pattern]) => {
    const [, operator, pin] =
      (existsSync(join(root, name)) && pattern.exec(readProjectFile(join(root, name), cwd))) || [];
    return pin ? [{ pin, isExact: /^=*$/.test(operator!) }] : [];
  });
  const best = found.find(({ isExact }) => isExact) ?? found[0];
  if (!best) return {};
  const isWriteOnce = isAtLeast(best.pin, '3.20.0.dev4');
  return { pin: best.pin, isWriteOnce: isWriteOnce || best.isExact ? isWriteOnce : undefined };
}
