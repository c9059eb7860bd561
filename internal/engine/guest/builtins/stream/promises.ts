import { connect, finished as whenFinished, type Watch } from "../../web/stream/pipeline.ts";
import type { Living } from "../../web/stream/stream.ts";

export function finished(stream: Living, options?: Watch): Promise<void> {
  return new Promise((resolve, reject) => whenFinished(stream, options, (error) => (error ? reject(error) : resolve())));
}

export function pipeline(...args: unknown[]): Promise<unknown> {
  const last = args.at(-1);
  const options = typeof last === "object" && last && !("on" in last) && !Array.isArray(last) ? (args.pop() as object) : {};
  const stages = args.length === 1 && Array.isArray(args[0]) ? args[0] : args;
  return new Promise((resolve, reject) => connect(stages, options, (error, result) => (error ? reject(error) : resolve(result))));
}
