import { checkInteger } from "../../node/arguments.ts";
import { codedError, outOfRange } from "../../node/errors.ts";

type Accessor = (this: Uint8Array, ...args: never[]) => unknown;

function viewAt(bytes: Uint8Array, offset: unknown, size: number): DataView {
  if (Number.isInteger(offset) && bytes.length < size) {
    throw codedError("ERR_BUFFER_OUT_OF_BOUNDS", "Attempt to access memory outside buffer bounds", RangeError);
  }
  checkInteger(offset, "offset", 0, bytes.length - size);
  return new DataView(bytes.buffer, bytes.byteOffset + offset, size);
}

function checkFits(value: number | bigint, size: number, signed: boolean): void {
  const count = 1n << BigInt(size * 8);
  const min = signed ? -count / 2n : 0n;
  const max = min + count - 1n;
  if (value < min || value > max) throw outOfRange("value", `>= ${min} and <= ${max}`, value);
}

/** Accessors for one of DataView's types, such as "Uint16". */
function fixedSize(type: string, littleEndian: boolean): Accessor[] {
  const size = Number(type.replace(/\D+/, "")) / 8;
  const methods = DataView.prototype as unknown as Record<string, (this: DataView, ...args: unknown[]) => unknown>;
  return [
    function (offset = 0): unknown {
      return methods[`get${type}`].call(viewAt(this, offset, size), 0, littleEndian);
    },
    function (value: number | bigint, offset = 0): number {
      if (!type.startsWith("Float")) checkFits(value, size, type.includes("Int"));
      methods[`set${type}`].call(viewAt(this, offset, size), 0, value, littleEndian);
      return offset + size;
    },
  ];
}

/** Accessors for integers of one to six bytes. */
function anySize(signed: boolean, littleEndian: boolean): Accessor[] {
  const place = (index: number, size: number): number => 256 ** (littleEndian ? index : size - 1 - index);
  return [
    function (offset: number, size: number): number {
      checkInteger(size, "byteLength", 1, 6);
      const view = viewAt(this, offset, size);
      let value = 0;
      for (let index = 0; index < size; index++) value += view.getUint8(index) * place(index, size);
      return signed && value >= 256 ** size / 2 ? value - 256 ** size : value;
    },
    function (value: number, offset: number, size: number): number {
      checkInteger(size, "byteLength", 1, 6);
      checkFits(value, size, signed);
      const view = viewAt(this, offset, size);
      for (let index = 0; index < size; index++) view.setUint8(index, Math.floor(Math.trunc(value) / place(index, size)));
      return offset + size;
    },
  ];
}

/** Buffer's readUInt16LE, writeDoubleBE and the rest. */
export function numberAccessors(): Record<string, Accessor> {
  const accessors: Record<string, Accessor> = {};
  const add = (type: string, [read, write]: Accessor[]): void => {
    for (const name of [type, type.replace("Uint", "UInt")]) [accessors[`read${name}`], accessors[`write${name}`]] = [read, write];
  };
  for (const type of ["Int8", "Uint8"]) add(type, fixedSize(type, false));
  for (const order of ["BE", "LE"]) {
    const littleEndian = order === "LE";
    for (const type of ["Int16", "Uint16", "Int32", "Uint32", "BigInt64", "BigUint64"]) add(type + order, fixedSize(type, littleEndian));
    add(`Float${order}`, fixedSize("Float32", littleEndian));
    add(`Double${order}`, fixedSize("Float64", littleEndian));
    add(`Int${order}`, anySize(true, littleEndian));
    add(`Uint${order}`, anySize(false, littleEndian));
  }
  return accessors;
}
