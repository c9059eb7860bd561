import { definePluginEntry } from "openclaw/plugin-sdk/plugin-entry";
import { addMethods } from "./methods.js";
import { addRoutes } from "./routes.js";
import { addTools } from "./tools.js";

export default definePluginEntry({
  id: "served",
  name: "Served",
  description: "Uses all that a gateway serves.",
  register(api) {
    addTools(api);
    addRoutes(api);
    addMethods(api);
  },
});
