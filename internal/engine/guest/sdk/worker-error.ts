const outcomes = new WeakMap<object, "complete" | "indeterminate">();

function afterCleanup(outcome: "complete" | "indeterminate", details: { leaseId: string; provisionError: unknown; cleanupError?: unknown }): Error {
  const error = Object.assign(new Error(`provisioning failed, and its clean-up is ${outcome}: ${String(details.provisionError)}`), details, { code: `cleanup_${outcome}` });
  outcomes.set(error, outcome);
  return error;
}

export class WorkerProviderError extends Error {
  override name = "WorkerProviderError";
  code = "invalid_profile";

  static cleanupComplete = (leaseId: string, provisionError: unknown): Error => afterCleanup("complete", { leaseId, provisionError });
  static cleanupIndeterminate = (leaseId: string, provisionError: unknown, cleanupError: unknown): Error =>
    afterCleanup("indeterminate", { leaseId, provisionError, cleanupError });
  static isCleanupComplete = (error: object): boolean => outcomes.get(error) === "complete";
  static isCleanupIndeterminate = (error: object): boolean => outcomes.get(error) === "indeterminate";
}
