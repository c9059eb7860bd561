import { serverMaker } from "../node/net/server.ts";

export { BlockList, isIP, isIPv4, isIPv6 } from "../node/net/address.ts";
export { Server } from "../node/net/server.ts";
export { connect, connect as createConnection, Socket, Socket as Stream } from "../node/net/socket.ts";

export const createServer = (...args: unknown[]): object => serverMaker("connection")(...args);

let autoSelectFamily = true;
let attemptTimeout = 250;

export const getDefaultAutoSelectFamily = (): boolean => autoSelectFamily;
export const setDefaultAutoSelectFamily = (value: boolean): void => void (autoSelectFamily = value);
export const getDefaultAutoSelectFamilyAttemptTimeout = (): number => attemptTimeout;
export const setDefaultAutoSelectFamilyAttemptTimeout = (value: number): void => void (attemptTimeout = value);
