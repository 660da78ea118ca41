// What the daemon calls.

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
