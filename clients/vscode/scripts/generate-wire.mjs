// Writes src/wire.generated.ts from protocol/openrpc.json.
import { readFile, writeFile } from "node:fs/promises";
import { URL } from "node:url";
import { compile } from "json-schema-to-typescript";

const { info, methods, components } = JSON.parse(
  await readFile(new URL("../../../protocol/openrpc.json", import.meta.url), "utf8"),
);

const sent = new Set();
function markSent(schema) {
  for (const [, name] of JSON.stringify(schema).matchAll(/#\/components\/schemas\/(\w+)/g)) {
    if (!sent.has(name)) {
      sent.add(name);
      markSent(components.schemas[name]);
    }
  }
}
markSent(methods.map((method) => method["x-params"]));

// A client may leave a field with a default out of a request, but the daemon writes all those of results and events.
for (const [name, schema] of Object.entries(components.schemas)) {
  if (schema.properties && !sent.has(name)) schema.required = Object.keys(schema.properties);
}

const record = (properties) => ({ type: "object", properties, required: Object.keys(properties) });
const signatures = methods.map((each) => [each.name, record({ params: each["x-params"], result: each.result.schema })]);
const wire = record({
  methods: { title: "Methods", ...record(Object.fromEntries(signatures)) },
  event: { $ref: "#/components/schemas/Event" },
});
const types = await compile({ ...wire, components }, "Wire", {
  additionalProperties: false,
  ignoreMinAndMaxItems: true,
  format: false,
  bannerComment: "// Generated from protocol/openrpc.json by scripts/generate-wire.mjs.",
});
const codes = Object.fromEntries(Object.entries(components.errors).map(([name, { code }]) => [name, code]));

await writeFile(
  new URL("../src/wire.generated.ts", import.meta.url),
  `${types}
export const PROTOCOL = ${info["x-protocol"]};
export const ERROR_CODES = ${JSON.stringify(codes, null, 2)} as const;
`,
);
