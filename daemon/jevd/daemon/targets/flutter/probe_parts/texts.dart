// Reads texts, and how much of each can be seen.

// What is left of a text that is clear, clipped away or cut short. Null where all of it can be seen.
String? seenOf(Element e, String raw) {
  try {
    if (e.renderObject is! RenderParagraph) return null;
    final dynamic p = e.renderObject;
    final dynamic style = p.text.style;
    if (p.text.children == null && style?.color?.alpha == 0 && (style.shadows?.length ?? 0) == 0) return '';
    final Rect rect = rectOf(e);
    // A clip outside a viewport hides only what can be scrolled to.
    for (dynamic child = p; child.parent != null && child.parent is! RenderAbstractViewport; child = child.parent) {
      if (!nameOf(child.parent as Object).startsWith('RenderClip')) continue;
      final dynamic clip = child.parent.describeApproximatePaintClip(child);
      if (clip != null && area(rect.intersect(place(child.parent as RenderObject, clip as Rect))) < 1) return '';
    }
    if (p.didExceedMaxLines != true) return null;
    final double right = p.textDirection.toString().endsWith('rtl') ? 0.0 : p.size.width as double;
    final int end = p.getPositionForOffset(Offset(right, (p.size.height as double) - 1)).offset as int;
    if (end <= 0 || end >= raw.length) return null;
    final part = raw.substring(0, end);
    return raw[end] == ' ' ? part : part.replaceFirst(RegExp(r'[\w.,]+$'), '');
  } catch (_) {
    return null;
  }
}

void readText(Element e, String raw, Map<String, dynamic> at) {
  final text = said(raw.replaceAll(glyph, '')), control = at['control'];
  if (text == null) {
    if (glyph.hasMatch(raw)) control?['_icon'] ??= raw.runes.first;
  } else if (at['slot'] != null) {
    control[at['slot']] ??= text;
  } else {
    final wrap = at['wrap'];
    add('text', rectOf(e), at, {'text': text, 'seen': seenOf(e, raw), 'key': wrap['key'], 'identifier': wrap['identifier'], '_box': e.renderObject});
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
