import { call } from "../../bridge.ts";
import { codedError } from "../../node/errors.ts";
import { unsupported } from "../../node/unsupported.ts";
import { asBuffer, type Buffer } from "../bytes/buffer.ts";
import { bytesOf } from "../bytes/encodings.ts";
import { digest } from "./hash.ts";

interface Parsed {
  raw: string;
  pem: string;
  /** Null if a part of the name is one that we cannot spell as OpenSSL does. */
  subject: string | null;
  issuer: string | null;
  serialNumber: string;
  validFrom: string;
  validTo: string;
  ca: boolean;
}

function refuse(member: string): never {
  throw unsupported(`node:crypto.X509Certificate.${member}`);
}

export class X509Certificate {
  #parsed: Parsed;

  constructor(certificate: unknown) {
    const parsed = call<Parsed | null>("crypto.certificate", bytesOf(certificate).toBase64());
    if (!parsed) throw codedError("ERR_OSSL_PEM_NO_START_LINE", "error:0480006C:PEM routines::no start line", Error);
    // OpenSSL takes some certificates that Go does not.
    if (!parsed.raw) throw unsupported("node:crypto.X509Certificate for this certificate");
    this.#parsed = parsed;
  }

  #fingerprint(algorithm: string): string {
    return digest(call("crypto.algorithm", algorithm), this.raw).toHex().toUpperCase().replace(/..(?!$)/g, "$&:");
  }

  get raw(): Buffer {
    return asBuffer(Uint8Array.fromBase64(this.#parsed.raw));
  }

  get subject(): string {
    return this.#parsed.subject ?? refuse("subject");
  }

  get issuer(): string {
    return this.#parsed.issuer ?? refuse("issuer");
  }

  get serialNumber(): string {
    return this.#parsed.serialNumber;
  }

  get ca(): boolean {
    return this.#parsed.ca;
  }

  get validFrom(): string {
    return this.#parsed.validFrom;
  }

  get validTo(): string {
    return this.#parsed.validTo;
  }

  get validFromDate(): Date {
    return new Date(this.validFrom);
  }

  get validToDate(): Date {
    return new Date(this.validTo);
  }

  get fingerprint(): string {
    return this.#fingerprint("sha1");
  }

  get fingerprint256(): string {
    return this.#fingerprint("sha256");
  }

  get fingerprint512(): string {
    return this.#fingerprint("sha512");
  }

  toString(): string {
    return this.#parsed.pem;
  }

  toJSON(): string {
    return this.toString();
  }
}

const lacking = `subjectAltName infoAccess keyUsage publicKey issuerCertificate signatureAlgorithm signatureAlgorithmOid
  checkHost checkEmail checkIP checkIssued checkPrivateKey verify toLegacyObject`;
for (const member of lacking.split(/\s+/)) Object.defineProperty(X509Certificate.prototype, member, { get: () => refuse(member), configurable: true });
