export { SecureAgent as Agent, secureGlobalAgent as globalAgent } from "../node/net/agent.ts";
export { secureGet as get, secureRequest as request } from "../node/net/request.ts";
export { createServer, Server } from "./http.ts";
