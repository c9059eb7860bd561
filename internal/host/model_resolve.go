package host

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"

	"openclaw/internal/completions"
	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/host/registry"
	"openclaw/internal/host/turn"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project/discover"
	"openclaw/internal/redact"
)

// Providers are real models: the endpoints under models.providers, and those of provider plugins.
// Resolve is for Options.ResolveModel, where the user has asked for a real model.
type Providers struct {
	// Config has models.providers and the sources of its secrets. If nil, it is the running host's.
	Config *discover.Snapshot
}

// A providerModel is one model for one turn.
type providerModel struct {
	host         *Host
	provider, id string
	// plugin is the provider's registration, or nil if only the config knows the provider.
	plugin *registry.Registration
	// config is what the plugin's hooks get.
	config value
	// settings are the provider's, and model is the SDK's Model.
	settings, model value
	apiKey          string
	// options are what every request gets, such as temperature.
	options value
	// stream is the plugin's stream function for the current attempt, if it has one.
	stream *pluginStream
}

// Resolve finds a model and its credential. Only the named provider's catalog runs.
func (p Providers) Resolve(ctx context.Context, h *Host, provider, id string) (turn.Model, error) {
	source := cmp.Or(p.Config, h.Snapshot)
	config := source.HostConfig()
	m := &providerModel{host: h, provider: provider, id: id, plugin: h.providerPlugin(ctx, provider), settings: config.Get("models", "providers", provider)}
	switch {
	case provider == "" || id == "":
		return nil, diag.Errorf("unknown-model", "%q is no model: write provider/model", strings.TrimSuffix(provider+"/"+id, "/"))
	case m.plugin == nil && m.settings == nil:
		known := []string{}
		for name := range config.Get("models", "providers").Members() {
			known = append(known, name)
		}
		for _, registration := range h.OfAgent(ctx, "registerProvider") {
			known = append(known, registration.Names...)
		}
		return nil, Suggest(diag.Errorf("unknown-model", "neither models.providers nor a running plugin has the provider %s", provider), provider, "providers", known)
	}
	if m.plugin != nil {
		// A plugin that is named by its folder has a config of its own, and must still see where its provider points.
		m.config = m.plugin.Plugin.HostConfig
		if p.Config != nil && m.settings != nil {
			m.config = m.config.With(jsonedit.From(object{"models": object{"providers": object{provider: m.settings}}}))
		}
	}
	var err error
	if m.apiKey, err = m.configuredKey(source); err != nil {
		return nil, err
	}
	for _, step := range []func(context.Context) error{m.readCatalog, m.findModel, m.authorize} {
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	m.options = config.Get("agents", "defaults", "params").With(config.Get("agents", "defaults", "models", m.name(), "params"))
	return m, m.resolveHeaders(source)
}

func (h *Host) providerPlugin(ctx context.Context, provider string) *registry.Registration {
	for _, registration := range h.OfAgent(ctx, "registerProvider") {
		names := slices.Concat(registration.Names, registration.Arg(0).Get("aliases").Strings(), registration.Arg(0).Get("hookAliases").Strings())
		if slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, provider) }) {
			return registration
		}
	}
	return nil
}

func (m *providerModel) name() string { return m.provider + "/" + m.id }

// Describe implements turn.Describer.
func (m *providerModel) Describe() (api string, contextWindow int) {
	return m.model.Get("api").Text(), int(m.model.Get("contextWindow").Number())
}

func (m *providerModel) declared(keys ...string) value {
	if m.plugin == nil || m.plugin.Plugin.Manifest == nil {
		return nil
	}
	return m.plugin.Plugin.Manifest.JSON.Root.Get(keys...)
}

// keyVariables are the environment variables in which the plugin says that its key may be.
func (m *providerModel) keyVariables() (names []string) {
	for _, setup := range m.declared("setup", "providers").Items() {
		if slices.Contains(append([]string{m.provider}, m.plugin.Names...), setup.Get("id").Text()) {
			names = append(names, setup.Get("envVars").Strings()...)
		}
	}
	if m.plugin != nil {
		names = append(names, m.plugin.Arg(0).Get("envVars").Strings()...)
	}
	return slices.Compact(names)
}

