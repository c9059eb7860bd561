package commands

import (
	"os"

	"openclaw/internal/redact"
)

// hide keeps secrets out of all that is printed from now on, with those in the environment, which plugins can read.
func (o *output) hide(secrets []redact.Secret) {
	o.secrets.Add(append(redact.InEnvironment(os.Environ()), secrets...)...)
}
