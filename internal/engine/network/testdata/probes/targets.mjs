import http from "node:http";
import { text } from "node:stream/consumers";

const { SERVER } = process.env;
const headers = { "tell-target": "yes" };
const targets = ["/p/group%2Fproj/a|b", "/a%2fb^c[1]", "/%41%2e/é", "/a b?c d=|{}%", "//double/a%2Fb?x", "/a;b=c,d@e:f!'()*", "/?", ""];
const get = (path) => new Promise((resolve, reject) => http.get(SERVER, { path, headers }, resolve).on("error", reject)).then(text);

export default Promise.all([
  Promise.all(targets.map((target) => fetch(SERVER + target, { headers }).then((response) => response.text(), () => "fails"))),
  Promise.all(targets.filter((target) => !/[ é]/.test(target)).map((target) => get(target).catch(() => "fails"))),
]).then(([fetched, requested]) => ({ fetched, requested }));
