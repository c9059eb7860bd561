import { defineFeaturePlugin } from "openclaw/plugin-sdk/feature-plugin";
import { contract } from "./contract.js";

export default defineFeaturePlugin({
  contract,
  name: "Pantry",
  description: "Keeps a list of jars.",
  setup() {
    const jars: string[] = [];
    return { count: () => jars.length, add: ({ jar }) => jars.push(jar), clear: () => jars.splice(0).length };
  },
});
