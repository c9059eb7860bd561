package network

import (
	"compress/gzip"
	"compress/zlib"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"syscall"

	"openclaw/internal/engine/bridge"
)

// Windows has numbers of its own for the faults of sockets.
const (
	windowsUnreachable syscall.Errno = 10065
	windowsRefused     syscall.Errno = 10061
)

// nodeError gives an error the code by which Node's programs tell it from others.
func nodeError(err error) error {
	if _, isOurs := errors.AsType[*bridge.Error](err); isOurs || err == nil {
		return err
	}
	if failed, ok := errors.AsType[*net.DNSError](err); ok {
		code := "EAI_AGAIN"
		if failed.IsNotFound {
			code = "ENOTFOUND"
		}
		return &bridge.Error{Code: code, Message: "getaddrinfo " + code + " " + failed.Name, Fields: map[string]any{"syscall": "getaddrinfo", "hostname": failed.Name}}
	}
	code := codeOf(err)
	if failed, ok := errors.AsType[*net.OpError](err); ok && failed.Op == "dial" {
		if server, ok := failed.Addr.(*net.TCPAddr); ok {
			fields := map[string]any{"syscall": "connect", "address": server.IP, "port": server.Port}
			return &bridge.Error{Code: code, Message: fmt.Sprintf("connect %s %s:%d", code, server.IP, server.Port), Fields: fields}
		}
	}
	return &bridge.Error{Code: code, Message: err.Error()}
}

func isUnreachable(err error) bool {
	_, isLookup := errors.AsType[*net.DNSError](err)
	failed, isOperation := errors.AsType[*net.OpError](err)
	return isLookup || isOperation && (failed.Op == "dial" || failed.Op == "proxyconnect")
}

func codeOf(err error) string {
	if timed, ok := errors.AsType[net.Error](err); ok && timed.Timeout() {
		return "ETIMEDOUT"
	}
	if unknown, ok := errors.AsType[x509.UnknownAuthorityError](err); ok {
		if unknown.Cert != nil && unknown.Cert.CheckSignatureFrom(unknown.Cert) == nil {
			return "DEPTH_ZERO_SELF_SIGNED_CERT"
		}
		return "UNABLE_TO_VERIFY_LEAF_SIGNATURE"
	}
	if _, ok := errors.AsType[x509.HostnameError](err); ok {
		return "ERR_TLS_CERT_ALTNAME_INVALID"
	}
	if invalid, ok := errors.AsType[x509.CertificateInvalidError](err); ok && invalid.Reason == x509.Expired {
		return "CERT_HAS_EXPIRED"
	}
	for code, causes := range map[string][]error{
		"ECONNREFUSED": {syscall.ECONNREFUSED, windowsRefused},
		"EHOSTUNREACH": {syscall.EHOSTUNREACH, windowsUnreachable},
		"ENETUNREACH":  {syscall.ENETUNREACH},
		"Z_DATA_ERROR": {gzip.ErrHeader, gzip.ErrChecksum, zlib.ErrHeader, zlib.ErrChecksum},
		"ECONNRESET":   {syscall.ECONNRESET, syscall.EPIPE, io.EOF, io.ErrUnexpectedEOF, net.ErrClosed},
	} {
		for _, cause := range causes {
			if errors.Is(err, cause) {
				return code
			}
		}
	}
	return "EPROTO"
}
