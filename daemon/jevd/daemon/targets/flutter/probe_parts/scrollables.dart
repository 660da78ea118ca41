// Reads a list that a user could scroll.

Map<String, dynamic> readScrollable(Element e, dynamic position, Map<String, dynamic> at) {
  final double offset = position.pixels - position.minScrollExtent, extent = position.maxScrollExtent - position.minScrollExtent;
  if (extent < 1 || !position.physics.shouldAcceptUserOffset(position) || at['control']?['role'] == 'textfield') return at;
  final AxisDirection forward = position.axisDirection;
  final rect = rectOf(e), item = add('scrollable', rect, at, {
    'id': idOf(e), 'axis': axisDirectionToAxis(forward).name, '_clip': rect.intersect(clipOf(at)),
    'offset': offset.isFinite ? offset.round() : null, 'extent': extent.isFinite ? extent.round() : null,
    'more': [if (position.extentBefore >= 1) flipAxisDirection(forward).name, if (position.extentAfter >= 1) forward.name],
    if (nameOf(position) == '_PagePosition') 'paged': true, 'position': identityHashCode(position),
    if (nameOf(position) == '_FixedExtentScrollPosition') 'wheel': true,
  });
  return {...at, 'scrolls': [...at['scrolls'], item]};
}
