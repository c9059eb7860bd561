import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { appendFile, mkdir, readFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import type { OpenClawConfig } from "openclaw/plugin-sdk/channel-core";
import { getRuntime } from "./runtime.ts";
import { resolveAccount } from "./settings.ts";

export interface Message {
  id: string;
  to: string;
  text: string;
}

function outboxPath(config: OpenClawConfig): string {
  return resolve(getRuntime().state.resolveStateDir(), resolveAccount(config).file);
}

export async function deliver(config: OpenClawConfig, to: string, text: string): Promise<Message> {
  const path = outboxPath(config);
  const message = { id: randomUUID(), to, text };
  await mkdir(dirname(path), { recursive: true });
  await appendFile(path, `${JSON.stringify(message)}\n`, { mode: 0o600 });
  return message;
}

export async function readMessages(config: OpenClawConfig): Promise<Message[]> {
  const path = outboxPath(config);
  if (!existsSync(path)) return [];
  const lines = (await readFile(path, "utf8")).split("\n").filter(Boolean);
  return lines.map((line) => JSON.parse(line) as Message);
}
