// MongoDB's protocol: a header, and a command as BSON.
import type { Duplex } from 'node:stream';
import { deserialize, serialize, type Document } from 'bson';
import { readFrames } from '../shared/sockets.js';

const [OP_REPLY, OP_QUERY, OP_MSG] = [1, 2004, 2013];
const HEADER = 16;
const MORE_TO_COME = 2;

export const speaksMongo = (first: Buffer): boolean =>
  first.length > HEADER && [OP_QUERY, OP_MSG].includes(first.readInt32LE(12));

function documentsIn(bytes: Buffer): Document[] {
  const size = bytes.length > 0 ? bytes.readInt32LE(0) : 0;
  return size > 0 ? [deserialize(bytes.subarray(0, size)), ...documentsIn(bytes.subarray(size))] : [];
}

/** A command's body, with the lists that a driver sends in sections of their own. */
function commandIn(sections: Buffer): Document {
  if (sections.length === 0) return {};
  const section = sections.subarray(1, 1 + sections.readInt32LE(1));
  const rest = commandIn(sections.subarray(1 + section.length));
  if (sections[0] === 0) return { ...deserialize(section), ...rest };
  const end = section.indexOf(0, 4);
  return { ...rest, [section.toString('utf8', 4, end)]: documentsIn(section.subarray(end + 1)) };
}

export function serve(socket: Duplex, answer: (command: Document) => Document): void {
  readFrames(
    socket,
    4,
    (start) => start.readInt32LE(0),
    (frame) => {
      // Only a driver's first greeting still has the old form.
      const isOld = frame.readInt32LE(12) === OP_QUERY;
      const command = isOld
        ? documentsIn(frame.subarray(frame.indexOf(0, HEADER + 4) + 9))[0]!
        : commandIn(frame.subarray(HEADER + 4));
      const reply = Buffer.concat([
        Buffer.alloc(HEADER + (isOld ? 20 : 5)),
        serialize(answer(command), { ignoreUndefined: true }),
      ]);
      reply.writeInt32LE(reply.length, 0);
      reply.writeInt32LE(frame.readInt32LE(4), 8);
      reply.writeInt32LE(isOld ? OP_REPLY : OP_MSG, 12);
      if (isOld) reply.writeInt32LE(1, HEADER + 16);
      if (isOld || !(frame.readInt32LE(HEADER) & MORE_TO_COME)) socket.write(reply);
    },
  );
}
