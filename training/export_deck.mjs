// Writes each card of @letele/playing-cards as an SVG file into the folder named first.
import { mkdirSync, writeFileSync } from "node:fs";
import * as deck from "./deck.mjs";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";

const folder = process.argv[2];
mkdirSync(folder, { recursive: true });
for (const [name, card] of Object.entries(deck)) {
  writeFileSync(`${folder}/${name}.svg`, renderToStaticMarkup(createElement(card)));
}
