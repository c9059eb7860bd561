import EventEmitter from "../../builtins/events.ts";
import { asFunction } from "../../web/classes.ts";
import { connect } from "./socket.ts";

interface AgentOptions {
  keepAlive?: boolean;
  keepAliveMsecs?: number;
  maxSockets?: number;
  maxFreeSockets?: number;
}

const ModernAgent = class Agent extends EventEmitter {
  static defaultMaxSockets = Infinity;

  createConnection(...args: unknown[]): object {
    return connect(...args);
  }

  addRequest(): void {}
  destroy(): void {}
};

export const Agent = asFunction(ModernAgent, (self, given) => {
  Reflect.apply(EventEmitter, self, []);
  const options: AgentOptions = { ...(given as AgentOptions) };
  const { keepAlive = false, keepAliveMsecs = 1000, maxSockets = Infinity, maxFreeSockets = 256 } = options;
  const pools = { requests: {}, sockets: {}, freeSockets: {} };
  Object.assign(self, { defaultPort: 80, protocol: "http:", options, keepAlive, keepAliveMsecs, maxSockets, maxFreeSockets }, pools);
});

export const SecureAgent = asFunction(class extends Agent {}, (self, options) => {
  Reflect.apply(Agent, self, [options]);
  Object.assign(self, { defaultPort: 443, protocol: "https:" });
});
Object.defineProperty(SecureAgent, "name", { value: "Agent" });

export const [globalAgent, secureGlobalAgent] = [Agent, SecureAgent].map((Kind) => Reflect.construct(Kind, [{ keepAlive: true }]) as object);
