import { defineFeaturePlugin } from "openclaw/plugin-sdk/feature-plugin";
import { contract } from "./contract.ts";
import { measureContrast } from "./contrast.ts";

export default defineFeaturePlugin({
  contract,
  name: "Plugin Name",
  description: "Measures the contrast between two colours.",
  setup: () => ({
    contrast: ({ text, background }) => measureContrast(text, background),
  }),
});
