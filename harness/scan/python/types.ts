import type { Json } from '../../model/json.js';
import type { Place, ScannedArgument, Site } from '../../model/scan.js';

/** One read or write, with its key as the source spells it. Through a wrapper, the place is the call that names the key. */
export interface PythonSite extends Site {
  /** The value, if a write stores a constant. */
  value?: Json;
  /** It happens on every call that gets this far: under no condition but that there is a context. */
  isCertain?: true;
  /** A write under a test of the same key's value, as in "set it unless it is set". */
  isGuarded?: true;
  /** An exception from it is caught. */
  isCaught?: true;
  /** The arms of each `if` that it is under, as `line:arm`. Two sites in different arms of one `if` exclude each other. */
  arms: string[];
}

/** A function under `@tool`. */
export interface PythonTool extends Place {
  name: string;
  /** The absolute path of the tool file that offers it. */
  path: string;
  description: string;
  arguments: ScannedArgument[];
  /** In the order in which they happen. A write in a loop over known values is listed once for each. */
  writes: PythonSite[];
  reads: PythonSite[];
  /** Where the context is handed to code that was not read. */
  escapes: Place[];
}

/** The library that runs the tools and gives them their memory. */
export interface Engine {
  /** Its top-level package. It is installed where the agent runs, and no folder of the project hides it. */
  package: string;
  /** The names of the exception types that include what its memory raises. */
  raises: RegExp;
}
