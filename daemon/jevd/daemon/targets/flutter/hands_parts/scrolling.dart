// Moves a list through its ScrollPosition. A pointer could land on a row that takes the drag for itself.

List<Element> scopes() => downFrom(binding.rootElement!, {'_ScrollableScope'});
dynamic positionOf(Element e) => (e.widget as dynamic).position;
// `list` is the identity hash that the probe gave.
Element? scopeOf(Map<String, String> p) => scopes().where((e) => '${identityHashCode(positionOf(e))}' == p['list']).firstOrNull;
bool isNested(dynamic position) => nameOf(position) == '_NestedScrollPosition';
double sense(dynamic position) => axisDirectionIsReversed(position.axisDirection as AxisDirection) ? -1.0 : 1.0;
void jump(dynamic position, double to) => position.jumpTo(clampDouble(to, position.minScrollExtent as double, position.maxScrollExtent as double));

// Where the list of a search stood when that began, with those that move with it.
var marks = <dynamic, double>{};
// The rows and pages that were built then. They are kept, or what was typed or ticked in them would be lost.
var kept = <RenderObject>[];
void keep(RenderObject row, bool keeps) => (row.parentData as SliverMultiBoxAdaptorParentData?)?.keepAlive = keeps;
void release() {
  for (final row in kept.where((each) => each.attached)) { keep(row, false); row.parent!.markNeedsLayout(); }
  kept = [];
}
void mark(Element scope, dynamic position) {
  release();
  final family = isNested(position) ? scopes().map(positionOf).where((o) => isNested(o) && identical(o.coordinator, position.coordinator)) : [position];
  marks = {for (final each in family) each: each.pixels as double};
  void visit(RenderObject r) {
    final data = r.parentData;
    data is SliverMultiBoxAdaptorParentData ? kept.addAll([if (!data.keepAlive) r]) : r.visitChildren(visit);
  }
  visit(scope.renderObject!);
  for (final row in kept) keep(row, true);
}

// `by` is towards the bottom or the right. With `strides`, it also passes the rows that are built beyond the edges.
actions['scroll'] = (p) async {
  final scope = scopeOf(p);
  final dynamic position = scope == null ? null : positionOf(scope);
  if (position == null || position.physics.shouldAcceptUserOffset(position) != true) return {'refused': 'the list is gone'};
  if (p['marks'] != null) mark(scope!, position);
  var by = number(p, 'by') * sense(position);
  if (p['strides'] != null) {
    final viewport = downFrom(scope!, {'Viewport'}).firstOrNull?.renderObject;
    final first = viewport is RenderViewport ? viewport.center : null;
    if (first != null) by += by.sign * 1.9 * -first.constraints.cacheOrigin;
  }
  if (isNested(position)) {
    // Only this shares the distance out between the header and the body.
    position.pointerScroll(by);
  } else if (nameOf(position) == '_PagePosition') {
    final double page = position.page as double, width = (position.viewportDimension * position.viewportFraction) as double;
    jump(position, position.getPixelsFromPage(page.round() + by.sign * math.max(1, (by.abs() / width).round())) as double);
  } else {
    jump(position, (position.pixels as double) + by);
  }
  await frame();
  return null;
};

// On its way back a list builds every row that it passes. One whose rows have lost their places starts from its first.
void forgetPlaces(RenderObject r) {
  if (r is! RenderSliverMultiBoxAdaptor) return r.visitChildren(forgetPlaces);
  if (r is! RenderSliverList) return;
  for (var row = r.firstChild; row != null; row = r.childAfter(row)) (row.parentData as SliverMultiBoxAdaptorParentData).layoutOffset = null;
  r.markNeedsLayout();
}

actions['endSearch'] = (p) async {
  if (p['back'] != null) {
    for (final scope in scopes().where((e) => marks.containsKey(positionOf(e)))) {
      final dynamic position = positionOf(scope);
      final to = marks[position]!, isFar = to >= 0 && position.pixels > 2 * to + 5000;
      isNested(position) ? position.localJumpTo(to) : jump(position, to);
      // Just before the layout, as nothing can hit a row that has no place.
      if (isFar) binding.scheduleFrameCallback((_) { if (scope.mounted) forgetPlaces(scope.renderObject!); });
    }
    await frame();
  }
  marks = {};
  release();
  return null;
};

// To turn a wheel is to set it, so its entries are read from their widgets, which are never mounted.
actions['wheelEntries'] = (p) async {
  final scope = scopeOf(p), viewport = scope == null ? null : downFrom(scope, {'ListWheelViewport'}).firstOrNull;
  if (viewport == null) return {'refused': 'the list is gone'};
  String? textIn(dynamic w) {
    try { return nameOf(w) == 'Text' ? w.data as String? : textIn(w.child); } on NoSuchMethodError { return null; }
  }
  final dynamic delegate = (viewport.widget as dynamic).childDelegate;
  final int chosen = positionOf(scope!).itemIndex as int;
  final entries = <Object>[];
  for (final step in const [1, -1]) {
    for (var i = chosen; (i - chosen).abs() < 500; i += step) {
      final dynamic child = delegate.build(viewport, i);
      if (child == null) break;
      entries.add([i - chosen, textIn(child) ?? '']);
    }
  }
  return {'entries': entries, 'extent': (viewport.widget as dynamic).itemExtent};
};

// Pulls the outermost upright list at that point past its top. It is the list's own drag, which no row can take.
actions['pull'] = (p) async {
  final at = point(p, 'x', 'y');
  final lists = under(at).where((e) => nameOf(e.widget) == '_ScrollableScope').map(positionOf).where((each) =>
      each.axisDirection == AxisDirection.down && nameOf(each) != '_FixedExtentScrollPosition' && each.physics.shouldAcceptUserOffset(each) == true);
  if (lists.isEmpty) return {'refused': 'no list here can be pulled'};
  final dynamic position = isNested(lists.first) ? lists.first : lists.last;
  position.jumpTo(position.minScrollExtent);
  await frame();
  var isOver = false;
  final dynamic drag = position.drag(DragStartDetails(globalPosition: at), () { isOver = true; });
  for (var pulled = 0; pulled < binding.renderViews.first.size.height * 0.6 && !isOver; pulled += 40) {
    drag.update(DragUpdateDetails(globalPosition: at, delta: const Offset(0, 40), primaryDelta: 40));
    await frame();
  }
  if (!isOver) drag.end(DragEndDetails(primaryVelocity: 0));
  return null;
};
