package reference

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// GatewayToken is the token of every gateway that is started here.
const GatewayToken = "reference-gateway-token"

// gatewayPatience allows for a real gateway on a loaded machine.
const gatewayPatience = 5 * time.Minute

// A Gateway is a running gateway, ours or the real one.
type Gateway struct {
	URL     string
	Command *exec.Cmd
	logFile string
	exited  chan struct{}
}

// RealGateway returns a command for StartGateway. It serves the plugins that the home's config enables.
func (l *Lab) RealGateway(home Home) *exec.Cmd {
	return l.Real(home, string(home), "gateway", "run", "--allow-unconfigured", "--bind", "loopback", "--auth", "token")
}

// StartGateway runs a gateway command on a free port, and returns as soon as it has answered a tool call.
func StartGateway(home Home, command *exec.Cmd, toolCall string) (*Gateway, error) {
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	g := &Gateway{URL: "http://" + listener.Addr().String(), Command: command, logFile: filepath.Join(string(home), "gateway.log"), exited: make(chan struct{})}
	command.Args = append(command.Args, "--port", strconv.Itoa(listener.Addr().(*net.TCPAddr).Port), "--token", GatewayToken)
	log, err := os.Create(g.logFile)
	if err := errors.Join(err, listener.Close()); err != nil {
		return nil, err
	}
	command.Stdout, command.Stderr = log, log
	if err := errors.Join(command.Start(), log.Close()); err != nil {
		return nil, err
	}
	go func() { _ = command.Wait(); close(g.exited) }()
	if err := g.Await(func() bool { _, err := g.Call(toolCall); return err == nil }); err != nil {
		g.Stop()
		return nil, err
	}
	return g, nil
}

// Await polls until something holds. It pauses for a hundredth of the time so far, so that it neither slows the gateway nor blurs a measurement.
func (g *Gateway) Await(holds func() bool) error {
	for began := time.Now(); !holds(); {
		select {
		case <-g.exited:
			return fmt.Errorf("the gateway has exited:\n%s", g.Log())
		case <-time.After(max(time.Since(began)/100, time.Millisecond/2)):
		}
		if time.Since(began) > gatewayPatience {
			return fmt.Errorf("gave up waiting for the gateway:\n%s", g.Log())
		}
	}
	return nil
}

// Call returns the body of a successful answer from /tools/invoke.
func (g *Gateway) Call(toolCall string) (string, error) {
	request, err := http.NewRequestWithContext(context.Background(), http.MethodPost, g.URL+"/tools/invoke", strings.NewReader(toolCall))
	if err != nil {
		return "", err
	}
	request.Header.Set("Authorization", "Bearer "+GatewayToken)
	response, err := (&http.Client{Timeout: gatewayPatience}).Do(request)
	if err != nil {
		return "", err
	}
	body, err := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s: %s", response.Status, body)
	}
	return string(body), errors.Join(err, response.Body.Close())
}

// Log returns all that the gateway has printed.
func (g *Gateway) Log() string {
	text, _ := os.ReadFile(g.logFile)
	return string(text)
}

// Stop interrupts the gateway, and kills it if it lingers.
func (g *Gateway) Stop() {
	_ = g.Command.Process.Signal(os.Interrupt)
	defer time.AfterFunc(time.Minute, func() { _ = g.Command.Process.Kill() }).Stop()
	<-g.exited
}
