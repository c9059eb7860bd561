/** What a module's header calls in place of its import and export statements. */
interface Link {
  export(getters: Record<string, () => unknown>): void;
  /** The object through which the module reads the names of an import. */
  bind(index: number, byName?: boolean): object;
  /** Follows an import as far as its timing asks. */
  load(index: number): void;
}

type ModuleFunction = (this: unknown, link: Link, ...commonJS: unknown[]) => unknown;

declare function __openclawCall(operation: string, request: string): string;
declare function __openclawCallerFile(): string;
declare function __openclawHasJobs(): boolean;
declare function __openclawModule(file: string): ModuleFunction;
