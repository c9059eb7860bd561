package network

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net"
	"net/http"
	"net/url"
	"time"
)

const (
	connectTime = 10 * time.Second
	// headTime is how long Node's fetch waits for a response to begin.
	headTime = 5 * time.Minute
	idleTime = 4 * time.Second
)

// A route is how a request reaches its server.
type route struct {
	// ProxyFromEnv follows HTTP_PROXY, HTTPS_PROXY and NO_PROXY.
	ProxyFromEnv bool
	Proxy        string
	// Addresses are connected to in place of the server's name. A guard has checked them, and a lookup could give others.
	Addresses []string
	TLS       security
}

type security struct {
	Insecure                  bool
	CA, Cert, Key, ServerName string
}

// pools keep connections alive for the two usual routes.
type pools struct {
	direct, proxied *http.Transport
}

func newPools() pools {
	p := pools{newTransport(), newTransport()}
	p.proxied.Proxy = http.ProxyFromEnvironment
	return p
}

func newTransport() *http.Transport {
	return &http.Transport{
		DialContext: (&net.Dialer{Timeout: connectTime}).DialContext, DisableCompression: true, MaxIdleConnsPerHost: 64,
		TLSHandshakeTimeout: connectTime, ResponseHeaderTimeout: headTime, IdleConnTimeout: idleTime,
	}
}

func (p pools) close() {
	p.direct.CloseIdleConnections()
	p.proxied.CloseIdleConnections()
}

func (p pools) transport(r route) (transport *http.Transport, err error) {
	if transport = p.direct; r.ProxyFromEnv {
		transport = p.proxied
	}
	if r.Proxy == "" && r.Addresses == nil && r.TLS == (security{}) {
		return transport, nil
	}
	transport = transport.Clone()
	transport.DisableKeepAlives = true
	if r.Proxy != "" {
		transport.Proxy = func(*http.Request) (*url.URL, error) { return url.Parse(r.Proxy) }
	}
	if r.Addresses != nil {
		transport.Proxy, transport.DialContext = nil, r.dial
	}
	transport.TLSClientConfig, err = r.TLS.config()
	return transport, err
}

func (r route) dial(ctx context.Context, network, server string) (connection net.Conn, err error) {
	name, port, _ := net.SplitHostPort(server)
	err = &net.DNSError{Name: name, IsNotFound: true}
	for _, address := range r.Addresses {
		if connection, err = (&net.Dialer{Timeout: connectTime}).DialContext(ctx, network, net.JoinHostPort(address, port)); err == nil {
			break
		}
	}
	return connection, err
}

func (s security) config() (*tls.Config, error) {
	config := &tls.Config{InsecureSkipVerify: s.Insecure, ServerName: s.ServerName} //nolint:gosec // Only if the plugin asks for it.
	if s.CA != "" {
		if config.RootCAs = x509.NewCertPool(); !config.RootCAs.AppendCertsFromPEM([]byte(s.CA)) {
			return nil, errors.New("the ca option holds no certificate")
		}
	}
	if s.Cert == "" {
		return config, nil
	}
	pair, err := tls.X509KeyPair([]byte(s.Cert), []byte(s.Key))
	config.Certificates = []tls.Certificate{pair}
	return config, err
}
