import { defineControlUiPlugin } from "openclaw/plugin-sdk/control-ui";
import { createFeatureClient } from "openclaw/plugin-sdk/feature-contract";
import { contract } from "./contract.ts";

const page = { id: "contrast", label: "Plugin Name" };

function colourPicker(form: HTMLFormElement, caption: string, value: string): HTMLInputElement {
  const input = Object.assign(document.createElement("input"), { type: "color", value });
  form.appendChild(document.createElement("label")).append(input, ` ${caption}`);
  return input;
}

export default defineControlUiPlugin({
  id: contract.pluginId,
  activate({ ui }) {
    ui.registerPage({
      ...page,
      mount(container, { host, signal }) {
        const client = createFeatureClient(contract, host);
        const form = container.appendChild(document.createElement("form"));
        form.style.cssText = "display: grid; gap: 1em; max-width: 30em; padding: 2em";
        const text = colourPicker(form, "Text", "#336699");
        const background = colourPicker(form, "Background", "#ffffff");
        const verdict = form.appendChild(document.createElement("output"));

        const measure = async (): Promise<void> => {
          const message = await client
            .invoke("contrast", { text: text.value, background: background.value })
            .then(({ ratio, readable }) => `${ratio} to 1: ${readable ? "readable" : "too faint"}`, String);
          // The person may have left the page while the gateway answered.
          if (!signal.aborted) verdict.value = message;
        };
        form.addEventListener("change", measure);
        void measure();
        return { dispose: () => form.remove() };
      },
    });
    ui.registerNavigation({ ...page, page: { id: page.id } });
  },
});
