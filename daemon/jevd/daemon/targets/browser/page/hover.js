// What the style sheets reveal on hovering something else.

const sheetRules = new WeakMap();

function splitSelectors(list) {
  return list.split(/,(?![^(]*\))/).map((selector) => selector.trim());
}

function revealsSomething(style) {
  return (style.display && style.display !== "none") || style.visibility === "visible" || Number(style.opacity) > 0 ||
    Boolean(style.maxHeight || style.height || style.gridTemplateRows || style.clipPath || style.left || style.transform || style.scale);
}

function collectRules(rules, found, outer) {
  for (const rule of rules) {
    let selector = rule.selectorText;
    if (selector && outer) selector = selector.replaceAll("&", splitSelectors(outer).length > 1 ? `:is(${outer})` : outer);
    const own = selector ?? outer;
    const isHoverRule = own?.includes(":hover") && rule.style;
    if (isHoverRule && rule.style.cursor === "pointer") found.push({ pointsAt: own.replaceAll(":hover", "") });
    // To hide something unless there is a hover is to reveal it by one.
    if (isHoverRule && (own.includes(":not(:hover)") || revealsSomething(rule.style))) {
      for (const each of splitSelectors(own.replaceAll(":not(:hover)", ":hover"))) {
        // Either `.menu:hover .items`, or a utility class such as `.item:is(:where(.group):hover *)`.
        const plain = /^([^(]*?(?:\([^()]*\)[^(]*?)*):hover[^\s>+~]*[\s>+~]+[^:]/.exec(each);
        const inner = /:is\((.+):hover \*\)/.exec(each);
        const trigger = (inner ?? plain)?.[1];
        if (trigger && !each.includes("::")) found.push({ trigger, revealed: each.replaceAll(":hover", "") });
      }
    }
    if (rule.styleSheet) found.push(...hoverRules(rule.styleSheet));
    if (rule.cssRules && (!rule.media || matchMedia(rule.media.mediaText).matches)) collectRules(rule.cssRules, found, own);
  }
  return found;
}

function hoverRules(sheet) {
  let rules;
  try {
    rules = sheet.cssRules;
  } catch {
    return []; // A sheet from another origin cannot be read.
  }
  let known = sheetRules.get(sheet);
  if (known?.length !== rules.length) sheetRules.set(sheet, (known = { length: rules.length, found: collectRules(rules, []) }));
  return known.found;
}

/** Adds to `triggers`, for each element that a hover reveals, the element to hover over, and to `clickable` each that gets a pointer. */
function findHoverTriggers(root, triggers, clickable) {
  for (const sheet of [...root.styleSheets, ...root.adoptedStyleSheets]) {
    for (const { trigger, revealed, pointsAt } of hoverRules(sheet)) {
      if (pointsAt) {
        for (const element of selectAll(root, pointsAt)) clickable.add(element);
        continue;
      }
      const elements = selectAll(root, revealed);
      const candidates = new Set(elements.length ? selectAll(root, trigger) : []);
      for (const element of elements) {
        let found = element.previousElementSibling;
        if (!candidates.has(found) || !/[+~]/.test(revealed)) found = element.parentElement;
        while (found && !candidates.has(found)) found = found.parentElement;
        if (found) triggers.set(element, found);
      }
    }
  }
}
