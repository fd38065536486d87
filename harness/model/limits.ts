/** The most that deskcheck takes. Past one of these it refuses, and says which. `docs/limits.md` lists them. */
export const LIMITS = {
  /** Of any file that is read whole. Logs are streamed. */
  fileMegabytes: 32,
  /** Of TypeScript and JavaScript in a folder that is scanned. */
  sourceMegabytes: 20,
  /** Objects and lists inside one another. */
  nesting: 200,
  /** In one journey. */
  steps: 1000,
  /** In a session, a result or a package, counting each object and list as one more. */
  values: 100_000,
  /** In a contract, where what journeys share counts once for each. */
  contractValues: 2_000_000,
  /** In a session, a result or a package, and in what one step says. */
  characters: 8_000_000,
  /** That one step says to the customer. */
  messages: 10_000,
};
