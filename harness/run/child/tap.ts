import type { Namespace } from '../../model/framework.js';
import { Fault } from './fault.js';

type Callable = (...args: unknown[]) => unknown;

/** Watches the function that `handoff.package.call` names. The real function still runs. */
export class Tap {
  /** Set for each run. It is given the arguments, and a way to make the real call. */
  onCall: (args: unknown[], proceed: () => unknown) => unknown = (_, proceed) => proceed();
  private readonly taps = new WeakSet<object>();
  private readonly names: string[];

  constructor(private readonly call = '') {
    this.names = call.slice(call.lastIndexOf('#') + 1).split('.');
  }

  /** Takes the export, and gives what is to stand in its place. A method is replaced on its object. */
  wrap(exported: unknown, path = this.names.slice(1)): unknown {
    const [name, ...rest] = path;
    if (Object(exported) !== exported || (name === undefined && typeof exported !== 'function')) {
      throw new Fault('export-missing', `handoff.package.call: ${this.call} is not a function`);
    }
    if (name !== undefined) {
      const { prototype } = exported as { prototype?: Namespace };
      const owner = name in (exported as object) || !prototype ? (exported as Namespace) : prototype;
      const value = this.wrap(owner[name], rest);
      if (value !== owner[name]) Object.defineProperty(owner, name, { value, writable: true, configurable: true });
      return exported;
    }
    if (this.taps.has(exported as object)) return exported;
    const tapped = new Proxy(exported as Callable, {
      apply: (real, self, args: unknown[]) => this.onCall(args, () => Reflect.apply(real, self, args)),
    });
    this.taps.add(tapped);
    return tapped;
  }

  /** The exports of a package or a CommonJS module, with the tap in place. */
  inExports(exports: Namespace): Namespace {
    const name = this.names[0]!;
    if (name === 'default' && !('default' in exports)) return this.wrap(exports) as Namespace;
    const tapped = { value: this.wrap(exports[name]), enumerable: true, writable: true, configurable: true };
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
