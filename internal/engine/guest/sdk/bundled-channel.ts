// These replace the installed SDK's too, whose versions open sidecars with a module loader of their own.
import { call } from "../bridge.ts";
import { type Fields, isObject } from "../plugin/metadata.ts";
import { loadSidecar } from "../plugin/sidecar.ts";
import { type ChannelDefinition, channelEntry } from "./channel-entry.ts";
import { type EntryDefinition, given } from "./plugin-entry.ts";

interface Reference {
  specifier: string;
  exportName?: string;
}

interface BundledDefinition extends ChannelDefinition {
  importMetaUrl: string;
  plugin: Reference;
  runtime?: Reference;
  features?: Fields;
}

export function loadBundledEntryExportSync(importMetaUrl: string, { specifier, exportName }: Reference): unknown {
  const loaded = loadSidecar(call("module.sidecar", { specifier, importer: importMetaUrl }));
  const exported = isObject(loaded) && "default" in loaded ? loaded.default : loaded;
  if (!exportName) return exported;
  const holder = Object(exported ?? loaded) as Fields;
  if (!(exportName in holder)) throw new Error(`missing export "${exportName}" from bundled entry module ${specifier}`);
  return holder[exportName];
}

/** A loader under each of the names whose reference the definition gives. */
function loaders(definition: BundledDefinition, referenceKeys: Record<string, string>): Fields {
  const referenced = Object.entries(referenceKeys).filter(([, key]) => definition[key]);
  return Object.fromEntries(referenced.map(([name, key]) => [name, (): unknown => loadBundledEntryExportSync(definition.importMetaUrl, definition[key] as Reference)]));
}

function runtimeSetter({ importMetaUrl, runtime }: BundledDefinition): ((value: unknown) => void) | undefined {
  return runtime && ((value): void => (loadBundledEntryExportSync(importMetaUrl, runtime) as (value: unknown) => void)(value));
}

export function defineBundledChannelEntry(definition: BundledDefinition): EntryDefinition {
  const channel = (): unknown => loadBundledEntryExportSync(definition.importMetaUrl, definition.plugin);
  const features = definition.accountInspect ? { ...definition.features, accountInspect: true } : definition.features;
  return Object.assign(
    channelEntry(definition, channel, runtimeSetter(definition)),
    { kind: "bundled-channel-entry", ...given({ features }, "features") },
    loaders(definition, { loadChannelPlugin: "plugin", loadChannelOutbound: "outbound", loadChannelSecrets: "secrets", loadChannelAccountInspector: "accountInspect" }),
  );
}

export function defineBundledChannelSetupEntry(definition: BundledDefinition): Fields {
  return {
    kind: "bundled-channel-setup-entry",
    ...loaders(definition, {
      loadSetupPlugin: "plugin",
      loadSetupSecrets: "secrets",
      loadLegacyStateMigrationDetector: "legacyStateMigrations",
      loadLegacySessionSurface: "legacySessionSurface",
    }),
    ...given({ ...definition, setChannelRuntime: runtimeSetter(definition) }, "setChannelRuntime", "registerSetupRuntime", "features"),
  };
}
