import { type Limits, readJsonBodyWithLimit, readRequestBodyWithLimit, type Request, requestBodyErrorToText, type RequestBodyLimitError } from "./request-body.ts";

interface Response {
  writeHead(status: number, headers?: object): { end(text: string): void };
}

interface Limiter {
  tryAcquire(key: string): boolean;
  release(key: string): void;
  size(): number;
  clear(): void;
}

interface Guards {
  req: Request;
  res: Response;
  allowMethods?: string[];
  requireJsonContentType?: boolean;
  rateLimiter?: { isRateLimited(key: string, now: number): boolean };
  rateLimitKey?: string;
  nowMs?: number;
  inFlightLimiter?: Limiter;
  inFlightKey?: string;
  inFlightLimitStatusCode?: number;
  inFlightLimitMessage?: string;
}

interface Reading extends Partial<Limits> {
  req: Request;
  res: Response;
  profile?: string;
  invalidJsonMessage?: string;
  invalidJsonStatusCode?: number;
}

type Outcome<Rest> = ({ ok: true } & Rest) | { ok: false };

const postAuth = { maxBytes: 1 << 20, timeoutMs: 30_000 };

export const WEBHOOK_BODY_READ_DEFAULTS = { preAuth: { maxBytes: 64 << 10, timeoutMs: 5000 }, postAuth, postAuthResponseFirst: { ...postAuth, destroyOnLimit: false } };
export const WEBHOOK_IN_FLIGHT_DEFAULTS = { maxInFlightPerKey: 8, maxTrackedKeys: 4096 };

function reject(res: Response, status: number, text: string, headers?: object): { ok: false } {
  res.writeHead(status, headers).end(text);
  return { ok: false };
}

export function isJsonContentType(value: string | string[] | undefined): boolean {
  return /^\s*(application\/|[^;]*\+)json\s*(;|$)/i.test([value].flat()[0] ?? "");
}

export function createWebhookInFlightLimiter({ maxInFlightPerKey = WEBHOOK_IN_FLIGHT_DEFAULTS.maxInFlightPerKey } = {}): Limiter {
  let held: string[] = [];
  return {
    tryAcquire: (key) => !key || (held.filter((other) => other === key).length < Math.max(maxInFlightPerKey, 1) && held.push(key) > 0),
    release: (key): void => void (held.includes(key) && held.splice(held.indexOf(key), 1)),
    size: () => new Set(held).size,
    clear: (): void => void (held = []),
  };
}

export function applyBasicWebhookRequestGuards({ req, res, allowMethods = [], rateLimiter, rateLimitKey, nowMs = Date.now(), requireJsonContentType }: Guards): boolean {
  if (allowMethods.length > 0 && !allowMethods.includes(req.method ?? "")) return reject(res, 405, "Method Not Allowed", { Allow: allowMethods.join(", ") }).ok;
  if (rateLimitKey && rateLimiter?.isRateLimited(rateLimitKey, nowMs)) return reject(res, 429, "Too Many Requests").ok;
  if (requireJsonContentType && req.method === "POST" && !isJsonContentType(req.headers["content-type"])) return reject(res, 415, "Unsupported Media Type").ok;
  return true;
}

export function beginWebhookRequestPipelineOrReject(guards: Guards): Outcome<{ release(): void }> {
  const { res, inFlightKey = "", inFlightLimitStatusCode = 429, inFlightLimitMessage = "Too Many Requests" } = guards;
  let limiter = guards.inFlightLimiter;
  if (!applyBasicWebhookRequestGuards(guards)) return { ok: false };
  if (limiter?.tryAcquire(inFlightKey) === false) return reject(res, inFlightLimitStatusCode, inFlightLimitMessage);
  const release = (): void => {
    limiter?.release(inFlightKey);
    limiter = undefined;
  };
  return { ok: true, release };
}

function limitsOf({ profile, maxBytes, timeoutMs, emptyObjectOnEmpty }: Reading): Limits {
  const usual = profile === "pre-auth" ? WEBHOOK_BODY_READ_DEFAULTS.preAuth : postAuth;
  return { maxBytes: maxBytes || usual.maxBytes, timeoutMs: timeoutMs || usual.timeoutMs, emptyObjectOnEmpty, destroyOnLimit: false };
}

export function readWebhookBodyOrReject(reading: Reading): Promise<Outcome<{ value: string }>> {
  return readRequestBodyWithLimit(reading.req, limitsOf(reading)).then(
    (value) => ({ ok: true, value }),
    ({ statusCode, code }: RequestBodyLimitError) => reject(reading.res, statusCode, requestBodyErrorToText(code)),
  );
}

export async function readJsonWebhookBodyOrReject(reading: Reading): Promise<Outcome<{ value: unknown }>> {
  const { req, res, invalidJsonStatusCode = 400, invalidJsonMessage = "Bad Request" } = reading;
  const body = await readJsonBodyWithLimit(req, limitsOf(reading));
  if (body.ok) return body;
  if (body.code === "INVALID_JSON") return reject(res, invalidJsonStatusCode, invalidJsonMessage);
  return reject(res, { PAYLOAD_TOO_LARGE: 413, REQUEST_BODY_TIMEOUT: 408 }[body.code] ?? 400, body.error);
}
