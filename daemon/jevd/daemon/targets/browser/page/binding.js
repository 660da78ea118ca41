// Whether a control still is what it was when the decision was made.

// Measures that tick by themselves. A bare whole number is not one: it may be a record's name.
const MEASURE = new RegExp(
  [
    String.raw`${WORDS.moments}|(?:${WORDS.time_ones}|\d+) ?${WORDS.time_units}(?!\w)(?: ?${WORDS.time_ago})?`,
    String.raw`\d{1,2}:\d\d(?::\d\d)?(?:\.\d+)?`,
    String.raw`[-+−▲▼]? ?(?:\p{Sc} ?\d[\d,.]*|\d[\d,.]* ?[%\p{Sc}]|(?<![\w.-])\d[\d,]*\.\d+(?![\w.]))`,
  ].join("|"),
  "giu",
);
const TICKS_TO_TRUST = 2;
const ticks = new Map(); // for a row with its measures masked, how often they alone were seen to change

const masked = (texts) => texts.join("\n").replace(MEASURE, "#");
const areSame = (a, b) => a.length === b.length && a.every((text, index) => text === b[index]);
const quoted = (texts) => `"${texts.join(" | ").slice(0, 120).toWellFormed()}"`;

/** The control as it is now. The page is read again only if a change could bear on it. */
function currentRecord(id, always) {
  flushChanges();
  const record = reading.records.get(id);
  if (record?.row?.typed) return read().records.get(id); // no observer hears of a field's text
  if (record && !sinceRead.nodes.size) return record;
  if (record?.element.isConnected && !always && !sinceRead.many && !FIELD_ROLES.has(record.role)) {
    const scope = record.row?.scope ?? record.element;
    if (![...sinceRead.nodes].some((node) => isWithin(node, scope) || isWithin(record.element, node))) return record;
  }
  return read().records.get(id);
}

/** A ticker is let pass once it is known to tick, and only where the rest of the row names the record by itself. */
function onlyTicked(bound, record, texts) {
  const rest = masked(bound.row);
  if (rest !== masked(texts) || !/\p{L}{2}/u.test(rest.replace(record.label, ""))) return false;
  const isTwin = (row) => masked(row) === rest;
  if (bound.namesakes.some(isTwin)) return false;
  for (const other of reading.records.values()) {
    if (other !== record && other.label === record.label && other.role === record.role && isTwin(other.row?.texts ?? [])) return false;
  }
  if (!bound.counted) {
    if (ticks.size > 100) ticks.clear();
    ticks.set(rest, (ticks.get(rest) ?? 0) + 1);
    bound.counted = true;
  }
  return ticks.get(rest) > TICKS_TO_TRUST;
}

const textsBeforeFill = new WeakMap();

/** The press took the focus from a field, which then threw away what was typed. */
function hasReverted({ id, value }) {
  const record = reading.records.get(id), old = record && textsBeforeFill.get(record.element);
  const isAPicker = record?.element.matches("[aria-haspopup=dialog],[aria-haspopup=grid]");
  return (Boolean(old) || isAPicker) && valueOf(record) === old && !old.includes(value);
}

/** Why the binding no longer holds, or null. Once `pressed`, the app may react by adding to the row or tidying a field. */
function breach(bound, pressed) {
  const record = currentRecord(bound.id, bound.section !== null);
  if (!record) return "the control is gone";
  const texts = record.row?.texts ?? [], section = record.section?.name ?? "";
  if (record.label !== bound.label) return `its label changed from "${bound.label}" to "${record.label}"`;
  if (!areSame(texts, bound.row) && !onlyTicked(bound, record, texts)) {
    const kept = pressed && bound.lasting.every((text) => texts.includes(text)) && !bound.namesakes.some((row) => areSame(row, texts));
    // A press also closes a list of suggestions that was open beside it.
    const isPartOf = (row) => texts.every((text) => row.includes(text));
    const onlyLost = pressed && isPartOf(bound.row) && !bound.namesakes.some(isPartOf);
    if (!kept && !onlyLost) return `its row changed from ${quoted(bound.row)} to ${quoted(texts)}`;
  }
  if (bound.section !== null && section !== bound.section) return `it is now under "${section}"`;
  // A list gives the entry under the pointer an id, so that `aria-activedescendant` can name it.
  const isOnlyPointedAt = bound.key === null && record.box.place.zone === "menu" && record.key === record.element.id;
  if ((record.key ?? null) !== bound.key && !isOnlyPointedAt) return "it now stands for something else";
  if (bound.href !== null && record.element.href !== bound.href) return "it now leads somewhere else";
  if (pressed) return null;
  bound.lasting = record.row?.cells.flatMap((block, index) => (block.kind === "error" || block.kind === "status" ? [] : texts[index])) ?? [];
  if (!isEnabled(record)) return "it is now disabled";
  if ((checkedOf(record) ?? null) !== bound.checked) return `it is already ${bound.checked ? "off" : "on"}`;
  for (const field of bound.fields) {
    const other = reading.records.get(field.id);
    const same = other && (valueOf(other) ?? null) === field.value && (checkedOf(other) ?? null) === field.checked;
    if (!same) return `the field "${field.name}" changed`;
  }
  return null;
}
