import { sample } from "./lib/seeded.mjs";
import { all, table } from "./lib/table.mjs";

// Each is a zone and a day on which its clocks change.
const changes = [
  ["Australia/Sydney", 2024, 9, 6], ["Australia/Sydney", 2024, 3, 7], ["Europe/Berlin", 2024, 2, 31], ["Europe/Berlin", 2024, 9, 27],
  ["America/New_York", 2024, 2, 10], ["America/New_York", 2024, 10, 3], ["America/Sao_Paulo", 2018, 10, 4], ["Australia/Lord_Howe", 2023, 3, 2],
  ["Pacific/Apia", 2011, 11, 30], ["Asia/Kathmandu", 1986, 0, 1], ["Europe/London", 2061, 2, 27], ["America/Chicago", 1883, 10, 18],
];
const nearChange = ({ pick, below }) => [...pick(changes), below(40) - 16, pick([0, 15, 30, 59])];
const inZone = (run) => (zone, ...args) => {
  process.env.TZ = zone;
  try {
    return run(...args);
  } finally {
    process.env.TZ = "UTC";
  }
};
const fields = (date) => [+date, date.getDate(), date.getDay(), date.getHours(), date.getMinutes(), date.getSeconds(), date.getTimezoneOffset()].join();
const words = ["2024", "1999", "12", "03", "3", "31", "0", "49", "50", "10:30", "24:00", "7:05:09", ".5", ".0123456", "-", "-", "/", " ", " ", " ", ",", "T", "Z", "+01:00", "-0530", "+2", "GMT", "utc", "EST", "PM", "am", "Mar", "december", "Tue", "(note)", ":", "at", "+002024"];
const stamp = ({ pick }) => [["2024", "0099", "-000001", "+275760", "-000000"], ["", "-02", "-02-30", "-13-01", "-10-06", "-1-5"], ["", "T02:30", " 02:30:15", "T24:00:00", "t10:00:00.1234", "T10", "T23:59:60"], ["", "", "Z", "+0100", "-03:30", "+01", " UTC"]].map(pick).join("");

export default table({
  "the day that summer time starts": () => inZone(() => [fields(new Date(2024, 9, 6)), new Date("2024-10-05T18:00").toISOString(), new Date(2024, 9, 6).toLocaleString("en-US")])("Australia/Sydney"),
  construct: sample(60, nearChange, inZone((...args) => fields(new Date(...args)))),
  set: sample(61, (random) => [...nearChange(random), random.pick(["Hours", "Date", "Minutes", "Month", "FullYear"]), random.below(32)], inZone((...args) => {
    const date = new Date(...args.slice(0, 5));
    return [date[`set${args[5]}`](args[6]), fields(date)];
  })),
  written: sample(20, nearChange, inZone((...args) => [String(new Date(...args)).split(" (")[0], Date.parse(String(new Date(...args)))])),
  parseStamps: sample(80, (random) => ["Australia/Sydney", stamp(random)], inZone((text) => Date.parse(text))),
  parseWords: sample(150, (random) => ["Europe/Berlin", random.text(7, words)], inZone((text) => +new Date(text))),
  forms: () => all(
    () => [String(new Date(0)), new Date(-1e14).toDateString(), new Date(8.64e15).toTimeString(), String(new Date(NaN)), typeof Date()],
    () => [new Date(NaN).setFullYear(2020), new Date(NaN).setHours(1), new Date(0).setHours(), new Date(0).setYear(99), new Date(0).getYear()],
    () => [+new Date({ valueOf: () => "2020-01-02" }), +new Date(new Date(5)), +new Date([2020]), +new Date(null), +new Date(undefined), +new Date(99, 0)],
    () => [new (class extends Date {})(2020, 0).getFullYear(), new Date().constructor === Date, Date.name, Date.length, Date.prototype.setHours.length],
    () => Date.prototype.getHours.call({}),
  ),
});
