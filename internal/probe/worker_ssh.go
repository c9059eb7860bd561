package probe

import (
	"encoding/base64"
	"regexp"
	"strings"
	"sync"

	"openclaw/internal/jsonedit"
)

var workerSSH = probe{
	name: "worker-ssh", methods: workerMethods, spends: true,
	run: func(t *trial) string {
		ssh := t.lease().first.Get("ssh")
		if ssh == nil {
			t.skipf("the lease has no SSH endpoint")
		}
		if key := ssh.Get("keyRef"); key.Kind() == jsonedit.String {
			t.secrets = append(t.secrets, strings.Trim(key.String(), `"`))
			t.failf("keyRef is a string, and must be a reference to a secret: {source, provider, id}")
		}
		words := strings.Fields(t.expect("the SSH endpoint", ssh, endpoint).Get("hostKey").Text())
		if len(words) != 2 || strings.ContainsAny(ssh.Get("hostKey").Text(), "\r\n") || !keyAlgorithm().MatchString(words[0]) || !isBase64(words[1]) {
			t.failf("hostKey must be exactly an algorithm and a base64 key, with no host name, comment or line break")
		}
		return "its endpoint has a pinned host key and a reference to its secret"
	},
}

var keyAlgorithm = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(ssh|ecdsa-sha2|sk-(ssh|ecdsa-sha2))-[A-Za-z0-9@._+-]+$`)
})

func isBase64(text string) bool {
	_, err := base64.StdEncoding.DecodeString(text)
	return err == nil
}

var endpoint = shapeOf(`{
	type: "object", required: ["host", "port", "user", "hostKey", "keyRef"],
	properties: {
		host: {type: "string", minLength: 1}, user: {type: "string", minLength: 1}, hostKey: {type: "string"}, port: {type: "integer", minimum: 1, maximum: 65535},
		keyRef: {type: "object", required: ["source", "provider", "id"], properties: {source: {enum: ["env", "file", "exec", "store"]}, provider: {type: "string"}, id: {type: "string"}}},
	},
}`)
