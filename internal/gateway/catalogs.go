package gateway

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/host"
	"openclaw/internal/host/registry"
	"openclaw/internal/jsonedit"
)

var listFields = fields{
	"catalogId": jsonedit.String, "agentId": jsonedit.String, "search": jsonedit.String, "limitPerHost": jsonedit.Number, "hostIds": jsonedit.Array,
	"cursors": jsonedit.Object, "progressId": jsonedit.String, "metadataOnly": jsonedit.Bool, "allowPartialResults": jsonedit.Bool,
}

func threadFields(more fields) fields {
	maps.Copy(more, fields{"catalogId!": jsonedit.String, "hostId!": jsonedit.String, "threadId!": jsonedit.String, "agentId": jsonedit.String, "sourceHomeId": jsonedit.String})
	return more
}

// catalogs returns the one that the request names, or else all.
func (c *methodCall) catalogs() ([]*registry.Registration, *failure) {
	id := c.Params.Get("catalogId")
	chosen := slices.DeleteFunc(c.generation.Of("registerSessionCatalog"), func(catalog *registry.Registration) bool { return id != nil && catalog.Names[0] != id.Text() })
	if id != nil && len(chosen) == 0 {
		return nil, invalid("unknown session catalog: %s", id.Text())
	}
	slices.SortFunc(chosen, func(a, b *registry.Registration) int { return cmp.Compare(a.Names[0], b.Names[0]) })
	return chosen, nil
}

func (c *methodCall) listCatalogs(ctx context.Context) (any, *failure) {
	catalogs, refused := c.catalogs()
	listed := []object{}
	for _, catalog := range catalogs {
		entry := describeCatalog(catalog, []any{})
		if listed = append(listed, entry); c.Params.Get("metadataOnly").IsTrue() {
			continue
		}
		params := c.providerParams()
		params["onHost"] = engine.Listener(func(args []*jsonedit.Value) {
			if progress := c.Params.Get("progressId"); progress != nil {
				c.client.sendEvent("sessions.catalog.host", object{"progressId": progress, "agentId": params["agentId"], "catalog": describeCatalog(catalog, args)})
			}
		})
		if hosts, err := catalog.Invoke(ctx, engine.Invocation{Function: catalog.Ref(0, "list"), Args: []any{host.CatalogParams(params)}}); err != nil {
			entry["error"] = c.catalogFailure(ctx, err).Details
		} else {
			entry["hosts"] = hosts.Value
		}
	}
	return object{"catalogs": listed}, refused
}

func describeCatalog(catalog *registry.Registration, hosts any) object {
	has := func(key string) bool { return catalog.Arg(0).Get(key).IsTruthy() }
	return object{
		"id": catalog.Names[0], "label": host.Trimmed(catalog.Arg(0).Get("label")), "hosts": hosts,
		"capabilities": object{"continueSession": has("continueSession") || has("copyToGatewaySession"), "archive": has("archive")},
	}
}

func (c *methodCall) providerParams() object {
	params := object{"agentId": host.DefaultAgent, "allowProcessHomeFallback": false}
	for key, member := range c.Params.Members() {
		params[key] = member
	}
	if search := c.Params.Get("search"); search != nil {
		params["search"] = host.Trimmed(search)
	}
	delete(params, "catalogId")
	return params
}

func (c *methodCall) readThread(ctx context.Context) (any, *failure) {
	return c.askCatalog(ctx, "read", "catalog cannot read")
}

func (c *methodCall) archiveThread(ctx context.Context) (any, *failure) {
	return c.askCatalog(ctx, "archive", "catalog cannot archive")
}

func (c *methodCall) continueThread(ctx context.Context) (any, *failure) {
	continued, refused := c.askCatalog(ctx, "continueSession", "catalog is view-only")
	return object{"sessionKey": continued.Get("sessionKey")}, refused
}

func (c *methodCall) askCatalog(ctx context.Context, function, whenAbsent string) (*jsonedit.Value, *failure) {
	catalogs, refused := c.catalogs()
	if refused != nil {
		return nil, refused
	}
	if catalogs[0].Arg(0).Get(function) == nil {
		return nil, invalid("%s", whenAbsent)
	}
	returned, err := catalogs[0].Invoke(ctx, engine.Invocation{Function: catalogs[0].Ref(0, function), Args: []any{c.providerParams()}})
	if err != nil {
		return nil, c.catalogFailure(ctx, err)
	}
	return returned.Value, nil
}

func (c *methodCall) catalogFailure(ctx context.Context, err error) *failure {
	c.generation.reportFailure(ctx, err)
	refused := invalid("%s", diag.From(err, "").Message)
	if thrown, threw := errors.AsType[*engine.Thrown](err); threw {
		refused.Message = thrown.Message
	}
	refused.Details = failure{Code: "catalog_error", Message: refused.Message}
	return refused
}
