// The part of the undici package that our fetch can stand for.
import { lackingFunction, lackingObject } from "../../node/lacking.ts";

export { WebSocket } from "../../node/net/web.ts";
export { Agent, Dispatcher, EnvHttpProxyAgent, getGlobalDispatcher, ProxyAgent, setGlobalDispatcher } from "./dispatchers.ts";
export { fetch } from "./fetch.ts";
export { FormData } from "./form-data.ts";
export { Headers } from "./headers.ts";
export { Request, Response } from "./messages.ts";

const lacking = (name: string): unknown => lackingFunction(`undici.${name}`);

export const BalancedPool = lacking("BalancedPool");
export const Client = lacking("Client");
export const EventSource = lacking("EventSource");
export const MockAgent = lacking("MockAgent");
export const Pool = lacking("Pool");
export const RetryAgent = lacking("RetryAgent");
export const Socks5ProxyAgent = lacking("Socks5ProxyAgent");
export const buildConnector = lacking("buildConnector");
export const connect = lacking("connect");
export const pipeline = lacking("pipeline");
export const request = lacking("request");
export const stream = lacking("stream");
export const upgrade = lacking("upgrade");
export const errors = lackingObject("undici.errors");
export const interceptors = lackingObject("undici.interceptors");
