import { createRequire, registerHooks } from "node:module";

const require = createRequire(import.meta.url);
const seen = [];
const aliasing = (from, to) =>
  registerHooks({
    resolve(specifier, context, next) {
      seen.push([from, specifier, context.parentURL === import.meta.url, [...context.conditions].includes("require")]);
      return next(specifier === from ? to : specifier, context);
    },
  });
const hooks = [aliasing("inner", "node:path"), aliasing("outer", "inner")];
const aliased = require("outer").posix.sep;
for (const hook of hooks) hook.deregister();
let afterwards;
try {
  require("inner");
} catch (error) {
  afterwards = error.code;
}

export default { aliased, seen, afterwards };