// configuredKey is the config's key, or else that of the environment. The config may name one of the variables.
func (m *providerModel) configuredKey(source *discover.Snapshot) (string, error) {
	key, err := source.ResolveSecret(m.settings.Get("apiKey"))
	if err != nil {
		return "", diag.Errorf("missing-credential", "cannot read models.providers.%s.apiKey: %v", m.provider, err)
	}
	variables := m.keyVariables()
	if slices.Contains(variables, key) {
		key, variables = "", []string{key}
	}
	for _, name := range variables {
		key = cmp.Or(key, m.host.Project.Engine.Env[name], strings.TrimSpace(os.Getenv(name)))
	}
	m.hide(redact.Secret{Text: key, Key: "apiKey"})
	return key, nil
}

func (m *providerModel) hide(secrets ...redact.Secret) {
	if secrets = slices.DeleteFunc(secrets, func(secret redact.Secret) bool { return secret.Text == "" }); m.host.Project.Hide != nil && len(secrets) > 0 {
		m.host.Project.Hide(secrets)
	}
}

// readCatalog lays the config's settings over those of the plugin's catalog and manifest. A catalog runs once.
func (m *providerModel) readCatalog(ctx context.Context) error {
	if m.plugin == nil {
		return nil
	}
	known, isKnown := m.host.catalogs.Load(m.plugin)
	catalog, _ := known.(value)
	if kinds := slices.DeleteFunc([]string{"catalog", "staticCatalog"}, func(kind string) bool { return !m.has(kind, "run") }); !isKnown && len(kinds) > 0 {
		returned, err := m.plugin.Invoke(ctx, engine.Invocation{Function: m.plugin.Ref(0, kinds[0], "run"), Args: []any{m.catalogContext()}})
		if err != nil {
			return err
		}
		catalog = returned.Value
		m.host.catalogs.Store(m.plugin, catalog)
	}
	listed := m.declared("modelCatalog", "providers", m.provider).With(catalog.Get("provider").Or(catalog.Get("providers", m.provider)))
	if key := listed.Get("apiKey").Text(); m.apiKey == "" && !slices.Contains(m.keyVariables(), key) {
		m.apiKey = key
		m.hide(redact.Secret{Text: key, Key: "apiKey"})
	}
	models := slices.Concat(m.settings.Get("models").Items(), listed.Get("models").Items())
	m.settings = listed.With(m.settings).Set("models", jsonedit.NewArray(models...))
	normalized, err := m.ask(ctx, "normalizeConfig", object{"providerConfig": m.settings})
	m.settings = normalized.Or(m.settings)
	return err
}

func (m *providerModel) catalogContext() object {
	// A plugin is handed the key of its own provider alone.
	answering := func(found, absent object) engine.Callback {
		return engine.Callback{Run: func(args []value) (any, error) {
			if asked := Argument(args, 0).Text(); m.apiKey == "" || asked != "" && asked != m.provider && !slices.Contains(m.plugin.Names, asked) {
				return absent, nil
			}
			return with(found, object{"apiKey": m.apiKey, "discoveryApiKey": m.apiKey, "mode": "api_key"}), nil
		}}
	}
	return with(m.context(), object{
		"signal": engine.Signal{}, "providerIds": []string{m.provider}, "resolveProviderApiKey": answering(nil, object{}),
		"resolveProviderAuth": answering(object{"source": "env"}, object{"mode": "none", "source": "none"}),
	})
}

func (m *providerModel) findModel(ctx context.Context) error {
	normalized, err := m.ask(ctx, "normalizeModelId", nil)
	m.id = cmp.Or(Trimmed(normalized), m.id)
	var found value
	var ids []string
	for _, model := range m.settings.Get("models").Items() {
		if ids = append(ids, model.Get("id").Text()); model.Get("id").Text() == m.id {
			found = found.Or(model)
		}
	}
	for _, hook := range []string{"resolveDynamicModel", "prepareDynamicModel", "resolveDynamicModel"} {
		if found.Kind() != jsonedit.Object && err == nil {
			found, err = m.ask(ctx, hook, object{"providerConfig": m.settings, "modelRegistry": m.modelRegistry()})
		}
	}
	if err != nil {
		return err
	}
	if found.Kind() != jsonedit.Object {
		problem := diag.Errorf("unknown-model", "the provider %s has no model %s", m.provider, m.id)
		if variables := m.keyVariables(); m.apiKey == "" && len(variables) > 0 {
			return problem.WithFix("It may list none without a key. Set %s.", strings.Join(variables, " or "))
		}
		return Suggest(problem, m.id, "models", ids)
	}
	m.model = m.completed(found)
	transport, err := m.ask(ctx, "normalizeTransport", object{"api": m.model.Get("api"), "baseUrl": m.model.Get("baseUrl")})
	if m.model = m.model.With(transport); err != nil {
		return err
	}
	resolved, err := m.ask(ctx, "normalizeResolvedModel", nil)
	m.model = resolved.Or(m.model)
	return err
}

