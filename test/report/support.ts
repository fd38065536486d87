import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { SaxesParser } from 'saxes';
import { expect } from 'vitest';
import { REPO } from '../support/project.js';

const SCHEMA = join(REPO, 'node_modules/@microsoft/sarif-multitool-ts/assets/sarif-2.1.0.schema.json');
let validate;

/** The one run of a SARIF log, which must be valid. */
export function parseSarif(text: string) {
  validate ??= addFormats(new Ajv2020({ strict: false, unicodeRegExp: false })).compile(
    JSON.parse(readFileSync(SCHEMA, 'utf8')),
  );
  const log = JSON.parse(text);
  expect(validate(log) ? [] : validate.errors).toEqual([]);
  return log.runs[0];
}

/** Every element in order. It throws unless the XML is well formed. */
export function parseXml(xml: string) {
  const elements: { tag: string; attributes: Record<string, string>; text: string }[] = [];
  const open: typeof elements = [];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => {
    elements.push({ tag: name, attributes: { ...attributes }, text: '' });
    open.push(elements.at(-1)!);
  });
  parser.on('text', (text) => void (open.length > 0 && (open.at(-1)!.text += text)));
  parser.on('closetag', () => void open.pop());
  parser.write(xml).close();
  return elements;
}

/** Each JUnit test as `status name`. */
export function junitCases(xml: string) {
  const statuses = { failure: 'failed', error: 'error', skipped: 'skipped' };
  return parseXml(xml).flatMap(({ tag, attributes }, at, all) =>
    tag === 'testcase' ? `${statuses[all[at + 1]?.tag] ?? 'passed'} ${attributes.name}` : [],
  );
}

/** The workflow commands in a log. */
export function parseCommands(log: string) {
  const decoded = (text: string) => text.replace(/%(25|0A|0D|3A|2C)/g, decodeURIComponent);
  return [...log.matchAll(/^\s*::(\w+) (.*?)::(.*)$/gm)].map(([, level, properties, message]) => ({
    level,
    ...Object.fromEntries(properties.split(',').map((pair) => pair.split(/=(.*)/, 2).map(decoded))),
    message: decoded(message),
  }));
}
