// Reads a date as V8 does: the standard's format, and otherwise numbers and English words in almost any order.

export interface DateText {
  day: [year: number, month: number, date: number];
  time: [hours: number, minutes: number, seconds: number, milliseconds: number];
  /** In milliseconds. Without one, the time is local. */
  offset?: number;
}

const months = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const zoneHours = new Map(Object.entries({ ut: 0, utc: 0, z: 0, gmt: 0, cdt: -5, cst: -6, edt: -4, est: -5, mdt: -6, mst: -7, pdt: -7, pst: -8 }));
const standardDay = /^(?!-0{6})(\d{4}|[+-]\d{6})(?!\d)(?:-(0[1-9]|1[0-2])(?!\d)(?:-(0[1-9]|[12]\d|3[01])(?!\d))?)?/;
const standardTime = /^t(\d\d):(\d\d)(?::(\d\d)(?:\.(\d+))?)?(?:(z)|([+-])([01]\d|2[0-3]):?([0-5]\d))?$/;
const tokenPattern = /\d+|[A-\uffff][^\0-@\s]*|\s+|[^]/g;

const isNumber = (token = ""): boolean => /^\d/.test(token);
const isWord = (token = ""): boolean => /^[^\0-@\s]/.test(token);
const isSign = (token?: string): boolean => token === "+" || token === "-";
/** Only the first nine digits count. */
const numberOf = (digits: string): number => Number(digits.replace(/^0+(?=\d)/, "").slice(0, 9));
const millisecondsOf = (digits: string): number => Math.trunc(numberOf(digits) * 1000 / 10 ** Math.min(digits.length, 9));

class Parts {
  day: number[] = [];
  time: number[] = [];
  isStandard = false;
  namedMonth?: number;
  /** 0 for AM, 12 for PM. */
  halfDay?: number;
  zone: { sign?: number; hours?: number; minutes?: number } = {};

  expectsTime(value: number): boolean {
    return this.time.length > 0 && this.time.length < 4 && value < (this.time.length === 3 ? 1000 : 60);
  }

  endTime(value: number): void {
    this.time.push(value);
    while (this.time.length < 4) this.time.push(0);
  }

  compose(): DateText | undefined {
    const day = this.#composeDay();
    const time = this.#composeTime();
    const { sign, hours = 0, minutes = 0 } = this.zone;
    const seconds = (hours * 3600 + minutes * 60) >>> 0;
    return day && time && seconds < 2 ** 31 ? { day, time, offset: sign && sign * seconds * 1000 } : undefined;
  }

  #composeDay(): DateText["day"] | undefined {
    if (this.day.length === 0 || this.day.length > 3) return undefined;
    const [first, second = 1, third = 1] = this.day;
    const startsWithYear = this.isStandard || first < 1 || first > 31;
    const numeric = startsWithYear ? [first, second, third] : [third, first, second];
    const named = first < 1 || first > 31 ? [first, this.namedMonth, second] : [second, this.namedMonth, first];
    const [year, month, date] = (this.namedMonth ? named : numeric) as number[];
    const century = this.isStandard || year < 0 || year > 99 ? 0 : year < 50 ? 2000 : 1900;
    return month >= 1 && month <= 12 && date >= 1 && date <= 31 ? [year + century, month - 1, date] : undefined;
  }

  #composeTime(): DateText["time"] | undefined {
    const [given = 0, minutes = 0, seconds = 0, milliseconds = 0] = this.time;
    if (this.time.length > 4 || (this.halfDay !== undefined && given > 12)) return undefined;
    const hours = this.halfDay === undefined ? given : (given % 12) + this.halfDay;
    const fits = hours < 24 ? minutes < 60 && seconds < 60 && milliseconds < 1000 : hours === 24 && minutes + seconds + milliseconds === 0;
    return fits ? [hours, minutes, seconds, milliseconds] : undefined;
  }
}

