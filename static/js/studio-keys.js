// Completion and descriptions of keys, from the same JSON Schema that VS Code reads.

import { autocompletion, hoverTooltip } from "../vendor/codemirror.js";

const KEY = /^([ -]*)([^\s:#]+):(?: |$)/;
const KIND = /^(agents|policy|decisions):/m;

// The keys above a place, outermost first. Indentation tells them even in a file that does not parse.
function parents(doc, number, column) {
  const path = [];
  while (--number > 0 && column > 0) {
    const [, lead, key] = doc.line(number).text.match(KEY) ?? [];
    if (key && lead.length < column) {
      path.unshift(key);
      column = lead.length;
    }
  }
  return path;
}

// What is being typed at the end of a line, and the keys whose braces are still open there.
function typing(text) {
  for (let last; last !== text; ) [last, text] = [text, text.replace(/\{[^{}]*\}|\[[^[\]]*\]|"[^"]*"/g, "_")];
  const parts = text.split("{").map((part, index) => (index ? part.replace(/^[^[]*,/, "") : part));
  const [all, key, word] = parts.pop().match(/^[ -]*(?:([\w.]+): +)?(\w*)$/) ?? [];
  const open = parts.map((part) => part.match(/^[ -]*(?:([^\s:]+): *)?(?:\[(?:_, *)*)?$/));
  if (all === undefined || open.includes(null)) return null;
  return { column: text.match(/^[ -]*/)[0].length, inside: open.flatMap((found) => found[1] ?? []), key, word };
}

export function schemaHelp(address) {
  let root = {};
  fetch(address).then(async (response) => (root = await response.json()), () => {});

  // Each thing that a value may be, looking through references, alternatives and lists.
  function forms(node) {
    if (node.$ref) return forms(root.definitions[node.$ref.split("/").at(-1)]);
    const inner = node.anyOf ?? node.oneOf ?? (node.items && [node.items]);
    return inner ? inner.flatMap(forms) : [node];
  }

  function child(form, key) {
    if (form.properties) return form.properties[key.toLowerCase()] ?? [];
    return form.additionalProperties || Object.values(form.patternProperties ?? {});
  }

  function formsAt(doc, line, column, inside) {
    let nodes = [root];
    for (const key of [...parents(doc, line.number, column), ...inside]) nodes = nodes.flatMap((form) => child(form, key)).flatMap(forms);
    return nodes;
  }

  function fields(doc, line, column, inside = []) {
    return Object.assign({}, ...formsAt(doc, line, column, inside).map((form) => form.properties));
  }

  function complete({ state: { doc }, pos, explicit }) {
    const line = doc.lineAt(pos);
    const { column, inside, key, word } = typing(line.text.slice(0, pos - line.from)) ?? {};
    if (!inside || !(word || explicit)) return null;
    const known = fields(doc, line, column, inside);
    if (!column && !inside.length) for (const other of root.notBeside?.[doc.toString().match(KIND)?.[1]] ?? []) delete known[other];
    const options = key
      ? formsAt(doc, line, column, [...inside, key]).flatMap((form) => form.enum ?? []).map((value) => ({ label: String(value) }))
      : Object.entries(known).map(([label, field]) => ({ label, apply: `${label}: `, info: field.description }));
    if (key) {
      // Enter takes the first option, so none is offered for a value that is whole, or is another word.
      const fitting = options.filter(({ label }) => label.startsWith(word.toLowerCase()));
      return fitting.some(({ label }) => label === word.toLowerCase()) ? null : { from: pos - word.length, options: fitting, filter: false };
    }
    return { from: pos - word.length, options, validFor: /^\w*$/ };
  }

  function describe({ state: { doc } }, pos) {
    const line = doc.lineAt(pos);
    const [, lead, key] = line.text.match(KEY) ?? [];
    const start = line.from + lead?.length;
    if (!key || pos < start || pos > start + key.length) return null;
    const textContent = fields(doc, line, lead.length)[key.toLowerCase()]?.description;
    const dom = Object.assign(document.createElement("p"), { className: "description", textContent });
    return textContent ? { pos: start, end: start + key.length, above: true, create: () => ({ dom }) } : null;
  }

  return [autocompletion({ override: [complete], icons: false }), hoverTooltip(describe)];
}
