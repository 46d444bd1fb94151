import { json } from "node:stream/consumers";
import { allowed, fromText, inWords, toText } from "../../build_scripts/client/src/controls/values.ts";

json(process.stdin).then(({ spec, values, texts }) => {
  const found = {
    allowed: values.map((value) => allowed(spec, value)),
    linked: values.map((value) => fromText(spec, toText(value))),
    words: spec.type === "choice" ? values.map((value) => inWords(spec, value)) : [],
    read: texts.map((text) => fromText(spec, text)),
  };
  process.stdout.write(JSON.stringify(found));
});
