import type { Namespace } from '../../model/framework.js';
import { Fault } from './fault.js';

type Callable = (...args: unknown[]) => unknown;

/** Is given a call's `module#name` and arguments, and a way to make the real call. */
export type OnCall = (target: string, args: unknown[], proceed: () => unknown) => unknown;

const namesIn = (call: string): string[] => call.slice(call.lastIndexOf('#') + 1).split('.');

/** Watches the functions that the desk's outlets name. The real functions still run. */
export class Tap {
  private readonly taps = new WeakMap<object, string[]>();

  constructor(private readonly onCall: OnCall) {}

  /** Takes the export, and gives what is to stand in its place. A method is replaced on its object. */
  wrap(exported: unknown, call: string, path = namesIn(call).slice(1)): unknown {
    const [name, ...rest] = path;
    if (Object(exported) !== exported || (name === undefined && typeof exported !== 'function')) {
      throw new Fault('export-missing', `handoff.package.call: ${call} is not a function`);
    }
    if (name !== undefined) {
      const { prototype } = exported as { prototype?: Namespace };
      const owner = name in (exported as object) || !prototype ? (exported as Namespace) : prototype;
      const value = this.wrap(owner[name], call, rest);
      if (value !== owner[name]) Object.defineProperty(owner, name, { value, writable: true, configurable: true });
      return exported;
    }
    const calls = this.taps.get(exported as object) ?? [];
    if (calls.includes(call)) return exported;
    const tapped = new Proxy(exported as Callable, {
      apply: (real, self, args: unknown[]) => this.onCall(call, args, () => Reflect.apply(real, self, args)),
    });
    this.taps.set(tapped, [...calls, call]);
    return tapped;
  }

  /** The exports of a package or a CommonJS module, with the tap in place. */
  inExports(exports: Namespace, call: string): Namespace {
    const name = namesIn(call)[0]!;
    if (name === 'default' && !('default' in exports)) return this.wrap(exports, call) as Namespace;
    const tapped = { value: this.wrap(exports[name], call), enumerable: true, writable: true, configurable: true };
    // An imported CommonJS package has the same function under its default export.
    const whole = exports.default as Namespace | undefined;
    if (name !== 'default' && whole?.[name] === exports[name]) Reflect.defineProperty(whole!, name, tapped);
    if (Reflect.defineProperty(exports, name, tapped) || Reflect.set(exports, name, tapped.value)) return exports;
    return Object.create(Object.getPrototypeOf(exports), {
      ...Object.getOwnPropertyDescriptors(exports),
      [name]: tapped,
    }) as Namespace;
  }
}
