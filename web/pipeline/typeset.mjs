// Turns the $TeX$ and $$TeX$$ of some pages into MathML, in one file: node typeset.mjs OUT PAGE …

import { readFileSync, writeFileSync } from "node:fs";
import temml from "temml";

const [out, ...pages] = process.argv.slice(2);
const source = pages.map((page) => readFileSync(page, "utf8")).join("");
// With what follows a formula and must stay on its line: a value, then punctuation.
const FORMULA = /(\$\$?)([^$]+)\1((?: = −?[\d.]+)?[.,:;?]?)/g;

function typeset(_, fence, tex, tail) {
  const displayMode = fence === "$$";
  const maths = temml
    .renderToString(tex, { displayMode, throwOnError: true, wrap: "none" })
    // A strict content security policy forbids style attributes, and these formulas need none.
    .replace(/ (style|class)="[^"]*"/g, "");
  return tail ? `<span class="unbroken">${maths}${tail}</span>` : maths;
}

writeFileSync(out, source.replace(FORMULA, typeset));
