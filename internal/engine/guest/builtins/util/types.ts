import { proxies } from "../../web/proxies.ts";

type Test = (value: unknown) => boolean;

/** Tests by calling a built-in method that refuses any other receiver, which no prototype or tag can fool. */
function accepting(prototype: object, member: string): Test {
  const { get, value: method } = Object.getOwnPropertyDescriptor(prototype, member) as { get?: () => unknown; value: () => unknown };
  return (value) => {
    if (typeof value !== "object" || value === null) return false;
    try {
      (get ?? method).call(value);
      return true;
    } catch {
      return false;
    }
  };
}

function tagged(...tags: string[]): Test {
  return (value) => tags.includes(Object.prototype.toString.call(value).slice("[object ".length, -1));
}

function typedArrayName(value: unknown): unknown {
  return Reflect.get(Uint8Array.prototype, Symbol.toStringTag, value);
}

function typedArray(name: string): Test {
  return (value) => typedArrayName(value) === name;
}

export const isArrayBuffer = accepting(ArrayBuffer.prototype, "byteLength");
export const isSharedArrayBuffer = accepting(SharedArrayBuffer.prototype, "byteLength");
export const isAnyArrayBuffer: Test = (value) => isArrayBuffer(value) || isSharedArrayBuffer(value);
export const isArrayBufferView: Test = ArrayBuffer.isView;
export const isDataView = accepting(DataView.prototype, "buffer");
export const isDate = accepting(Date.prototype, "getTime");
export const isMap = accepting(Map.prototype, "size");
export const isSet = accepting(Set.prototype, "size");
export const isWeakMap = accepting(WeakMap.prototype, "has");
export const isWeakSet = accepting(WeakSet.prototype, "has");
export const isRegExp = accepting(RegExp.prototype, "source");
export const isNumberObject = accepting(Number.prototype, "valueOf");
export const isStringObject = accepting(String.prototype, "valueOf");
export const isBooleanObject = accepting(Boolean.prototype, "valueOf");
export const isBigIntObject = accepting(BigInt.prototype, "valueOf");
export const isSymbolObject = accepting(Symbol.prototype, "valueOf");
export const isBoxedPrimitive: Test = (value) => [isNumberObject, isStringObject, isBooleanObject, isBigIntObject, isSymbolObject].some((is) => is(value));
export const isNativeError: Test = Error.isError;
export const isProxy: Test = (value) => proxies.has(value as object);
export const isPromise: Test = (value) => value instanceof Promise;
export const isArgumentsObject = tagged("Arguments");
export const isAsyncFunction = tagged("AsyncFunction", "AsyncGeneratorFunction");
export const isGeneratorFunction = tagged("GeneratorFunction", "AsyncGeneratorFunction");
export const isGeneratorObject = tagged("Generator", "AsyncGenerator");
export const isMapIterator = tagged("Map Iterator");
export const isSetIterator = tagged("Set Iterator");
export const isModuleNamespaceObject = tagged("Module");
export const isTypedArray: Test = (value) => typedArrayName(value) !== undefined;
export const isUint8Array = typedArray("Uint8Array");
export const isUint8ClampedArray = typedArray("Uint8ClampedArray");
export const isUint16Array = typedArray("Uint16Array");
export const isUint32Array = typedArray("Uint32Array");
export const isInt8Array = typedArray("Int8Array");
export const isInt16Array = typedArray("Int16Array");
export const isInt32Array = typedArray("Int32Array");
export const isFloat16Array = typedArray("Float16Array");
export const isFloat32Array = typedArray("Float32Array");
export const isFloat64Array = typedArray("Float64Array");
export const isBigInt64Array = typedArray("BigInt64Array");
export const isBigUint64Array = typedArray("BigUint64Array");

// Nothing on this engine can make one of these.
export const isExternal: Test = () => false;
export const isKeyObject = isExternal;
export const isCryptoKey = isExternal;
