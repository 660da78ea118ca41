// Reads texts, and how much of each can be seen.

// The part of the window that the clips above a text leave for it. A clip outside a viewport hides only what can be
// scrolled to, unless it hides the whole viewport.
Rect windowFor(RenderObject text) {
  var window = Rect.largest;
  RenderObject? viewport;
  for (var child = text; child.parent != null; child = child.parent!) {
    final parent = child.parent!;
    if (parent is RenderAbstractViewport) viewport = parent;
    if (parent is RenderAbstractViewport || parent is RenderSliver || nameOf(parent) == '_RenderTheater') continue;
    final clip = parent.describeApproximatePaintClip(child);
    if (clip == null) continue;
    if (viewport == null) window = window.intersect(place(parent, clip));
    if (viewport != null && area(place(viewport, viewport.semanticBounds).intersect(place(parent, clip))) < 1) return Rect.zero;
  }
  return window;
}

// The stretches of a text that are drawn in no colour, each as its start and end.
List<(int, int)> clearParts(InlineSpan root) {
  final parts = <(int, int)>[];
  var at = 0;
  void visit(InlineSpan span, TextStyle? outer) {
    if (span is! TextSpan) { at++; return; }
    final style = outer?.merge(span.style) ?? span.style, start = at;
    at += span.text?.length ?? 0;
    if (style?.color?.alpha == 0 && (style!.shadows?.isEmpty ?? true) && at > start) parts.add((start, at));
    for (final child in span.children ?? const <InlineSpan>[]) visit(child, style);
  }
  visit(root, null);
  return parts;
}

// What is left of a text that is clear, clipped away or cut short. Null where all of it can be seen.
String? seenOf(RenderObject? p) {
  if (p is! RenderParagraph) return null;
  final rect = place(p, p.semanticBounds), clear = clearParts(p.text), whole = p.text.toPlainText(includeSemanticsLabels: false);
  final spills = p.overflow != TextOverflow.visible && (p.textSize.width > p.size.width + 1 || p.textSize.height > p.size.height + 1);
  final window = spills ? windowFor(p).intersect(rect) : windowFor(p);
  if (area(rect.intersect(window)) < 1) return '';
  if (!spills && !p.didExceedMaxLines && clear.isEmpty && area(rect.intersect(window)) > area(rect) - 1) return null;
  final corner = Offset(p.textDirection.name == 'rtl' ? 0 : p.size.width, p.size.height - 1);
  final end = p.didExceedMaxLines ? p.getPositionForOffset(corner).offset : whole.length;
  bool shows(int from, int to) => to <= end && !clear.any((part) => part.$1 <= from && from < part.$2) &&
      p.getBoxesForSelection(TextSelection(baseOffset: from, extentOffset: to)).every((box) {
        final drawn = place(p, box.toRect());
        return drawn.left > window.left - 2 && drawn.right < window.right + 2 && drawn.center.dy > window.top && drawn.center.dy < window.bottom;
      });
  final seen = whole.replaceAllMapped(word, (found) => shows(found.start, found.end) ? found[0]! : ' ');
  return seen == whole ? null : seen.replaceAll(glyph, '').replaceAll('\ufffc', '').trim();
}

void readText(Element e, String raw, Map<String, dynamic> at) {
  final text = said(raw.replaceAll(glyph, '')), control = at['control'], r = e.renderObject;
  final style = r is RenderParagraph ? r.text.style : null;
  if (text == null) {
    if (glyph.hasMatch(raw)) control?['_icon'] ??= {'icon': raw.runes.first, 'iconFont': style?.fontFamily};
  } else if (at['slot'] != null) {
    control[at['slot']] ??= text;
  } else if (at['veiled'] != true) {
    final wrap = at['wrap'];
    add('text', rectOf(e), at, {
      'text': text, 'seen': seenOf(r), 'key': wrap['key'], 'identifier': wrap['identifier'], '_box': r,
      'font': [style?.fontSize ?? 14, style?.fontWeight?.value ?? 400],
    });
  }
}

void readLinks(RenderParagraph paragraph, Map<String, dynamic> at) {
  var start = 0;
  paragraph.text.visitChildren((span) {
    final end = start + (span is TextSpan ? span.text?.length ?? 0 : 1);
    if (span is TextSpan && span.recognizer != null) {
      for (final box in paragraph.getBoxesForSelection(TextSelection(baseOffset: start, extentOffset: end)).take(1)) {
        owners[span] = add('control', place(paragraph, box.toRect()), at,
            {'role': 'link', 'label': said(span.text), 'context': [paragraph.text.toPlainText(includePlaceholders: false)]});
      }
    }
    start = end;
    return true;
  });
}
