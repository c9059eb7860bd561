import { builtinModule } from "../node/builtins.ts";

export default builtinModule("util");
