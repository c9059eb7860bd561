package inspect

import (
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/project/discover"
)

// A Notice is one of the host's compatibility notices. Its message follows the plugin's id.
type Notice struct {
	PluginID   string `json:"pluginId"`
	Code       string `json:"code"`
	CompatCode string `json:"compatCode"`
	Severity   string `json:"severity"`
	Message    string `json:"message"`
}

const removedSessionAPI = "removed-session-transcript-file-api"

var removedSessionNames = []string{
	"saveSessionStore", "resolveSessionTranscriptPathInDir", "resolveAndPersistSessionFile",
	"readLatestAssistantTextFromSessionTranscript", "transcriptPath", "sessionFile",
}

func notices(r *Report) []Notice {
	found := []Notice{}
	if r.Shape == "hook-only" {
		found = append(found, Notice{r.Loaded.ID, "hook-only", "hook-only-plugin-shape", "info",
			"is hook-only. This remains a supported compatibility path, but it has not migrated to explicit capability registration yet."})
	}
	if r.Loaded.Origin != discover.Bundled && slices.ContainsFunc(r.Diagnostics, mentionsRemovedSessionName) {
		found = append(found, Notice{r.Loaded.ID, removedSessionAPI, removedSessionAPI, "warn",
			"references removed session/transcript file APIs; migrate to session identity, SessionTranscriptUpdate.target, and Gateway/runtime session helpers."})
	}
	return found
}

func mentionsRemovedSessionName(f *diag.Diagnostic) bool {
	return slices.ContainsFunc(removedSessionNames, func(name string) bool { return strings.Contains(f.Detail, name) })
}
