/**
 * How a file of environment variables is told, for Node's guard and the Python worker's. It holds the user's real keys,
 * so no run may read it. Each pattern must mean the same in both languages.
 */
export const ENV_FILE = {
  name: String.raw`^\.(env(rc)?|dev\.vars)($|[^a-z])|\.(flask)?env$`,
  /** A loader can be given any name, so a file also counts if its first line, comments apart, is `NAME=value` or `api_key=value`. */
  start: String.raw`^\ufeff?(?:[ \t]*(?:(?:#|set )[^\r\n]*)?\r?\n)*(?:export +)?(?:[A-Z][A-Z0-9_]* ?|[a-z0-9_]*(?:key|token|secret|password))=(?!=)`,
  /** How much of a file is read to tell. */
  bytes: 16_384,
  /** Code may begin in the same way, and a package's files hold nobody's keys. */
  exempt: String.raw`\.([cm]?[jt]sx?|py)$|[\\/](node_modules|site-packages)[\\/]`,
};
