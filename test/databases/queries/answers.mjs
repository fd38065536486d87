/** Asks each question in turn, and gives what it answered or how it failed, with the types that JSON would lose. */
export async function answersTo(questions, describe = (error) => error.code ?? error.name) {
  const answers = {};
  for (const [name, ask] of Object.entries(questions)) {
    try {
      answers[name] = await ask();
    } catch (error) {
      answers[name] = { failed: describe(error) };
    }
  }
  return JSON.stringify(answers, function (key, value) {
    const raw = this[key];
    if (raw instanceof Date) return `date ${value}`;
    if (raw instanceof Uint8Array) return `bytes ${[...raw]}`;
    return typeof raw === 'bigint' ? `bigint ${raw}` : raw === undefined ? 'undefined' : value;
  });
}
