// Routes that a plugin adds while it runs.
import { hold, release } from "../live/held.ts";
import { callService } from "../live/services.ts";
import { copyArguments } from "../plugin/copy.ts";
import { currentStack } from "../stack.ts";

interface RouteParams {
  throwOnFailure?: boolean;
  log?(message: string): void;
}

/** The routes of one run of an account, which end with it. */
export interface RouteOwner {
  ended: boolean;
  removers: Set<() => void>;
}

interface Storage {
  run<Result>(owner: RouteOwner, run: () => Result): Result;
  getStore(): RouteOwner | undefined;
}

declare const process: { getBuiltinModule(name: "async_hooks"): { AsyncLocalStorage: new () => Storage } };

export const routeOwners = new (process.getBuiltinModule("async_hooks").AsyncLocalStorage)();

export function registerPluginHttpRoute(params: RouteParams): () => void {
  const owner = routeOwners.getStore();
  const route = { held: hold([params]), args: copyArguments([params]), stack: currentStack() };
  const refusal = owner?.ended ? "plugin runtime HTTP route lease is no longer active" : (callService("channels.addRoute", route) as string | undefined);
  if (refusal) {
    release(route);
    params.log?.(refusal);
    if (params.throwOnFailure) throw new Error(refusal);
    return (): void => {};
  }
  // While the plugin loads, only a service that can wait is answered.
  const added = refusal === undefined ? (callService("channels.addRouteOnceLoaded", route) as Promise<unknown>) : undefined;
  const remove = (): void => {
    owner?.removers.delete(remove);
    // The handler stays held, since a request may be on its way to it, and other accounts may share it.
    const drop = (): void => void callService("channels.removeRoute", route.held);
    if (added) void added.then(drop);
    else drop();
  };
  owner?.removers.add(remove);
  return remove;
}
