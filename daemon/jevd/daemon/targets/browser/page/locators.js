// The elements that the run names by testid, css or key.

let locators = {}; // a CSS selector for each name

/** Gives the first that does not parse. */
function useLocators(given) {
  const bad = fieldsOf(given).find((name) => {
    try {
      return void document.createDocumentFragment().querySelector(given[name]);
    } catch {
      return true;
    }
  });
  locators = bad ? {} : given;
  return bad;
}

function findLocated(root, located) {
  for (const name of fieldsOf(locators)) {
    for (const element of root.querySelectorAll(locators[name])) located.set(element, [...(located.get(element) ?? []), name]);
  }
}

/** The control that an element stands for: the button around an icon, or the one field or button within a bare wrapper. */
function controlAt(box, records, walk) {
  const outer = box.place.control;
  if (outer && records.includes(outer) && (outer.box === box || outer.role !== "clickable")) return outer;
  const inner = records.filter((record) => holds(box, record));
  const own = inner.find((record) => record.box === box), fields = inner.filter((record) => FIELD_ROLES.has(record.role));
  if (own || inner.length !== 1) return own;
  const isBare = walk.blocks.slice(box.from, box.to).every((block) => block.box.place.control === inner[0]);
  return isBare || fields.length || checkedOf(inner[0]) !== undefined ? inner[0] : undefined;
}

/** The records, each with its locators. An element that stands for no control becomes one. */
function withLocated(walk, records) {
  const added = [];
  for (const box of walk.locatedBoxes) {
    let record = controlAt(box, records, walk);
    if (!record) {
      record = newRecord(box, "clickable", walk.blocks[box.from]?.section, false, true);
      if (!locate(record, walk.labels)) continue;
      added.push(Object.assign(record, { locatedOnly: true }));
    }
    record.locators = [...(record.locators ?? []), ...walk.located.get(box.element)];
  }
  return added.length ? [...added, ...records].sort((a, b) => a.box.first - b.box.first) : records;
}

function locatorsAround(box, { located }) {
  if (!located.size) return undefined;
  const names = [];
  for (let each = box; each; each = each.parent) names.push(...(located.get(each.element) ?? []));
  return unlessEmpty(names);
}
