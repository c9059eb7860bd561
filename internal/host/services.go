package host

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"sync"
	"sync/atomic"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/host/registry"
	"openclaw/internal/jsonedit"
)

// An Event is what a service sends to the clients that hold a scope.
type Event struct {
	Name, Scope string
	Payload     *jsonedit.Value
}

// A Service is a service or a discovery service that has been asked to start.
type Service struct {
	Registration *registry.Registration
	// StartError and StopError have also gone to Report.
	StartError, StopError *diag.Diagnostic

	stop    *engine.Invocation
	revoked atomic.Bool
}

var eventName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[a-z][a-z0-9_-]*$`) })

// Services returns the services and then the discovery services, in the order in which they start.
func (h *Host) Services() []*registry.Registration {
	return append(h.Of("registerService"), h.Of("registerGatewayDiscoveryService")...)
}

// StopServices stops them in reverse order.
func (h *Host) StopServices(ctx context.Context, services []*Service) {
	for _, service := range slices.Backward(services) {
		h.stopService(ctx, service)
	}
}

// StartService starts a service or a discovery service. A failure goes to Report.
func (h *Host) StartService(ctx context.Context, registration *registry.Registration) *Service {
	if registration.Method == "registerGatewayDiscoveryService" {
		return h.advertise(ctx, registration)
	}
	service := &Service{Registration: registration}
	// The callbacks last as long as the runtime, so that a use after the stop can throw.
	start := engine.Invocation{Function: registration.Ref(0, "start"), Args: []any{h.serviceContext(service)}, Scope: context.WithoutCancel(ctx)}
	if isFunction(registration.Arg(0).Get("stop")) {
		service.stop = &engine.Invocation{Function: registration.Ref(0, "stop"), Args: start.Args, Scope: start.Scope}
	}
	if _, err := registration.Invoke(ctx, start); err != nil {
		service.StartError = h.reportFailure(service, "start", err)
		h.stopService(ctx, service)
	}
	return service
}

func (h *Host) advertise(ctx context.Context, registration *registry.Registration) *Service {
	service := &Service{Registration: registration}
	machine, _ := os.Hostname()
	hints := map[string]any{"machineDisplayName": machine, "gatewayPort": h.options.Port, "gatewayTlsEnabled": false, "gatewayDirectReachable": false, "minimal": true}
	handle, err := registration.Invoke(ctx, engine.Invocation{Function: registration.Ref(0, "advertise"), Args: []any{hints}, Keep: true})
	if err != nil {
		service.StartError = h.reportFailure(service, "advertise", err)
	} else if isFunction(handle.Value.Get("stop")) {
		service.stop = &engine.Invocation{Function: handle.Kept.At("stop")}
	}
	return service
}

func (h *Host) stopService(ctx context.Context, service *Service) {
	defer service.revoked.Store(true)
	stop := service.stop
	if service.stop = nil; stop == nil || service.Registration.Plugin.Session.Err() != nil {
		return
	}
	if _, err := service.Registration.Invoke(ctx, *stop); err != nil {
		service.StopError = h.reportFailure(service, "stop", err)
	}
}

func (h *Host) reportFailure(service *Service, step string, err error) *diag.Diagnostic {
	problem := diag.From(err, "plugin-threw")
	problem.Message = fmt.Sprintf("%s %s failed to %s: %s", service.Registration.Thing, service.Registration.Names[0], step, problem.Message)
	h.Report(problem)
	return problem
}

func (h *Host) serviceContext(service *Service) map[string]any {
	nothing := engine.Answering(engine.Undefined{})
	return map[string]any{
		"config": service.Registration.Plugin.HostConfig, "workspaceDir": h.WorkspaceDir, "stateDir": h.StateDir,
		"logger":        h.Logger(),
		"serviceHealth": map[string]any{"reportFailure": h.logAt("error", "service "+service.Registration.Names[0]+" reports a failure: "), "clearFailure": nothing},
		"getCron":       h.cronGetter(),
		"gatewayEvents": map[string]any{
			"emit": engine.Callback{Run: func(args []value) (any, error) { return engine.Undefined{}, service.emit(args, h.options.Emit) }},
			// No session ever changes here.
			"onSessionsChanged": engine.Answering(nothing),
		},
	}
}

func (s *Service) emit(args []value, send func(Event)) error {
	name, payload, scope := Argument(args, 0).Text(), Argument(args, 1), Argument(args, 2).Get("scope").Text()
	switch {
	case s.revoked.Load():
		return errors.New("plugin service gateway event emitter is no longer active")
	case !eventName().MatchString(name):
		return fmt.Errorf("invalid plugin gateway event name: %s", name)
	case !isBounded(payload):
		return errors.New("plugin gateway event payload must be bounded JSON")
	case !slices.Contains([]string{"operator.read", "operator.write", "operator.admin"}, scope):
		return errors.New("plugin gateway event scope must be an operator scope")
	case send != nil:
		send(Event{"plugin." + s.Registration.Plugin.ID + "." + name, scope, payload})
	}
	return nil
}

// Argument returns one of a callback's arguments, or nil if it was left out.
func Argument(args []*jsonedit.Value, index int) *jsonedit.Value {
	if index >= len(args) {
		return nil
	}
	return args[index]
}
