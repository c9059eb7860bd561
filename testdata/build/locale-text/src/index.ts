import { defineToolPlugin } from "openclaw/plugin-sdk/tool-plugin";

const names = ["get_user", "getUser", "get-user", "Get_all", "get2", "get10", "add"].sort((a, b) => a.localeCompare(b));
const towns = ["Zürich", "Åre", "aachen", "Évian", "Essen", "zagreb"];
const day = new Date(Date.UTC(2024, 2, 5, 14, 7));

const facts = {
  towns: towns.toSorted((a, b) => a.localeCompare(b, "en")),
  swedish: towns.toSorted(new Intl.Collator("sv").compare),
  numeric: ["v10", "v2", "V1"].sort((a, b) => a.localeCompare(b, undefined, { numeric: true, sensitivity: "base" })),
  numbers: [
    (1234567.891).toLocaleString("en-US"),
    (1234567.891).toLocaleString("de-DE"),
    (0.256).toLocaleString("en-US", { style: "percent" }),
    new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" }).format(1999.5),
  ],
  day: day.toLocaleDateString("en-US", { timeZone: "UTC" }),
};

export default defineToolPlugin({
  id: "locale-text",
  name: "Locale Text",
  description: `Reads up to ${(50000).toLocaleString()} rows.`,
  configSchema: { type: "object", default: facts },
  tools: (tool) => names.map((name) => tool({ name, description: name, parameters: { type: "object" }, execute: () => name })),
});
