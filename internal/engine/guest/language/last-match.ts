// RegExp.$1 and its kin. Remembering matches makes every regular expression slower, so it starts with the first module that names one.
import { unsupported } from "../node/unsupported.ts";

let isRemembering = false;
let last: { groups: (string | undefined)[]; index: number; input: string } = { groups: [""], index: 0, input: "" };

export function rememberMatches(): void {
  if (isRemembering) return;
  isRemembering = true;
  const { exec: nativeExec } = RegExp.prototype;
  // Every other method goes through this one, once it is not the engine's own.
  RegExp.prototype.exec = function exec(text): RegExpExecArray | null {
    const match = nativeExec.call(this, text);
    // Much that is native in Node is our script here, and must not leave a match behind.
    if (match && !__openclawCallerFile().startsWith("openclaw:host/")) last = { groups: [...match], index: match.index, input: match.input };
    return match;
  };
}

export function lastMatchProperty(name: string): string {
  if (!isRemembering) throw unsupported(`RegExp.${name} to code that does not spell it out`);
  const { groups, index, input } = last;
  const [whole = ""] = groups;
  switch (name) {
    case "$_":
    case "input":
      return input;
    case "$&":
    case "lastMatch":
      return whole;
    case "$+":
    case "lastParen":
      return groups.slice(1).at(-1) ?? "";
    case "$`":
    case "leftContext":
      return input.slice(0, index);
    case "$'":
    case "rightContext":
      return input.slice(index + whole.length);
    default:
      return groups[Number(name[1])] ?? "";
  }
}
