// Joins the widgets of one control, and reads its state.

// A password stays withheld after its eye button has revealed it.
void readField(dynamic w, Map<String, dynamic> control, bool inert) {
  final secret = w.obscureText || secrets[w.controller] == true || '${w.autofillHints}'.toLowerCase().contains('password');
  if (secret) secrets[w.controller] = true;
  if (w.style.color?.alpha == 0 || (w.style.fontSize ?? 14) < 2) control['_clear'] = true;
  control.addAll({
    if (secret) ...{'obscured': true, 'length': w.controller.text.length} else 'value': w.controller.text,
    if (w.readOnly || inert && control['_clear'] != true) 'readOnly': true, if (w.focusNode.hasFocus) 'focused': true,
    'keyboard': w.keyboardType.toJson()['name'],
  });
}

// One control is many widgets. They are joined while the tree does not branch, or when they share bounds or a role.
Map<String, dynamic> openControl(Element e, String role, Map<String, dynamic> at) {
  var rect = rectOf(e);
  if (role == 'textfield' && rect.shortestSide < 4) {
    rect = rect.topLeft & const Size(1, 1);
    at = {...at, 'veiled': true};
  }
  Map<String, dynamic>? control = at['control'];
  final shows = at['inert'] == true && const {'checkbox', 'switch', 'radio'}.contains(role);
  final same = at['joined'] == true || shows || control?['_rect'] == rect || role != 'button' && control?['role'] == role;
  if (control == null || !same) {
    control = add('control', rect, at, {'id': idOf(e), 'role': 'button', 'form': at['form'], '_element': e});
  } else if (const {'button', 'chip'}.contains(control['role']) && area(rect) < area(control['_rect']) / 4) {
    control['_rect'] = rect;
  } else if (e.widget is GestureDetector && control['_handled'] == true && control['role'] == 'button') {
    // The handler around a button, such as its table row's, would take a tap beside it.
    control['_rect'] = rect;
  }
  if (e.widget is GestureDetector) control['_handled'] = true;
  if (control['role'] == 'button') control['role'] = at['wrap']['role'] ?? (role == 'button' ? at['role'] : null) ?? role;
  at['wrap'].forEach((name, value) => control![name] ??= value);
  return {...at, 'control': control, 'joined': true, 'wrap': const {}, 'slot': null};
}

// A code is often typed into a field that cannot be seen, behind boxes that show it. Those boxes are the field's face.
void unveil(Map<String, dynamic> field) {
  bool isFace(Map<String, dynamic> c) => c['role'] == 'button' && c['_icon'] == null &&
      <String>[c['label'] ?? '', ...?c['detail']].every((text) => text.length < 2);
  final controls = all('control'), at = controls.indexWhere((c) => identical(c, field));
  final faces = [...controls.skip(at + 1).takeWhile(isFace), ...controls.take(at).toList().reversed.takeWhile(isFace)]
      .where((c) => (c['_rect'] as Rect).inflate(48).overlaps(field['_rect'])).toList();
  if (faces.isNotEmpty) field['_rect'] = faces.map((c) => c['_rect'] as Rect).reduce((a, b) => a.expandToInclude(b));
  if (faces.isEmpty && field['_veiled'] == true && field['_at']['stacked'] != true) field['_kind'] = 'hidden';
  if (field['_kind'] == 'hidden') return;
  for (final face in faces) face.addAll({'_kind': 'hidden', '_faceOf': field});
  for (final t in all('text')) {
    if (t['text'].length < 2 && field['_rect'].contains(t['_rect'].center)) t['_kind'] = 'hidden';
  }
}
