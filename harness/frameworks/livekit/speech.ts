/** A speech that has been played. Code awaits either the handle or its playout. */
export function played(): object {
  const handle = {
    id: 'speech',
    numSteps: 1,
    interrupted: false,
    allowInterruptions: true,
    chatItems: [],
    done: () => true,
    exception: () => undefined,
    interrupt: () => handle,
    waitForPlayout: async () => {},
    waitIfNotInterrupted: (works: unknown[]) => Promise.all(works),
    addDoneCallback: (callback: (handle: object) => void) => queueMicrotask(() => callback(handle)),
    removeDoneCallback: () => {},
    _waitForGeneration: async () => {},
  };
  return { ...handle, then: (next: (handle: object) => unknown) => Promise.resolve(handle).then(next) };
}

export async function textOf(stream: AsyncIterable<unknown>): Promise<string> {
  let text = '';
  for await (const part of stream) text += String(part);
  return text;
}
