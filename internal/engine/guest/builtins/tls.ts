import { serverMaker } from "../node/net/server.ts";

export { Server } from "../node/net/server.ts";
export { connect, Socket as TLSSocket } from "../node/net/socket.ts";

export const createServer = (...args: unknown[]): object => serverMaker("secureConnection")(...args);
