// What a widget makes of the items that were found in it.

// Names a control from the texts in it, which then leave the list of texts.
void closeControl(Map<String, dynamic> control, int from) {
  final own = all('text', from).where((t) => identical(t['_owner'], control)).toList();
  final nested = all('control', from).any((c) => !identical(c, control)), plain = control['role'] == 'button';
  // A handler around a whole page (to dismiss the keyboard, say) or only around other controls is not a control.
  final huge = plain && area(control['_rect']) > area(screen) / 2;
  if (huge ? nested || own.isEmpty : plain && nested && own.isEmpty) control['_kind'] = 'hidden';
  // Nor is the arrow of a DropdownMenu, whose field does the same.
  if (own.isEmpty && control['selected'] != null && control['_owner']?['role'] == 'textfield' && control['_owner']['expanded'] != null) {
    control['_kind'] = 'hidden';
  }
  for (final t in own) { huge ? t['_owner'] = null : t['_kind'] = 'label'; }
  own.removeWhere((t) => [control['label'], control['hint'], control['error']].contains(t['text']));
  final main = own.where((t) => t['_at']['CircleAvatar'] != true && letter.hasMatch(t['text'])).followedBy(own);
  final into = control['_chosen'] == true ? 'value' : control['role'] == 'dropdown' ? 'hint' : control['role'] == 'textfield' ? null : 'label';
  // The count on a badge does not name its button.
  if (into == 'label' && !own.any((t) => letter.hasMatch(t['text']))) control['label'] ??= own.isEmpty ? null : control['_tooltip'];
  if (into != null && own.isNotEmpty) control[into] ??= (into == 'value' ? own : main).first['text'];
  final detail = {for (final t in own) t['text']}.difference({control[into]});
  if (detail.isNotEmpty && !huge) control['detail'] = detail.toList();
  final cut = {for (final t in own) if (t['seen'] != null) t['text']: t['seen']};
  if (cut.isNotEmpty) control['seen'] = cut;
  control['label'] ??= control['_label'] ?? control['_tooltip'];
  if (control['role'] != 'tab') control['hint'] ??= control['_tooltip'] ?? control['_label'];
  if (control['obscured'] != true) control['value'] ??= control['_value'];
}

// The texts that can describe a control: those of no control, of the control around it, and of the other cells in its row.
Iterable<Map<String, dynamic>> around(Map<String, dynamic> control, int from) => items.skip(from).where((t) =>
    (t['_kind'] == 'text' || t['_kind'] == 'label') && (t['_owner'] == null || identical(t['_owner'], control['_owner']) ||
        control['_at']['row'] != null && t['_at']['row'] == control['_at']['row'] && !identical(t['_owner'], control)));
void setContext(Map<String, dynamic> control, Iterable<Map<String, dynamic>> near) {
  final texts = <String>{for (final t in near) t['text']};
  if (texts.any(letter.hasMatch)) control['context'] = [for (final t in texts.take(5)) String.fromCharCodes(t.runes.take(100))];
}

// Finishes one widget on the way up. Its subtree added items[from] and those after it.
void leave(Element e, String name, Map<String, dynamic> at, Map<String, dynamic> facts, int from) {
  final Map<String, dynamic>? control = at['control'];
  if (facts.isNotEmpty && control != null && all('control', from).isEmpty) {
    // An icon's label can name a button, but a counter's cannot name a field, and an inner text's key is not the control's.
    if (at['joined'] != true) facts.removeWhere((name, value) => name == 'key' || control['role'] == 'textfield');
    facts.forEach((name, value) => control[name] ??= value);
  } else if (facts['_label'] != null && control == null && from == items.length) {
    // A picture or a chart has only what a screen reader would say.
    final text = [facts['_label'], facts['_value']].nonNulls.join(': ');
    add('text', rectOf(e), at, {'text': text, 'identifier': facts['identifier'], 'spoken': true});
  }
  final dynamic w = e.widget;
  if (name == 'Expansible') all('control', from).firstOrNull?['expanded'] ??= w.controller.isExpanded;
  if (name == 'CupertinoFormRow' && nameOf(w.error ?? w) == 'Text') all('control', from).firstOrNull?['error'] ??= w.error.data;
  final closing = identical(control?['_element'], e);
  if (closing) closeControl(control!, from);
  if (!closing && !groups.contains(name) || items.length - from < 2 || rectOf(e).height > screen.height * 0.6) return;
  final inside = all('control', from).where((c) => !identical(c, control));
  final tile = name == 'ListTile' || name == 'CupertinoListTile';
  for (final c in inside.where((c) => c['context'] == null && c['_at']['row'] == at['row'])) {
    // A group with two like controls cannot tell them apart. Their lines will, below.
    final alone = inside.where((o) => o['role'] == c['role'] && o['label'] == c['label']).length == 1;
    if (alone) setContext(c, around(c, from).where((t) => t['_tile'] != true));
  }
  // A tile with a control of its own does not describe the tiles next to it.
  if (tile && inside.isNotEmpty) for (final t in all('text', from)) t['_tile'] = true;
}
