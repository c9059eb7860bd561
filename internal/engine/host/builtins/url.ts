import { lazyExports } from "../web/lazy-exports.ts";
import { fileURLToPath, pathToFileURL } from "../web/url/file.ts";
import { domainToASCII, domainToUnicode, format, parse, resolve, Url, urlToHttpOptions } from "../web/url/legacy.ts";
import { URLSearchParams } from "../web/url/search-params.ts";
import { URL } from "../web/url/url.ts";

export { fileURLToPath, pathToFileURL, URL };

export default lazyExports({
  domainToASCII: () => domainToASCII,
  domainToUnicode: () => domainToUnicode,
  fileURLToPath: () => fileURLToPath,
  format: () => format,
  parse: () => parse,
  pathToFileURL: () => pathToFileURL,
  resolve: () => resolve,
  URL: () => URL,
  Url: () => Url,
  URLSearchParams: () => URLSearchParams,
  urlToHttpOptions: () => urlToHttpOptions,
});
