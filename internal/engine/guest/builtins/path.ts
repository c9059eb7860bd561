import { builtinModule } from "../node/builtins.ts";
import { isWindows } from "../node/machine.ts";

export default builtinModule(isWindows ? "path/win32" : "path/posix");
