import { WorkerProviderError } from "openclaw/plugin-sdk/plugin-entry";

export function addWorker(api) {
  const leases = new Map();
  const ssh = { host: "worker.example", port: 22, user: "u", hostKey: "ssh-ed25519 AAAA", keyRef: { source: "env", provider: "default", id: "KEY" } };
  api.registerWorkerProvider({
    id: "general",
    resolveAllocation: async (_profile, operation) => ({ leaseId: `lease-${operation}`, sharedHost: false }),
    async provision(profile, operation) {
      if (profile.size === "huge") throw new WorkerProviderError("no such size");
      const leaseId = `lease-${operation}`;
      leases.set(leaseId, "dormant");
      return { leaseId, ssh };
    },
    inspect: async ({ leaseId }) => ({ status: leases.get(leaseId) ?? "unknown" }),
    async destroy({ leaseId }) {
      leases.set(leaseId, "destroyed");
    },
  });
}