// completed gives a model its provider's settings, and defaults for what is still absent.
func (m *providerModel) completed(model value) value {
	return jsonedit.From(object{
		"name": model.Get("id"), "provider": m.provider, "api": cmp.Or(m.settings.Get("api").Text(), completions.API), "baseUrl": m.settings.Get("baseUrl").Text(),
		"reasoning": false, "input": []string{"text"}, "cost": object{"input": 0, "output": 0, "cacheRead": 0, "cacheWrite": 0},
		"contextWindow": m.settings.Get("contextWindow").Or(jsonedit.NewNumber(defaultContextWindow)), "maxTokens": m.settings.Get("maxTokens").Or(jsonedit.NewNumber(defaultMaxTokens)),
	}).With(model)
}

const defaultMaxTokens = 8192

// modelRegistry holds the provider's own models, from which a plugin may derive another.
func (m *providerModel) modelRegistry() object {
	all := []value{}
	for _, model := range m.settings.Get("models").Items() {
		all = append(all, m.completed(model))
	}
	return object{"getAll": engine.Answering(all), "getAvailable": engine.Answering(all), "find": engine.Callback{Run: func(args []value) (any, error) {
		for _, model := range all {
			if Argument(args, 0).Text() == m.provider && model.Get("id").Text() == Argument(args, 1).Text() {
				return model, nil
			}
		}
		return engine.Undefined{}, nil
	}}}
}

// authorize lets the plugin supply a key that is absent, and exchange one for another.
func (m *providerModel) authorize(ctx context.Context) error {
	if m.apiKey == "" {
		synthetic, err := m.ask(ctx, "resolveSyntheticAuth", object{"providerConfig": m.settings})
		if m.apiKey = synthetic.Get("apiKey").Text(); err != nil {
			return err
		}
	}
	switch variables := m.keyVariables(); {
	case m.apiKey == "" && len(variables) > 0:
		return diag.Errorf("missing-credential", "there is no key for %s", m.provider).WithFix("Set %s, or models.providers.%s.apiKey.", strings.Join(variables, " or "), m.provider)
	case m.apiKey == "" && m.plugin != nil:
		m.host.reportIn(ctx, diag.Warningf("missing-credential", "%s is asked without a key, where OpenClaw would need a login first", m.provider))
		return nil
	}
	prepared, err := m.ask(ctx, "prepareRuntimeAuth", object{"apiKey": m.apiKey, "authMode": "api-key"})
	m.apiKey = cmp.Or(prepared.Get("apiKey").Text(), m.apiKey)
	m.hide(redact.Secret{Text: m.apiKey, Key: "apiKey"})
	m.model = m.model.CopyObject().Set("baseUrl", prepared.Get("baseUrl").Or(m.model.Get("baseUrl"))).
		Set("headers", m.settings.Get("headers").With(m.settings.Get("request", "headers")).With(m.model.Get("headers")).With(prepared.Get("request", "headers")))
	return err
}

// resolveHeaders reads the secrets that headers refer to.
func (m *providerModel) resolveHeaders(source *discover.Snapshot) error {
	headers := jsonedit.NewObject()
	for name, written := range m.settings.Get("headers").With(m.model.Get("headers")).Members() {
		text := written.Text()
		if written.Kind() == jsonedit.Object {
			var err error
			if text, err = source.ResolveSecret(written); err != nil {
				return diag.Errorf("missing-credential", "cannot read the header %s of %s: %v", name, m.provider, err)
			}
			m.hide(redact.Secret{Text: text, Key: name})
		}
		headers.Set(name, jsonedit.NewString(text))
		m.hide(redact.InHeader(name, text)...)
	}
	m.hide(redact.InURL(m.model.Get("baseUrl").Text())...)
	m.model = m.model.CopyObject().Set("headers", headers)
	return nil
}
