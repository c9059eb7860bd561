export type Getter = () => unknown;

/** What an importer can ask of any kind of module. */
export interface Module {
  /** Whether the names are declared by export statements, rather than being the properties of a value. */
  readonly isESM: boolean;
  /** Fails if the module cannot be read or parsed, without evaluating it. */
  check(): void;
  /** Fails if the module or anything that it imports cannot be linked, and evaluates only the imports that may not wait. */
  link?(): void;
  evaluate(): void;
  /** What a dynamic import waits for, if the module can take its time. */
  evaluateAsync?(importers?: Module[]): Promise<void>;
  /** Whether a top-level await is still to finish, in the module or below it. */
  awaits?(seen: Set<Module>): boolean;
  /** Whether reading a name uses a stand-in. */
  standsIn?(name: string): boolean;
  /** Whether a name is exported. An ES module answers without being evaluated. */
  has(name: string, seen?: Set<Module>): boolean;
  /** The first of the names that is surely not exported, if a module that is one value can tell without being evaluated. */
  missingName?(names: string[]): string | undefined;
  names(seen?: Set<Module>): string[];
  /** Evaluates what it takes to read a name. */
  getter(name: string): Getter | undefined;
  /** What `require` returns. */
  required(): unknown;
}

/** A module that is one value, as a CommonJS module or a builtin is. */
export abstract class ValueModule implements Module {
  get isESM(): boolean {
    return false;
  }

  abstract check(): void;
  abstract required(): unknown;

  evaluate(): void {
    this.required();
  }

  has(name: string): boolean {
    return name in Object(this.required());
  }

  names(): string[] {
    return Object.keys(Object(this.required()) as object);
  }

  getter(name: string): Getter | undefined {
    const value = Object(this.required()) as Record<string, unknown>;
    return name in value ? (): unknown => value[name] : undefined;
  }
}

/** A module whose value we make ourselves, when it is first needed. */
export class ProvidedModule extends ValueModule {
  #provide: () => unknown;
  #value: unknown;

  constructor(provide: () => unknown) {
    super();
    this.#provide = provide;
  }

  check(): void {}

  required(): unknown {
    return (this.#value ??= this.#provide());
  }
}
