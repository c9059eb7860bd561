// Prints the real OpenClaw's plans for the triggers in the second argument. The first is the package's folder.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const dist = join(process.argv[2], "dist");

// The planner is no public export, and the files of dist have a hash in their names.
async function internal(prefix, name) {
  for (const file of readdirSync(dist).filter((candidate) => candidate.startsWith(prefix))) {
    if (readFileSync(join(dist, file), "utf8").includes(`function ${name}(`)) {
      const module = await import(pathToFileURL(join(dist, file)).href);
      return Object.values(module).find((exported) => exported.name === name);
    }
  }
  throw new Error(`no ${name} in ${dist}`);
}

const { getRuntimeConfig } = await import(pathToFileURL(join(dist, "plugin-sdk", "runtime-config-snapshot.js")).href);
const config = getRuntimeConfig();
const { workspaceDir } = (await internal("control-plane-workspace-", "resolvePluginControlPlaneWorkspace"))({ config });
const metadataSnapshot = (await internal("plugin-metadata-snapshot-", "loadPluginMetadataSnapshot"))({ config, workspaceDir, env: process.env });
const { manifestRegistry, discovery } = metadataSnapshot;
const enabled = (await internal("plugin-auto-enable-", "applyPluginAutoEnable"))({ config, env: process.env, manifestRegistry, discovery });
const planStartup = await internal("gateway-startup-plugin-loader-", "loadGatewayStartupPluginPlan");
const planTrigger = await internal("activation-planner-", "resolveManifestActivationPlan");

const plans = JSON.parse(process.argv[3]).map((trigger) => {
  const { pluginIds, entries } = planTrigger({ trigger, config, workspaceDir, manifestRecords: manifestRegistry.plugins });
  return { trigger, pluginIds, entries };
});
const startup = planStartup({ config: enabled.config, activationSourceConfig: config, workspaceDir, env: process.env, metadataSnapshot });
const startupIds = startup.pluginIds.toSorted((a, b) => a.localeCompare(b));
process.stdout.write(JSON.stringify({ plans, startupIds, autoEnabled: enabled.autoEnabledReasons }));
