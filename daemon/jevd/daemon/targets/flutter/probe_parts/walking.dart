// The walk through the element tree.

void walk(Element e, Map<String, dynamic> outer) {
  final name = nameOf(e.widget), from = items.length, facts = <String, dynamic>{}, children = <Element>[];
  Map<String, dynamic>? at = outer;
  // Only the widget's name is reported: an exception's message could quote a password.
  try { at = enter(e, name, outer, facts); } catch (_) { skipped.add(name); items.length = from; }
  if (at == null) return;
  // Lists give every child they have built. Elsewhere, only what is on stage: no pages underneath, no hidden tabs.
  final scrolling = e is RenderObjectElement && (e.renderObject is RenderSliver || e.renderObject is RenderAbstractViewport);
  try { scrolling ? e.visitChildren(children.add) : e.debugVisitOnstageChildren(children.add); } catch (_) { skipped.add(name); }
  // A DropdownMenu lays out its items beside the field only to measure them.
  if (name == '_DropdownMenuBody') children.length = 1;
  // A Semantics with no child only speaks for its sibling.
  final parts = children.where((c) => c.widget is! Semantics || (c.widget as Semantics).child != null);
  final branches = parts.length > 1 ? name != '_OverlayPortal' : e.widget is Flex || e.widget is CustomMultiChildLayout;
  final inner = branches ? {...at, 'joined': false, 'wrap': const {}} : at;
  for (final child in children) walk(child, inner);
  try { leave(e, name, at, facts, from); } catch (_) { skipped.add(name); }
}
