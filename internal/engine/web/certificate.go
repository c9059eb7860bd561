package web

import (
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/asn1"
	"encoding/pem"
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

// A certificate is what crypto.X509Certificate shows, in OpenSSL's spelling.
type certificate struct {
	Raw          []byte  `json:"raw"`
	PEM          string  `json:"pem"`
	Subject      *string `json:"subject"`
	Issuer       *string `json:"issuer"`
	SerialNumber string  `json:"serialNumber"`
	ValidFrom    string  `json:"validFrom"`
	ValidTo      string  `json:"validTo"`
	CA           bool    `json:"ca"`
}

var attributeNames = map[string]string{
	"2.5.4.3": "CN", "2.5.4.5": "serialNumber", "2.5.4.6": "C", "2.5.4.7": "L", "2.5.4.8": "ST", "2.5.4.9": "street",
	"2.5.4.10": "O", "2.5.4.11": "OU", "2.5.4.17": "postalCode", "1.2.840.113549.1.9.1": "emailAddress", "0.9.2342.19200300.100.1.25": "DC",
}

// parseCertificate reads PEM or DER. It returns nil for anything else, and an empty certificate for one that Go refuses.
func parseCertificate(data []byte) *certificate {
	block, rest := pem.Decode(data)
	for block != nil && !strings.HasSuffix(block.Type, "CERTIFICATE") {
		block, rest = pem.Decode(rest)
	}
	if block != nil {
		data = block.Bytes
	} else if _, err := asn1.Unmarshal(data, &[]asn1.RawValue{}); err != nil {
		return nil
	}
	parsed, err := x509.ParseCertificate(data)
	if err != nil {
		return &certificate{}
	}
	const layout = "Jan _2 15:04:05 2006 GMT"
	serial := "0"
	if parsed.SerialNumber.Sign() != 0 {
		serial = fmt.Sprintf("%X", parsed.SerialNumber.Bytes())
	}
	return &certificate{
		Raw: parsed.Raw, PEM: string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: parsed.Raw})),
		Subject: distinguishedName(parsed.RawSubject), Issuer: distinguishedName(parsed.RawIssuer), SerialNumber: serial,
		ValidFrom: parsed.NotBefore.UTC().Format(layout), ValidTo: parsed.NotAfter.UTC().Format(layout),
		CA: parsed.IsCA && (parsed.KeyUsage == 0 || parsed.KeyUsage&x509.KeyUsageCertSign != 0),
	}
}

// distinguishedName returns nil for a name that is empty, or has a part whose spelling we do not know.
func distinguishedName(raw []byte) *string {
	var parts pkix.RDNSequence
	if _, err := asn1.Unmarshal(raw, &parts); err != nil || len(parts) == 0 {
		return nil
	}
	special := regexp.MustCompile(`[,+"\\<>;]|^[# ]| $`)
	var lines []string
	for _, part := range parts {
		if len(part) != 1 {
			return nil
		}
		name := attributeNames[part[0].Type.String()]
		value, isText := part[0].Value.(string)
		if name == "" || !isText || strings.ContainsFunc(value, unicode.IsControl) {
			return nil
		}
		lines = append(lines, name+"="+special.ReplaceAllString(value, `\$0`))
	}
	return new(strings.Join(lines, "\n"))
}
