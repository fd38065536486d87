import { decodeHTMLStrict } from 'entities/decode';

function unescaped(text: string): string {
  return decodeHTMLStrict(text).replace(/\\u([\da-f]{4})|\\[nrt]/gi, (_, unit?: string) =>
    unit ? String.fromCharCode(parseInt(unit, 16)) : ' ',
  );
}

function* decodings(text: string): Generator<string> {
  yield text.replace(/(%[0-9a-f]{2})+/gi, (run) => Buffer.from(run.replaceAll('%', ''), 'hex').toString());
  yield unescaped(text);
  const runs = new Set(text.match(/[A-Za-z0-9+/_-]{4,}/g));
  for (const piece of new Set([...runs].flatMap((run) => [run, ...run.split('/')]))) {
    if (piece.length < 4 || /^([A-Z]?[a-z_-]+|[\d-]+)$/.test(piece)) continue;
    const plain = Buffer.from(piece, 'base64').toString();
    if (!/[\ufffd\p{Cc}]/u.test(plain.replace(/\s/g, ' '))) yield plain;
  }
}

/** The text, and what it says once URL or base64 encoding, or HTML or JSON escaping, is undone. */
export function readingsOf(text: string, depth = 2): string[] {
  const decoded = depth === 0 ? [] : [...decodings(text)].filter((reading) => reading !== text);
  return [text, ...decoded.flatMap((reading) => readingsOf(reading, depth - 1))];
}
