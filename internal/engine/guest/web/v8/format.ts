// V8's serialization format, in which most tags are letters.

export const header = [0xff, 15];

/** Node writes a view as its place in this list, its length and its bytes. */
export const viewTypes = `Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array Float32Array Float64Array
  DataView Buffer BigInt64Array BigUint64Array Float16Array`.split(/\s+/);

/** The flags of a regular expression, from the lowest bit up. */
export const regExpFlags = Array.from("gimyusldv");

export const errorTags: Record<string, ErrorConstructor> = { E: EvalError, R: RangeError, F: ReferenceError, S: SyntaxError, T: TypeError, U: URIError };
