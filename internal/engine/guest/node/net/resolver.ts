// Name lookups. While a plugin loads, they are never answered.
import { isLive } from "../../live/mode.ts";
import { noteNetwork } from "../confinement.ts";
import { type Makers, makersFor } from "../members.ts";

const queries =
  "lookup lookupService reverse resolve resolve4 resolve6 resolveAny resolveCaa resolveCname resolveMx resolveNaptr resolveNs " +
  "resolvePtr resolveSoa resolveSrv resolveTlsa resolveTxt";

let resultOrder = "verbatim";

/** The members of dns or dns/promises, whose queries return `pending()`. A running plugin gets `lookup()`. */
export function resolverMembers(pending: () => unknown, lookup: () => unknown): Makers {
  const query = (name: unknown): unknown => {
    noteNetwork("look up", String(name));
    return pending();
  };
  class Resolver {
    setServers(): void {}
    cancel(): void {}
  }
  for (const name of queries.split(" ")) Reflect.set(Resolver.prototype, name, query);
  return {
    ...makersFor(queries, () => query),
    ...(isLive && { lookup }),
    Resolver: () => Resolver,
    setServers: () => (): void => {},
    getDefaultResultOrder: () => (): string => resultOrder,
    setDefaultResultOrder: () => (order: string): void => void (resultOrder = order),
  };
}
