export type Scalar = string | number | boolean;
export type Json = Scalar | null | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}

/** A dotted string, or an array of literal parts. `[]` is the root. */
export type Path = string | readonly (string | number)[];
