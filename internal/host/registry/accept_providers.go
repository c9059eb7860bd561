package registry

import (
	"cmp"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
)

const coreEmbeddingProvider = "openai-compatible"

func acceptFirstByID(c *call) error {
	id := c.mustText(c.subject().Get("id"), "id")
	if id == "" {
		return invalid("%s registration missing id", c.method.thing)
	}
	return c.addFirst(id, ownerInBrackets)
}

// acceptCatalogued is for the providers whose id also enters the model catalog.
func acceptCatalogued(c *call) error {
	if err := acceptFirstByID(c); err != nil {
		return err
	}
	return c.claimCatalog(text(c.arg(0).Get("id")))
}

func (c *call) claimCatalog(provider string) error {
	if owner := c.claim("model catalog provider", provider); c.isForeign(owner) {
		return duplicate("model catalog provider already registered: %s (%s)", provider, owner)
	}
	return nil
}

func acceptModelCatalogProvider(c *call) error {
	provider := text(c.subject().Get("provider"))
	switch {
	case provider == "":
		return invalid("model catalog provider registration missing provider")
	case c.arg(0).Get("kinds").Len() == 0:
		return invalid(`model catalog provider "%s" registration missing kinds`, provider)
	}
	err := c.claimCatalog(provider)
	if err == nil && !c.hasOwn(provider) {
		c.add(provider)
	}
	return err
}

func acceptProvider(c *call) error {
	provider := c.subject()
	id := text(provider.Get("id"))
	if id == "" {
		return invalid("provider registration missing id")
	}
	methods := c.authMethods(id, provider.Get("auth"))
	c.checkWizard(id, "setup", provider.Get("wizard", "setup"), methods)
	c.checkWizard(id, "model-picker", provider.Get("wizard", "modelPicker"), methods)
	if err := c.addFirst(id, ownerInBrackets); err != nil || !provider.Get("catalog").IsTruthy() && !provider.Get("staticCatalog").IsTruthy() {
		return err
	}
	return c.claimCatalog(id)
}

// authMethods returns the ids of a provider's valid auth methods, and reports the rest.
func (c *call) authMethods(provider string, auth value) (ids []string) {
	if isRecord(auth) {
		c.throwf("TypeError", "registerProvider needs auth to be a list")
	}
	for _, method := range auth.Items() {
		switch id := text(method.Get("id")); {
		case id == "":
			c.report(invalid(`provider "%s" auth method missing id`, provider))
		case slices.Contains(ids, id):
			c.report(invalid(`provider "%s" auth method duplicated id "%s"`, provider, id))
		default:
			ids = append(ids, id)
			c.checkWizard(provider, "setup", method.Get("wizard"), []string{id})
		}
	}
	return ids
}

func (c *call) checkWizard(provider, kind string, metadata value, methods []string) {
	switch method := text(metadata.Get("methodId")); {
	case !metadata.IsTruthy():
	case len(methods) == 0:
		c.warnf("provider-metadata", `provider "%s" %s metadata ignored because it has no auth methods`, provider, kind)
	case method != "" && !slices.Contains(methods, method):
		c.warnf("provider-metadata", `provider "%s" %s method "%s" not found; falling back to available methods`, provider, kind, method)
	}
}

// toolEnforcers maps each way of enforcing a choice of native tools to the callback that does it.
var toolEnforcers = map[string]string{"execution-args": "resolveExecutionArgs", "prepare-execution": "prepareExecution"}

func acceptCLIBackend(c *call) error {
	if err := acceptFirstByID(c); err != nil {
		return err
	}
	backend, id := c.arg(0), text(c.arg(0).Get("id"))
	c.latest().Detail = listed("models "+id+"/*", when(backend.Get("sideQuestionToolMode").Text() == "disabled", "no native tools in side questions"))
	enforcer, known := toolEnforcers[backend.Get("toolAvailabilityEnforcement").Text()]
	if backend.Get("nativeToolMode").Text() == "selectable" && (!known || !hasFunctions(backend, enforcer)) {
		c.report(diag.Warningf("unenforced-tool-selection", "cli backend %s has selectable native tools but does not enforce the selection, so every restricted run will fail", id).
			WithFix(`Set toolAvailabilityEnforcement to "execution-args" with resolveExecutionArgs, or to "prepare-execution" with prepareExecution.`))
	}
	return nil
}

