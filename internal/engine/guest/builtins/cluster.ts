import { asEmitter } from "../node/emitter.ts";
import { spawn } from "./child_process.ts";

export default asEmitter({ fork: (): object => spawn("a cluster worker") });
