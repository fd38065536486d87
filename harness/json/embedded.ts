import { DomUtils, parseDocument } from 'htmlparser2';
import type { Json, JsonObject, Path } from '../model/json.js';
import { escapeRegExp } from '../text/patterns.js';
import { valueAt, withIndexes } from './path.js';
import { unwrap } from './values.js';

type XmlNode = ReturnType<typeof parseDocument>['children'][number];

const QUERY = /^\??[\w.%[\]-]+=[^\s&]*(&[\w.%[\]-]+=[^\s&]*)+$/;

/** Form fields as an object. A name that is repeated has a list. */
export function formFields(pairs: Iterable<[string, string]>): JsonObject {
  const fields = new Map<string, Json[]>();
  for (const [name, value] of pairs) fields.set(name, [...(fields.get(name) ?? []), value]);
  return Object.fromEntries([...fields].map(([name, values]) => [name, values.length > 1 ? values : values[0]!]));
}

/** An element's content, the value of a `<Parameter name value>`, or an attribute. */
function inXml(text: string, name: string): string | undefined {
  // The parser is lenient, since agents build XML from templates and often leave an `&` unescaped.
  const document = parseDocument(text, { xmlMode: true, withStartIndices: true, withEndIndices: true });
  const elements = DomUtils.findAll(() => true, document);
  const sourceOf = (node: XmlNode): string => text.slice(node.startIndex!, node.endIndex! + 1);
  const contentOf = (node: XmlNode): string => ('attribs' in node ? sourceOf(node) : DomUtils.textContent(node));
  const element = elements.find((candidate) => candidate.name === name);
  if (element) {
    const first = element.children.find((child) => contentOf(child).trim() !== '');
    // An element with no text of its own keeps its tags, so that the path can go on to a child or an attribute.
    return !first || 'attribs' in first ? sourceOf(element) : element.children.map(contentOf).join('').trim();
  }
  const parameter = elements.find(({ attribs }) => attribs.name === name);
  return (
    parameter?.attribs.value ??
    elements.find(({ attribs }) => Object.hasOwn(attribs, name) && attribs[name])?.attribs[name]
  );
}

/** A header line, or a parameter of a URL, a form or a SIP address. `query` is all the parameters of a URL. */
function inText(text: string, name: string): Json | undefined {
  const key = escapeRegExp(name);
  const header = new RegExp(`^${key}:[ \\t]*(.*?)\\r?$`, 'im').exec(text)?.[1];
  if (header !== undefined) return header;
  const query = /\?([^#]*)/.exec(text)?.[1];
  const fields = formFields(new URLSearchParams(query ?? text));
  if (Object.hasOwn(fields, name)) return fields[name];
  return query !== undefined && name === 'query' ? fields : new RegExp(`;\\s*${key}=([^;?&>\\s]*)`).exec(text)?.[1];
}

/** The JSON that a text holds, as it is or in URL, base64 or hex encoding. */
function decoded(text: string): Json {
  const readings = [
    text,
    new URLSearchParams(`v=${text}`).get('v')!,
    ...(['base64', 'hex'] as const).map((encoding) => Buffer.from(text, encoding).toString()),
  ];
  return readings.map(unwrap).find((reading) => typeof reading !== 'string') ?? text;
}

function dig(value: Json | undefined, parts: string[]): Json | undefined {
  const open = typeof value === 'string' ? decoded(value) : value;
  if (parts.length === 0)
    return typeof open === 'string' && QUERY.test(open) ? formFields(new URLSearchParams(open)) : open;
  // A name may itself hold dots.
  for (let length = parts.length; length > 0; length--) {
    const name = parts.slice(0, length).join('.');
    const inner = typeof open !== 'string' ? valueAt(open, [name]) : (/^\s*</.test(open) ? inXml : inText)(open, name);
    const found = inner === undefined ? undefined : dig(inner, parts.slice(length));
    if (found !== undefined) return found;
  }
  return undefined;
}

/** The package at a path, which reads on through JSON, XML, URLs, forms and header lines inside strings. */
export function packageAt(root: Json | undefined, path: Path | undefined): Json | undefined {
  if (path === undefined) return root;
  return dig(root, typeof path === 'string' ? withIndexes(root, path).split('.').filter(Boolean) : path.map(String));
}

/** The package in a request. A path that the body lacks is looked for in the URL. */
export function packageInRequest(target: string, body: Json, path: Path | undefined): Json | undefined {
  return packageAt(body ?? {}, path) ?? packageAt(target, path);
}
