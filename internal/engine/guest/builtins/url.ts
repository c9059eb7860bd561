export { fileURLToPath, pathToFileURL } from "../web/url/file.ts";
export { domainToASCII, domainToUnicode, format, parse, resolve, Url, urlToHttpOptions } from "../web/url/legacy.ts";
export { URLSearchParams } from "../web/url/search-params.ts";
export { URL } from "../web/url/url.ts";
