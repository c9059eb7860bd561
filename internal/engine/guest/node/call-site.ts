/** One frame of a QuickJS stack, as Error.prepareStackTrace receives it. */
export function callSiteOf(frame: string): object {
  const [, awaits = "", name = "<anonymous>", file, line, column] = /^\s*at (async )?(?:(.*?) \()?(.+?)(?::(\d+):(\d+))?\)?$/.exec(frame) ?? [];
  const native = file === "native";
  const place = native ? "<anonymous>" : [file, line, column].filter(Boolean).join(":");
  const answers = {
    getFileName: native ? null : file,
    getScriptNameOrSourceURL: native ? null : file,
    getFunctionName: name === "<anonymous>" ? null : name,
    getLineNumber: line ? Number(line) : null,
    getColumnNumber: column ? Number(column) : null,
    getTypeName: null,
    getMethodName: null,
    getPromiseIndex: null,
    getThis: undefined,
    getFunction: undefined,
    getEvalOrigin: undefined,
    isNative: native,
    isToplevel: true,
    isEval: false,
    isConstructor: false,
    isAsync: awaits !== "",
    isPromiseAll: false,
    toString: awaits + (name === "<anonymous>" ? place : `${name} (${place})`),
  };
  return Object.fromEntries(Object.entries(answers).map(([method, answer]) => [method, (): unknown => answer]));
}
