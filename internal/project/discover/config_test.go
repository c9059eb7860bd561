package discover

import "testing"

func TestConfigIsValidatedFromTheManifestAlone(t *testing.T) {
	h := newHome(t)
	h.plugin("p", "configSchema: {type: 'object', required: ['site', 'rows'], properties: {rows: {default: 5}}}")
	s, _ := h.open("p", PathOptions{Config: h.parse("{site: 'a'}")})
	config, _, err := s.Find("p").ResolvedConfig()
	h.check(err)
	h.equal("config", config.String(), `{"site":"a","rows":5}`)
	h.equal("the host's view of it", s.HostConfig().Get("plugins", "entries", "p", "config").String(), config.String())

	s, _ = h.open("p", PathOptions{})
	record, diagnostics := s.Find("p").Inspect()
	h.equal("failure", []string{record.Get("status").Text(), record.Get("failurePhase").Text(), record.Get("error").Text(), codes(diagnostics)},
		[]string{"error", "validation", "invalid config: site: must have required property 'site'", "invalid-config"})
}

func TestChannelConfigIsValidatedAndDefaulted(t *testing.T) {
	h := newHome(t)
	h.plugin(globalRoot+"p", "channels: ['a', 'b'], channelConfigs: {a: {schema: {properties: {port: {type: 'number'}, mode: {default: 'dm'}}}}}")
	s := h.load("{channels: {a: {port: 'high'}}}")
	h.equal("diagnostics", codes(s.Find("p").Diagnostics), "channel-configs-missing")
	h.equal("problem", s.Find("p").CheckChannels()[0].Message, "channels.a.port: invalid config for plugin p: must be number")
	h.equal("default", s.HostConfig().Get("channels", "a", "mode").Text(), "dm")
}

func TestAMissingDependencyFailsAnEnabledPlugin(t *testing.T) {
	h := newHome(t)
	h.plugin("p", "")
	h.write("p/package.json", `{"dependencies": {"above": "1", "absent": "1", "maybe": "1"}, "optionalDependencies": {"maybe": "1"}}`)
	h.write("node_modules/above/package.json", "{}")
	s, _ := h.open("p", PathOptions{})
	record, diagnostics := s.Find("p").Inspect()
	status := record.Get("dependencyStatus")
	h.equal("record", []string{record.Get("status").Text(), status.Get("missing").String(), status.Get("missingOptional").String(), codes(diagnostics)},
		[]string{"error", `["absent"]`, `["maybe"]`, "missing-dependencies"})
}

func TestSecretsAreFoundByEveryKindOfMark(t *testing.T) {
	h := newHome(t)
	h.plugin(globalRoot+"secret-santa", `channels: ['c'],
		uiHints: {'sites[].login': {sensitive: true}, pin: {sensitive: true}},
		configContracts: {secretInputs: {paths: [{path: 'routes.*.sign'}]}},
		configSchema: {$defs: {hidden: {anyOf: [{writeOnly: true}, {$ref: '#/$defs/hidden'}]}},
			properties: {phrase: {format: 'password'}, list: {items: {$ref: '#/$defs/hidden'}}}},
		channelConfigs: {c: {schema: {}, uiHints: {seed: {sensitive: true}}}}`)
	s := h.load(`{gateway: {auth: {mode: 'token', token: 's1'}}, channels: {c: {seed: 's2', room: 'open', accounts: {a: {seed: 's3'}}}},
		plugins: {entries: {'secret-santa': {config: {
			sites: [{login: 's4', url: 'open'}], routes: {'a.b': {sign: 's5'}}, phrase: 's6', list: ['s7'], pin: 1234, apiKey: 'the longest',
			headers: {Authorization: 'Bearer s8', Accept: 'open'}, dsn: 'pg://u:s9@db', password: 77, passwordLength: 8, auth: 'open',
			maxTokens: 'open', city: 'open', botToken: {source: 'env', provider: 'default', id: 'NAME'}}}}}}`)
	var texts []string
	for _, secret := range s.Secrets() {
		texts = append(texts, secret.Text)
	}
	h.equal("secrets", texts, []string{"the longest", "1234", "77", "s1", "s2", "s3", "s4", "s5", "s6", "s7", "s8", "s9"})
}
