// What the daemon calls.

const REHEARSAL =
  "<style>a:hover b{display:block}</style><nav style='font-family:system-ui'><ul><li><a href=/>a <b>b</b></a></ul></nav><h1>c</h1>" +
  "<form style='font-family:sans-serif'><label>d <input></label><select><option>e</select><button>f</button></form>" +
  "<table><tr><th>g<th>h<tr><td><input type=checkbox><td><a href=/>i</a></table>";

standGuard();

Object.defineProperty(window, "__jevd", {
  value: Object.freeze({
    observe, settle, prepare, prepareFocus, conclude, aimThrough, scroll, readBack, afterFrame, placesOf,
    bindEnd, aimAtEnd, afterMove, dropFile, pasteInto, focusBox,
    begin() {
      armed = null;
      beginAction(null);
    },
    rest: () => void (latest = null),
    frameElement: (id) => frameElements.get(id)?.deref(),
    adoptRoot: (root) => void closedRoots.set(root.host, root),
    adoptChooser: (input) => void (chooser = input),

    /** In a blank tab that waits for its run, so that fonts are loaded and these scripts compiled by then. */
    rehearse() {
      document.body.innerHTML = REHEARSAL;
      observe(null, null, {}, {});
      isAtWork(now());
      document.body.replaceChildren();
    },

    /** For a page that was loaded before these scripts, with the console's own way to list listeners. */
    adoptListeners(listenersOf) {
      for (const target of [window, document, ...document.querySelectorAll("*")]) {
        for (const [type, all] of Object.entries(listenersOf(target))) {
          for (const { listener } of all) if (listener !== onPointer) noteListener(target, type, listener);
        }
      }
    },
  }),
});
