import { X509Certificate } from "node:crypto";

const pem = `-----BEGIN CERTIFICATE-----
MIIBuDCCAV2gAwIBAgICChswCgYIKoZIzj0EAwIwOjELMAkGA1UEBhMCVVMxFjAU
BgNVBAoMDUV4YW1wbGUsIEluYy4xEzARBgNVBAMMCkLDvHJvIFJvb3QwHhcNMjYx
MjI5MTAxOTAxWhcNMjgwMjAyMTAxOTAxWjA6MQswCQYDVQQGEwJVUzEWMBQGA1UE
CgwNRXhhbXBsZSwgSW5jLjETMBEGA1UEAwwKQsO8cm8gUm9vdDBZMBMGByqGSM49
AgEGCCqGSM49AwEHA0IABHu1z1geU3OLRUnbg6vMl7a7b91vsxN6n5Bpb2r2s/hi
d0NQ/AlwHSjCXthLGRL1rx4tJhJ1MayeXa0tShlM3nGjUzBRMB0GA1UdDgQWBBQK
Kbb5VIDdqcIyphZCl1LOafVSNTAfBgNVHSMEGDAWgBQKKbb5VIDdqcIyphZCl1LO
afVSNTAPBgNVHRMBAf8EBTADAQH/MAoGCCqGSM49BAMCA0kAMEYCIQCFBNRYODDO
lQfMUQw19u+3yx4Ib7/20pZA1FJ6DbXP6gIhAKJzx35wtA6xnpwF/3WTW5Gwmhoe
izZ50YtwSVgQXQQW
-----END CERTIFICATE-----
`;
const certificate = new X509Certificate(`text before\n${pem}`);
const fields = "subject issuer serialNumber ca validFrom validTo validFromDate validToDate fingerprint fingerprint256 fingerprint512".split(" ");
let refused;
try {
  refused = new X509Certificate("no certificate");
} catch (error) {
  refused = [error.code, error.message];
}

export default {
  ...Object.fromEntries(fields.map((field) => [field, certificate[field]])),
  fromDER: new X509Certificate(certificate.raw).toString() === pem,
  refused,
};
