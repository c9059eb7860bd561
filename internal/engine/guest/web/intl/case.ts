import { call } from "../../bridge.ts";
import { chosenLocale, type Locales, refuseLocale } from "./locale.ts";

export function changeCase(text: string, locales: Locales, upper: boolean): string {
  const [language] = chosenLocale(locales).split("-");
  if (language === "lt" && /[ÌÍĨ\p{M}]/u.test(text)) refuseLocale("changing the case of accented letters", language);
  if (["az", "el", "tr"].includes(language)) return call("intl.case", { language, text, upper });
  return upper ? text.toUpperCase() : text.toLowerCase();
}
