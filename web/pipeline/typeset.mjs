// Turns the $TeX$ and $$TeX$$ of some pages into MathML, in one file: node typeset.mjs OUT PAGE …

import { readFileSync, writeFileSync } from "node:fs";
import temml from "temml";

const [out, ...pages] = process.argv.slice(2);
const source = pages.map((page) => readFileSync(page, "utf8")).join("");
const typeset = source.replace(/(\$\$?)([^$]+)\1/g, (_, fence, tex) =>
  temml
    .renderToString(tex, { displayMode: fence === "$$", throwOnError: true, wrap: "none" })
    // A strict content security policy forbids style attributes, and these formulas need none.
    .replace(/ (style|class)="[^"]*"/g, ""),
);
writeFileSync(out, typeset);
