/** Dates, which an axis holds as days from 1970, in the course's language. They have no time zone. */

import { range, tickStep } from "d3-array";
import type { Tick } from "../types.ts";

const DAY = 86_400_000;
const MONTH = 365.25 / 12;
const MONDAY = 4;

/** Each unit's length in days, the steps to take in it, what its ticks say, and what is said when that starts anew. */
const UNITS = [
  { days: 1 / 86_400, steps: [1, 2, 5, 15, 30], says: "second", under: "date" },
  { days: 1 / 1440, steps: [1, 2, 5, 15, 30], says: "minute", under: "date" },
  { days: 1 / 24, steps: [1, 2, 3, 6, 12], says: "minute", under: "date" },
  { days: 1, steps: [1, 2, 7, 14], says: "day", under: "year" },
  { days: MONTH, steps: [1, 2, 3, 6], says: "month", under: "year" },
] as const;

const STYLES = {
  second: { hourCycle: "h23", hour: "2-digit", minute: "2-digit", second: "2-digit" },
  minute: { hourCycle: "h23", hour: "2-digit", minute: "2-digit" },
  day: { day: "numeric", month: "short" },
  month: { month: "short" },
  year: { year: "numeric" },
  date: { day: "numeric", month: "short", year: "numeric" },
} as const;
type Style = keyof typeof STYLES;

let language = "en";
const formats = new Map<Style, Intl.DateTimeFormat>();

export function useLanguage(tag: string): void {
  language = tag.replaceAll("_", "-");
  formats.clear();
}

/** English, for a tag that is not well formed. Asked only once there is a date, since `Intl` is slow to start. */
function locale(): string {
  try {
    return Intl.DateTimeFormat.supportedLocalesOf(language)[0] ?? "en";
  } catch {
    return "en";
  }
}

function dateOf(days: number): Date {
  return new Date(Math.max(-8e15, Math.min(8e15, Math.round(days * DAY))));
}

function written(days: number, style: Style): string {
  // Ticks fall on the Gregorian calendar's months, whichever the language prefers.
  const format =
    formats.get(style) ??
    new Intl.DateTimeFormat(locale(), { ...STYLES[style], timeZone: "UTC", calendar: "gregory" });
  formats.set(style, format);
  return format.format(dateOf(days)).replace(/\s/g, " ");
}

/** With its time of day, if it has one. */
export function spokenDate(days: number): string {
  const seconds = Math.round(days * 86_400);
  const time = seconds % 86_400 ? ` ${written(seconds / 86_400, seconds % 60 ? "second" : "minute")}` : "";
  return written(seconds / 86_400, "date") + time;
}

/** The first days of every `step`th month. */
function months(low: number, high: number, step: number): number[] {
  const [first, last] = [low, high]
    .map(dateOf)
    .map((date) => 12 * date.getUTCFullYear() + date.getUTCMonth());
  return range(step * Math.floor(first / step), last + 1, step)
    .map((month) => new Date(0).setUTCFullYear(0, month) / DAY)
    .filter((day) => low <= day && day <= high);
}

/** Up to about `count` round ones, which are `whole` days if asked. */
export function dateTicks(low: number, high: number, count: number, whole: boolean): Tick[] {
  for (const { days, steps, says, under } of UNITS.filter((unit) => unit.days >= 1 || !whole)) {
    const step = steps.find((some) => (high - low) / (some * days) <= 1.5 * count);
    // Months are easier to read than fortnights, as soon as there are three.
    if (!step || (days === 1 && high - low > 3 * MONTH)) continue;
    const [length, origin] = [step * days, days === 1 && step >= 7 ? MONDAY : 0];
    const places =
      days === MONTH
        ? months(low, high, step)
        : range(
            Math.ceil((low - origin) / length - 1e-6),
            Math.floor((high - origin) / length + 1e-6) + 1,
          ).map((n) => origin + n * length);
    const larger = places.map((at) => written(at, under));
    // A whole date is too wide to stand under two ticks in a row.
    const shown = (i: number) =>
      i ? larger[i] !== larger[i - 1] : days >= 1 || larger[0] === (larger[1] ?? larger[0]);
    return places.map((at, i) => [at, written(at, says) + (shown(i) ? `\n${larger[i]}` : "")]);
  }
  const years = Math.max(1, tickStep(0, (high - low) / (12 * MONTH), count));
  return months(low, high, 12 * years).map((at) => [at, written(at, "year")]);
}