func acceptAgentHarness(c *call) error {
	id, compaction := text(c.arg(0).Get("id")), c.arg(1).Get("nativeCompaction")
	switch {
	case id == "":
		return invalid("agent harness registration missing id")
	case id == "openclaw":
		return reserved(`agent harness id "openclaw" is reserved for the built-in runtime`)
	case !hasFunctions(c.arg(0), "supports", "runAttempt"):
		return invalid(`agent harness "%s" registration missing required runtime methods`, id)
	case compaction.IsTruthy() && (!c.isBundled() || id != "codex" || !isFunction(compaction)):
		return untrusted(`native compaction requires the registry-owned "codex" harness`)
	}
	return c.addFirst(id, ownerLabelled)
}

func acceptEmbeddingProvider(c *call) error {
	id := c.mustText(c.subject().Get("id"), "id")
	switch {
	case id == "":
		return invalid("embedding provider registration missing id")
	case !c.declares("embeddingProviders", id):
		return undeclared("embeddingProviders", " for adapter: "+id, id)
	case id == coreEmbeddingProvider:
		return reserved("embedding provider already registered: %s (owner: core)", id)
	}
	return c.addFirst(id, ownerLabelled)
}

func acceptWorkerProvider(c *call) error {
	id := strings.ToLower(text(c.subject().Get("id")))
	if fault := cmp.Or(workerFault(c.arg(0)), when(id == "", "missing valid id")); fault != "" {
		return invalid("worker provider registration %s", fault)
	}
	if !slices.ContainsFunc(c.plugin.Contracts["workerProviders"], func(declared string) bool { return strings.ToLower(declared) == id }) {
		return undeclared("workerProviders", " for provider: "+id, id)
	}
	return c.addFirst(id, ownerInBrackets)
}

func workerFault(provider value) string {
	for _, name := range []string{"resolveAllocation", "provision", "inspect", "destroy"} {
		if !hasFunctions(provider, name) {
			return "missing method: " + name
		}
	}
	for _, name := range []string{"renew", "maintain", "prepareProvision", "listMachineOptions", "resolveSshIdentity"} {
		if !isOptionalFunction(provider.Get(name)) {
			return name + " must be a function"
		}
	}
	early, modes := provider.Get("provisionBeforeInstallation"), provider.Get("supportedExecutionModes")
	validModes := []string{`["worker-turn"]`, `["remote-exec"]`, `["worker-turn","remote-exec"]`}
	return cmp.Or(
		when(early != nil && early.Kind() != jsonedit.Bool, "provisionBeforeInstallation must be a boolean"),
		when(modes != nil && !slices.Contains(validModes, modes.String()), "supportedExecutionModes must contain one current mode or both current modes in canonical order"),
	)
}

func acceptDecisionProvider(c *call) error {
	provider := c.arg(0)
	id := text(provider.Get("id"))
	switch {
	case id == "" || id != provider.Get("id").Text() || strings.Contains(id, "/") || provider.Get("contractVersion").Number() != 1,
		!hasFunctions(provider, "evaluate") || !isOptionalFunction(provider.Get("isReady")):
		return invalid("invalid version 1 decision provider contract")
	case !c.declares("decisionProviders", id):
		problem := undeclared("decisionProviders", "", id)
		problem.Message = "decision provider must declare contracts.decisionProviders ownership"
		return problem
	}
	if owner := c.claim(c.method.thing, id); owner != "" {
		return duplicate("decision provider already registered: %s", id).WithFix("The plugin %s registered it first.", owner)
	}
	c.add(id)
	service := c.add("decisions:" + id)
	service.Method, service.Thing, service.capability = "registerService", "service", ""
	return nil
}

func acceptTextTransforms(c *call) error {
	if c.subject().Get("input").Len() == 0 && c.arg(0).Get("output").Len() == 0 {
		return diag.Warningf("invalid-registration", "text transform registration has no input or output replacements")
	}
	return acceptAnything(c)
}
