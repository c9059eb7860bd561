import { Buffer, type Bytes, type Emitter } from "../live/node-streams.ts";

export interface Request extends Emitter {
  method?: string;
  headers: Record<string, string | undefined>;
  destroyed: boolean;
  pause(): void;
  socket: { destroy(): void };
}

export interface Limits {
  maxBytes: number;
  timeoutMs?: number;
  encoding?: string;
  destroyOnLimit?: boolean;
  emptyObjectOnEmpty?: boolean;
}

export type BodyResult = { ok: true; value: unknown } | { ok: false; code: string; error: string };

declare function setTimeout(run: () => void, delay: number): unknown;
declare function clearTimeout(timer: unknown): void;

const faults = {
  PAYLOAD_TOO_LARGE: { statusCode: 413, message: "PayloadTooLarge", text: "Payload too large" },
  REQUEST_BODY_TIMEOUT: { statusCode: 408, message: "RequestBodyTimeout", text: "Request body timeout" },
  CONNECTION_CLOSED: { statusCode: 400, message: "RequestBodyConnectionClosed", text: "Connection closed" },
};

type Fault = keyof typeof faults;

export class RequestBodyLimitError extends Error {
  override name = "RequestBodyLimitError";
  code: Fault;
  statusCode: number;

  constructor({ code, message }: { code: Fault; message?: string }) {
    super(message ?? faults[code].message);
    this.code = code;
    this.statusCode = faults[code].statusCode;
  }
}

export function isRequestBodyLimitError(error: unknown, code?: Fault): error is RequestBodyLimitError {
  return error instanceof RequestBodyLimitError && (code ?? error.code) === error.code;
}

export function requestBodyErrorToText(code: Fault): string {
  return faults[code].text;
}

export async function readRequestBodyWithLimit(req: Request, { maxBytes, timeoutMs = 30_000, encoding = "utf8", destroyOnLimit = true }: Limits): Promise<string> {
  const { promise: outcome, resolve: settle } = Promise.withResolvers<Fault | void>();
  const pieces: Bytes[] = [];
  let size = 0;
  const collect = (piece: Bytes | string): void => {
    const bytes = typeof piece === "string" ? Buffer.from(piece, "utf8") : piece;
    if ((size += bytes.length) > maxBytes) settle("PAYLOAD_TOO_LARGE");
    else pieces.push(bytes);
  };
  if (Number(req.headers["content-length"]) > maxBytes) settle("PAYLOAD_TOO_LARGE");
  const hangUp = (): void => settle("CONNECTION_CLOSED");
  if (req.destroyed) hangUp();
  req.on("data", collect).once("end", settle).once("error", hangUp).once("close", hangUp);
  const timer = setTimeout(() => settle("REQUEST_BODY_TIMEOUT"), timeoutMs);
  const code = await outcome;
  clearTimeout(timer);
  req.off("data", collect);
  if (!code) return Buffer.concat(pieces).toString(encoding);
  if (destroyOnLimit && code !== "CONNECTION_CLOSED") req.socket.destroy();
  else req.pause();
  throw new RequestBodyLimitError({ code });
}

export async function readJsonBodyWithLimit(req: Request, limits: Limits): Promise<BodyResult> {
  try {
    const text = (await readRequestBodyWithLimit(req, limits)).trim();
    if (text === "" && limits.emptyObjectOnEmpty === false) return { ok: false, code: "INVALID_JSON", error: "empty payload" };
    return { ok: true, value: JSON.parse(text || "{}") as unknown };
  } catch (error) {
    if (isRequestBodyLimitError(error)) return { ok: false, code: error.code, error: requestBodyErrorToText(error.code) };
    return { ok: false, code: "INVALID_JSON", error: (error as Error).message };
  }
}
