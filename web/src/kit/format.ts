/** Numbers as a reader wants them. None of these ever gives "NaN". */

const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹";

export function powerOfTen(exponent: number): string {
  const digits = [...`${exponent}`].map((digit) => (digit === "-" ? "⁻" : RAISED[+digit]));
  return `10${digits.join("")}`;
}

export function figure(value: number, digits = 3): string {
  if (Number.isNaN(value)) return "–";
  const size = Math.abs(value);
  const sign = value < 0 ? "−" : "";
  if (size === Infinity) return `${sign}∞`;
  if (size === 0 || (size >= 1e-4 && size < 1e6)) return sign + +size.toPrecision(digits);
  const [mantissa, exponent] = size.toExponential(digits - 1).split("e");
  return `${sign}${+mantissa === 1 ? "" : `${+mantissa}×`}${powerOfTen(+exponent)}`;
}

/** Short text that Python reads back. */
export const typed = (value: number, digits = 6): string => `${+value.toPrecision(digits)}`;

export const clamp = (value: number, low: number, high: number): number =>
  Math.min(Math.max(value, low), high);

/** With no more decimals than it takes to show a change of `grain`. */
export const roundTo = (value: number, grain: number): number =>
  +value.toFixed(clamp(Math.ceil(-Math.log10(grain)), 0, 15));
