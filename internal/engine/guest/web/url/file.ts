import { call } from "../../bridge.ts";
import { checkString } from "../../node/arguments.ts";
import { codedError, invalidType } from "../../node/errors.ts";
import { builtinModule } from "../../node/builtins.ts";
import { cut, percentEncode } from "./percent.ts";
import { URL } from "./url.ts";

interface Platform {
  windows?: boolean;
}

function onWindows(options?: Platform): boolean {
  return options?.windows ?? call("url.windows");
}

export function fileURLToPath(given: unknown, options?: Platform): string {
  const url = (typeof given === "string" ? new URL(given) : given) as URL | undefined;
  if (!url?.href || !url.protocol) throw invalidType("path", "of type string or an instance of URL", given);
  if (url.protocol !== "file:") throw codedError("ERR_INVALID_URL_SCHEME", "The URL must be of scheme file");
  const windows = onWindows(options);
  if (!windows && url.hostname) throw codedError("ERR_INVALID_FILE_URL_HOST", 'File URL host must be "localhost" or empty');
  if ((windows ? /%2f|%5c/i : /%2f/i).test(url.pathname)) {
    throw codedError("ERR_INVALID_FILE_URL_PATH", `File URL path must not include encoded ${windows ? "\\ or /" : "/"} characters`);
  }
  const path = decodeURIComponent(url.pathname);
  if (!windows) return path;
  if (url.hostname) return `\\\\${call<string>("url.unicodeDomain", url.hostname)}${path.replaceAll("/", "\\")}`;
  if (!/^\/[a-z]:/i.test(path)) throw codedError("ERR_INVALID_FILE_URL_PATH", "File URL path must be absolute");
  return path.slice(1).replaceAll("/", "\\");
}

export function pathToFileURL(path: string, options?: Platform): URL {
  checkString(path, "path");
  const windows = onWindows(options);
  const { resolve } = builtinModule<{ resolve(path: string): string }>(windows ? "path/win32" : "path/posix");
  let resolved = windows ? resolve(path.replace(/^\\\\\?\\UNC\\/, "\\\\").replace(/^\\\\\?\\/, "")).replaceAll("\\", "/") : resolve(path);
  if ((windows ? /[\\/]$/ : /\/$/).test(path) && !resolved.endsWith("/")) resolved += "/";
  const [host, below] = windows && resolved.startsWith("//") ? cut(resolved.slice(2), "/") : ["", resolved.replace(/^\//, "")];
  return new URL(`file://${host}/${percentEncode(below, /[\p{Cc}&&\p{ASCII}]|[ %#?\\\[\]^\|~]/gv)}`);
}
