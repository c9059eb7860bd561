import { call } from "../../bridge.ts";
import { codedError } from "../errors.ts";

interface Address {
  version: number;
  /** The 128 bits, in which an IPv4 address is mapped to IPv6. */
  hex: string;
}

function parse(text: unknown): Address {
  return call("net.parseAddress", String(text));
}

export const isIP = (text: unknown): number => parse(text).version;
export const isIPv4 = (text: unknown): boolean => isIP(text) === 4;
export const isIPv6 = (text: unknown): boolean => isIP(text) === 6;

function numberOf(text: string, family = "ipv4"): bigint | undefined {
  const { version, hex } = parse(text);
  return family.toLowerCase() === `ipv${version}` ? BigInt(`0x${hex}`) : undefined;
}

function required(text: string, family?: string): bigint {
  const number = numberOf(text, family);
  if (number === undefined) throw codedError("ERR_INVALID_ADDRESS", "Invalid socket address", Error);
  return number;
}

export class BlockList {
  #ranges: [first: bigint, last: bigint][] = [];

  addAddress(address: string, family?: string): void {
    this.addRange(address, address, family);
  }

  addRange(first: string, last: string, family?: string): void {
    this.#ranges.push([required(first, family), required(last, family)]);
  }

  addSubnet(network: string, prefix: number, family?: string): void {
    const hostBits = (1n << BigInt((isIPv4(network) ? 32 : 128) - prefix)) - 1n;
    const address = required(network, family);
    this.#ranges.push([address & ~hostBits, address | hostBits]);
  }

  check(address: string, family?: string): boolean {
    const number = numberOf(address, family);
    return number !== undefined && this.#ranges.some(([first, last]) => first <= number && number <= last);
  }
}
