// The walk through the element tree, and the outline of it that is sent.

// Each branch holds the items from one index up to another. Inner ones come first.
final branches = <Map<String, dynamic>>[];
void addBranch(String kind, int from, {bool always = false}) {
  final last = branches.lastOrNull, same = last?['from'] == from && last?['to'] == items.length;
  if (items.length - from > (always ? 0 : 1) && (always || !same)) branches.add({'kind': kind, 'from': from, 'to': items.length});
}

bool leadsToAField(Element e) {
  final children = <Element>[];
  e.visitChildren(children.add);
  return roles[kindOf(e)] == 'textfield' || children.length == 1 && leadsToAField(children.single);
}

// What a child inherits, or null if it is not painted.
Map<String, dynamic>? painted(Element child, Map<String, dynamic> at) {
  final r = child.renderObject, parent = r?.parent;
  if (parent == null || parent.paintsChild(r!)) return at;
  // A navigation bar fades out the labels of unselected items, but they still name them.
  if (at['control'] != null && parent is RenderAnimatedOpacity && parent.alwaysIncludeSemantics) return at;
  return (parent is RenderOpacity || parent is RenderAnimatedOpacity) && leadsToAField(child) ? {...at, 'veiled': true} : null;
}

void walk(Element e, Map<String, dynamic> outer) {
  final name = kindOf(e), from = items.length, facts = <String, dynamic>{}, children = <Element>[];
  Map<String, dynamic>? at = outer;
  // Only the widget's name is reported: an exception's message could quote a password.
  try { at = enter(e, name, outer, facts); } catch (_) { skipped.add(name); items.length = from; }
  if (at == null) return;
  final r = e is RenderObjectElement ? e.renderObject : null;
  // Lists give every child they have built. Elsewhere, only what is on stage: no pages underneath, no hidden tabs.
  final scrolling = r is RenderSliver || r is RenderAbstractViewport;
  try { scrolling ? e.visitChildren(children.add) : e.debugVisitOnstageChildren(children.add); } catch (_) { skipped.add(name); }
  // A DropdownMenu lays out its items beside the field only to measure them.
  if (name == '_DropdownMenuBody') children.length = 1;
  // A Semantics with no child only speaks for its sibling.
  final parts = children.where((c) => c.widget is! Semantics || (c.widget as Semantics).child != null);
  final forks = parts.length > 1 ? name != '_OverlayPortal' : e.widget is Flex || e.widget is CustomMultiChildLayout;
  final inner = forks ? {...at, 'joined': false, 'wrap': const {}, 'stacked': r is RenderStack} : at;
  var rowFrom = from;
  // A list that grows upwards, such as a chat, is read from the top like any other.
  final upwards = r is RenderSliverMultiBoxAdaptor && r.geometry != null && r.constraints.axisDirection == AxisDirection.up;
  for (final (index, child) in (upwards ? children.reversed : children).indexed) {
    final inherited = r == null ? inner : painted(child, inner);
    if (inherited != null) walk(child, inherited);
    if (r is RenderTable && (index + 1) % r.columns == 0) {
      addBranch(at['DataTable'] == true && index < r.columns ? 'Headings' : 'TableRow', rowFrom, always: true);
      rowFrom = items.length;
    }
  }
  try { leave(e, name, at, facts, from); } catch (_) { skipped.add(name); }
  final isList = r is RenderSliverMultiBoxAdaptor && r is! RenderSliverFillViewport;
  if (isList) {
    addBranch(nameOf((e.widget as dynamic).delegate) == 'SliverChildBuilderDelegate' ? 'Builder' : 'List', from, always: true);
  } else if (const {'ListTile', 'CupertinoListTile', 'Card'}.contains(name)) {
    addBranch('Tile', from, always: true);
  } else {
    addBranch(r is RenderStack ? 'Stack' : name, from);
  }
}
