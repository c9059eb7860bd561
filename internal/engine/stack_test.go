package engine_test

import (
	"testing"

	"openclaw/internal/engine"
	"openclaw/internal/lab/enginetest"
)

var typedSources = map[string]string{
	"index.ts": `interface Options {
  name: string;
}
import { fail } from "./fail.ts";
function inner(_?: Options) { return new Error("x").stack; }
const places = (stack: string) => stack.match(/\w+\.ts:\d+/g).slice(0, 2);

function caught() { try { fail(); } catch (error) { return error.stack; } }
export default [places(inner()), places(caught()), inner().includes("openclaw:")];`,
	"fail.ts": `type Unused = {
  a: 1;
};
export function fail(): never {
  throw new Error("failed");
}`,
	"reads.ts": `import { fail } from "./fail.ts";
try { fail(); } catch (error) { error.stack += "\nmore"; throw error; }`,
}

func TestStacksShowTheAuthorsLines(t *testing.T) {
	got := enginetest.Run(t, engine.Options{Engine: enginetest.Engine(), Root: enginetest.Folder(t, typedSources)}, "index.ts")
	if want := `[["index.ts:5","index.ts:9"],["fail.ts:5","index.ts:8"],false]`; got.Value.String() != want {
		t.Errorf("got %s (%v), want %s", got.Value, got.Failure, want)
	}
}

func TestAnErrorIsLocatedAfterItsStackWasReadAndChanged(t *testing.T) {
	got := enginetest.Run(t, engine.Options{Engine: enginetest.Engine(), Root: enginetest.Folder(t, typedSources)}, "reads.ts")
	if got.Failure == nil || got.Failure.LineText != `  throw new Error("failed");` {
		t.Errorf("got %+v", got.Failure)
	}
}
