package schema

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"openclaw/internal/jsonedit"
)

// describingKeywords are those of which a schema for an object has at least one.
var describingKeywords = strings.Fields(`type properties patternProperties additionalProperties required $ref $schema $defs definitions
	allOf anyOf oneOf not if const enum`)

// Mistaken returns an error for what authors give in place of the schema of an object. Such a value compiles, since
// unknown keywords are allowed, and then checks nothing.
func Mistaken(given *jsonedit.Value) error {
	if given.Get("def", "type").Kind() == jsonedit.String || given.Get("_def", "typeName").Kind() == jsonedit.String {
		return errors.New("it is a zod schema, and not a JSON Schema: convert it with z.toJSONSchema()")
	}
	var field string
	for key, member := range given.Members() {
		if slices.Contains(describingKeywords, key) {
			return nil
		}
		if field == "" && (member.Get("type").Kind() == jsonedit.String || Mistaken(member) != nil) {
			field = key
		}
	}
	if field == "" {
		return nil
	}
	return fmt.Errorf(`%q stands outside "properties": write {"type": "object", "properties": {%[1]q: ...}}`, field)
}
