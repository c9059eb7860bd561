import { serverMaker } from "../node/net/server.ts";

export { Agent, globalAgent } from "../node/net/agent.ts";
export { validateHeaderName, validateHeaderValue } from "../node/net/header-checks.ts";
export { ClientRequest, get, request } from "../node/net/request.ts";
export { Server } from "../node/net/server.ts";

export const createServer = (...args: unknown[]): object => serverMaker("request")(...args);
