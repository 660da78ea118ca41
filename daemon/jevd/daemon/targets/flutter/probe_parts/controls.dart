// Joins the widgets of one control, and reads its state.

// A password stays withheld after its eye button has revealed it.
void readField(dynamic w, Map<String, dynamic> control, bool inert) {
  final secret = w.obscureText || secrets[w.controller] == true || '${w.autofillHints}'.toLowerCase().contains('password');
  if (secret) secrets[w.controller] = true;
  control.addAll({
    if (secret) ...{'obscured': true, 'length': w.controller.text.length} else 'value': w.controller.text,
    if (w.readOnly || inert) 'readOnly': true, if (w.focusNode.hasFocus) 'focused': true,
    'keyboard': w.keyboardType.toJson()['name'],
  });
}

// One control is many widgets. They are joined while the tree does not branch, or when they share bounds or a role.
Map<String, dynamic> openControl(Element e, String role, Map<String, dynamic> at) {
  final rect = rectOf(e);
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
