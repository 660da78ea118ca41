# Signs, and the names that icon sets give their icons. See en/risk.yaml.
# A destructive sign counts wherever it stands. Any other counts only on a control with no words.
destructive: [🗑, 🚮, trash can, trashcan, trash alt, trash fill, trash outline, trash2, trash3]
committing: [
  💾, ✓, ✔, ✅, ☑, ➤, 📤, 📨, 💳, 🚫, ⛔, 👍, 👎, trash, … bin, floppy, paper plane, paperplane, checkmark, check circle,
  check lg, check2, cart plus, add shopping cart, thumbs up, thumb up, thumbs down, thumb down,
]
harmless: [
  ☰, ≡, ⋮, ⋯, "...", ⚙, ℹ, ⓘ, "?", ❓, 🏠, 👁, ✎, ✏, 🔔, ↻, ⟳, ▾, ▴, ▼, ▲, ⌄, chevron …, caret …, angle …, ellipsis …,
  more vert, more horiz, more vertical, more horizontal, three dots …, dots vertical, dots horizontal, kebab, hamburger,
  bars, gear, cog, house, eye, eye off, eye slash, visibility, visibility off, pencil, bell, calendar, info circle,
  question circle, help outline,
]
paging: [←, →, ‹, ›, «, », "<", ">", "<<", ">>", ❮, ❯, ◀, arrow left, arrow right, arrow forward, navigate next, navigate before]
declining: [×, ✕, ✖, ╳, x, xmark, times, arrow back]
agreeing: [✓, ✔, ✅]
searching: [🔍, 🔎, magnifier, magnifying glass, magnify, funnel]
