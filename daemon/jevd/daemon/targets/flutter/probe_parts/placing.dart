// What is worked out once all is found: what lies beside an item, and what lies over it.

// A control without a name of its own takes the text beside it or just above it.
void describe(Map<String, dynamic> c) {
  final Rect r = c['_rect'];
  final texts = around(c, 0).where((t) => identical(t['_at']['scrolls'], c['_at']['scrolls']) && t['zone'] == c['zone']);
  final row = c['_at']['row'];
  final line = texts.where((t) => row != null ? t['_at']['row'] == row : t['_rect'].top < r.bottom && t['_rect'].bottom > r.top);
  if (c['role'] == 'checkbox' && c['_at']['DataTable'] == true && row?.$2 == 0) c['label'] ??= 'Select all';
  if (c['context'] == null) setContext(c, line);
  // An icon that can be switched on, as in ToggleButtons, goes by that icon and not by the text beside it.
  if (c['label'] == null && c['checked'] != null && c['_icon'] != null) {
    c['label'] = c['hint'];
  } else if (c['label'] == null) {
    double gap(Rect t) => t.left >= r.center.dx ? t.left - r.right : r.left - t.right + 24;
    final nearest = line.where((t) => letter.hasMatch(t['text']))
        .fold<Rect?>(null, (best, t) => best == null || gap(t['_rect']) < gap(best) ? t['_rect'] : best);
    final above = texts.where((t) => letter.hasMatch(t['text']) && t['_rect'].overlaps(Rect.fromLTRB(r.left, r.top - 24, r.right, r.top)));
    final caption = c['role'] == 'button'
        ? line.where((t) => r.contains(t['_rect'].center)).firstOrNull
        : line.where((t) => t['_rect'].left == nearest?.left).firstOrNull ?? above.lastOrNull;
    c['caption'] = caption?['text'];
    if (c['role'] != 'button') c['unnamed'] = true;
    c['label'] = (c['_at']['CupertinoFormRow'] == true ? c['caption'] : null) ?? c['hint'] ?? c['caption'];
  }
  // A tab that shows only an icon calls itself "Tab 1 of 2".
  if (!letter.hasMatch('${c['label'] ?? ''}${c['hint'] ?? ''}') || c['role'] == 'tab' && c['label'] == c['_label']) c.addAll({...?c['_icon']});
  if (c['hint'] == c['label']) c.remove('hint');
  // The arrow of a panel is called "Expand" in each. What it expands is the header beside it.
  if (c['_at']['ExpandIcon'] == true && c['context'] != null) c['hint'] = c['context'].first;
  c['enabled'] ??= true;
}

// Decides whether an item is scrolled out of view, covered, or (for a control) where a tap reaches it and nothing else.
void locate(Map<String, dynamic> item) {
  final Rect rect = item['_rect'], seen = rect.intersect(clipOf(item['_at']));
  final List scrolls = item['_at']['scrolls'];
  bool outside(Rect clip) => rect.intersect(clip).width < 1 || rect.intersect(clip).height < 1;
  final scroll = scrolls.where((s) => outside(s['_clip'])).firstOrNull ?? scrolls.lastOrNull;
  final Rect clip = scroll?['_clip'] ?? screen, box = item['_kind'] == 'scrollable' && !outside(clip) ? seen : rect;
  item.addAll({'scrollable': scroll?['id'], 'bounds': [for (final n in [box.left, box.top, box.width, box.height]) n.round()]});
  Iterable<Object> hits(Offset point) {
    final result = HitTestResult();
    binding.hitTestInView(result, point, view.flutterView.viewId);
    return result.path.map((entry) => entry.target);
  }
  if (outside(clip)) {
    final side = rect.center.dx < clip.left ? 'left' : 'right';
    item['offscreen'] = rect.top > clip.bottom - 1 ? 'down' : rect.bottom < clip.top + 1 ? 'up' : side;
  } else if (item['_box'] != null) {
    final path = hits(seen.center), top = path.map((target) => order[target]).nonNulls.firstOrNull ?? 0;
    // Something drawn later takes the hit, and it is not a clear tap area laid over this text.
    final beneath = !path.contains(item['_box']) && top > (order[item['_box']] ?? top);
    if (beneath && owners[path.first]?['caption'] == null) item['covered'] = true;
  } else if (item['enabled'] == true) {
    if (scroll?['wheel'] == true) item['selected'] ??= (rect.center.dy - scroll['_rect'].center.dy).abs() < rect.height / 4;
    final points = [if (item['thumb'] != null) Offset(rect.left + item['thumb'], seen.center.dy), for (final y in const [0.5, 0.15, 0.85]) for (final x in const [0.5, 0.15, 0.85])
        Offset((seen.left + seen.width * x).floorToDouble(), (seen.top + seen.height * y).floorToDouble())];
    bool reaches(Offset point) {
      final owner = hits(point).map((target) => owners[target]).nonNulls.firstOrNull;
      return identical(owner?['_faceOf'] ?? owner, item);
    }
    final tap = points.where(reaches).firstOrNull;
    item.addAll(tap == null ? {'covered': true} : {'tap': [tap.dx.round(), tap.dy.round()]});
  }
}
