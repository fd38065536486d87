import type { Report } from '../model/report.js';
import { bySuite, testCasesOf, type TestCase } from './test-cases.js';

const ELEMENTS = { failed: 'failure', incomplete: 'error', skipped: 'skipped' };

/** A test case is already free of the characters that XML cannot hold. */
function escaped(text: string, special = /[&<>]/g): string {
  return text.replace(special, (char) => `&#${char.charCodeAt(0)};`);
}

function tag(name: string, attributes: Record<string, string | number>): string {
  const pairs = Object.entries(attributes).map(([key, value]) => ` ${key}="${escaped(String(value), /[&<>"\n\t]/g)}"`);
  return `<${name}${pairs.join('')}>`;
}

function totals(cases: TestCase[]): Record<string, number> {
  const having = (status: TestCase['status']): number => cases.filter((one) => one.status === status).length;
  return { tests: cases.length, failures: having('failed'), errors: having('incomplete'), skipped: having('skipped') };
}

function testCase({ name, status, message, notes }: TestCase, classname: string): string[] {
  const element = status !== 'passed' && ELEMENTS[status];
  const summary = message.split('\n', 2).map((line) => line.trim());
  return [
    `    ${tag('testcase', { classname, name })}`,
    ...(element ? [`      ${tag(element, { message: summary.join(': ') })}${escaped(message)}</${element}>`] : []),
    ...(notes ? [`      <system-out>${escaped(notes)}</system-out>`] : []),
    '    </testcase>',
  ];
}

/** It has no times, so that two runs give the same bytes. */
export function toJunit(report: Report): string {
  const cases = testCasesOf(report);
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    tag('testsuites', { name: 'deskcheck', ...totals(cases) }),
    ...bySuite(cases).flatMap(([name = 'deskcheck', own]) => [
      `  ${tag('testsuite', { name, ...totals(own) })}`,
      ...own.flatMap((one) => testCase(one, name)),
      '  </testsuite>',
    ]),
    '</testsuites>\n',
  ].join('\n');
}