export function readDate(given: string): DateText | undefined {
  const text = given.split("\0")[0].replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
  const parts = new Parts();
  const [head = "", ...day] = standardDay.exec(text) ?? [];
  // A dash that no standard field follows is passed over.
  const rest = text.slice(head.length).replace(head && !day[2] ? /^-/ : /^/, "");
  parts.day = day.filter(Boolean).map(Number);
  parts.isStandard = head !== "" && /^($|t(?![^\0-@\s]))/.test(text.slice(head.length));
  if (!parts.isStandard) return readLoosely(tokensOf(head ? rest : rest.replace(/^([+-])\d+/, afterFailedYear)), parts) ? parts.compose() : undefined;
  const time = standardTime.exec(rest || "t00:00z");
  if (!time) return undefined;
  const [, hours, minutes, seconds = "0", fraction = "0", utc, sign, zoneHour = "0", zoneMinute = "0"] = time;
  if (hours === "24" && Number(fraction) > 0) return undefined;
  parts.time = [Number(hours), Number(minutes), Number(seconds), millisecondsOf(fraction)];
  if (utc || sign) parts.zone = { sign: sign === "-" ? -1 : 1, hours: Number(zoneHour), minutes: Number(zoneMinute) };
  return parts.compose();
}

/** The year -000000 is not allowed, and its digits are passed over. */
function afterFailedYear(signed: string, sign: string): string {
  return signed === "-000000" ? sign : signed;
}

/** Text in parentheses is one token, which means nothing. */
function tokensOf(text: string): string[] {
  let depth = 0;
  return (text.match(tokenPattern) ?? []).filter((token) => {
    const isInside = depth > 0;
    if (token === "(") depth++;
    else if (token === ")" && isInside) depth--;
    return !isInside;
  });
}

function readLoosely(tokens: string[], parts: Parts): boolean {
  const skip = (symbol: string): boolean => tokens[0] === symbol && Boolean(tokens.shift());
  let sawNumber = parts.day.length > 0;
  for (let token = tokens.shift(); token; token = tokens.shift()) {
    if (isNumber(token)) {
      sawNumber = true;
      if (!readNumber(numberOf(token), tokens, parts, skip)) return false;
    } else if (isWord(token)) {
      const month = months.indexOf(token.slice(0, 3)) + 1;
      const zone = zoneHours.get(token);
      if ((token === "am" || token === "pm") && parts.time.length > 0) parts.halfDay = token === "am" ? 0 : 12;
      else if (month > 0) {
        parts.namedMonth = month;
        skip("-");
      } else if (zone !== undefined && sawNumber) parts.zone = { sign: zone < 0 ? -1 : 1, hours: Math.abs(zone), minutes: 0 };
      else if (sawNumber || isNumber(tokens[0])) return false;
    } else if (isSign(token) && ((parts.zone.hours === 0 && parts.zone.minutes === 0) || parts.time.length > 0)) {
      sawNumber = true;
      if (!readOffset(token, tokens, parts)) return false;
    } else if ((isSign(token) || token === ")") && sawNumber) return false;
  }
  return true;
}

function readNumber(value: number, tokens: string[], parts: Parts, skip: (symbol: string) => boolean): boolean {
  const { time, zone } = parts;
  if (skip(":")) {
    if (skip(":")) return time.push(value, 0) === 2;
    skip(".");
    return time.push(value) <= 4;
  }
  if (skip(".") && parts.expectsTime(value)) {
    time.push(value);
    if (!isNumber(tokens[0])) return false;
    const milliseconds = millisecondsOf(tokens.shift() ?? "");
    if (time.length < 4) parts.endTime(milliseconds);
  } else if (zone.hours !== undefined && zone.minutes === undefined && value < 60) zone.minutes = value;
  else if (parts.expectsTime(value)) {
    parts.endTime(value);
    return /^(\s|[+-]|z?$)/.test(tokens[0] ?? "");
  } else {
    parts.day.push(value);
    skip("-");
  }
  return true;
}

function readOffset(sign: string, tokens: string[], parts: Parts): boolean {
  const digits = isNumber(tokens[0]) ? (tokens.shift() ?? "") : "";
  const value = numberOf(digits);
  const size = tokens[0] === ":" ? { hours: value } : digits.length > 2 ? { hours: Math.trunc(value / 100), minutes: value % 100 } : { hours: value, minutes: 0 };
  parts.zone = { sign: sign === "-" ? -1 : 1, ...size };
  return tokens[0] === ":" || (digits.length > 0 && digits.length <= 4);
}
