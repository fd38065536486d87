// The messages of Postgres's protocol: a letter, a length and a body.

export interface Message {
  type: string;
  body: Buffer;
}

export function encode(type: string, ...parts: (string | Buffer)[]): Buffer {
  const body = parts.map((part) => (typeof part === 'string' ? Buffer.from(`${part}\0`) : part));
  const bytes = Buffer.concat([Buffer.from(`${type}    `), ...body]);
  bytes.writeInt32BE(bytes.length - 1, 1);
  return bytes;
}

export function decode(bytes: Uint8Array): Message[] {
  const messages: Message[] = [];
  for (let rest = Buffer.from(bytes); rest.length > 0; rest = rest.subarray(1 + rest.readInt32BE(1)))
    messages.push({ type: String.fromCharCode(rest[0]!), body: rest.subarray(5, 1 + rest.readInt32BE(1)) });
  return messages;
}

/** The first `count` texts of a body, and what follows them. */
export function textsOf(body: Buffer, count: number): [texts: string[], rest: Buffer] {
  if (count === 0) return [[], body];
  const end = body.indexOf(0);
  const [texts, rest] = textsOf(body.subarray(end + 1), count - 1);
  return [[body.toString('utf8', 0, end), ...texts], rest];
}

/** The code and the text of an error or a notice. */
export function noticeOf({ body }: Message): { code: string; message: string } {
  const fields = Object.fromEntries(
    body
      .toString()
      .split('\0')
      .map((field) => [field[0], field.slice(1)]),
  );
  return { code: fields.C, message: fields.M };
}

/** The values of a Bind, from its list of formats on. One that is sent as bytes is not known. */
export function valuesOf(rest: Buffer): (string | null)[] {
  const formats = Array.from({ length: rest.readUInt16BE(0) }, (_, at) => rest.readInt16BE(2 + 2 * at));
  let at = 4 + 2 * formats.length;
  return Array.from({ length: rest.readUInt16BE(at - 2) }, (_, index) => {
    const length = rest.readInt32BE(at);
    at += 4 + Math.max(length, 0);
    return length < 0 || (formats[index] ?? formats[0]) === 1 ? null : rest.toString('utf8', at - length, at);
  });
}
