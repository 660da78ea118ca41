// The soft keyboard, and keys.

dynamic focusedField() => upFrom(binding.focusManager.primaryFocus?.context as Element?)
    .map(stateOf).where((state) => nameOf(state) == 'EditableTextState').firstOrNull;

// Runs the field's formatters and handlers, and tells the platform's keyboard.
void edit(dynamic field, String text) {
  final dynamic value = field.textEditingValue;
  final dynamic edited = value.copyWith(text: text, selection: TextSelection.collapsed(offset: text.length), composing: TextRange.empty);
  field.userUpdateTextEditingValue(edited, null);
}

actions['enterText'] = (p) async {
  final dynamic field = focusedField();
  if (field == null || field.widget.readOnly == true) return {'refused': 'no field has the focus'};
  edit(field, p['input']!);
  return null;
};

// The keyboard's action key: done, next, search, or a new line.
actions['enter'] = (p) async {
  final dynamic field = focusedField();
  if (field == null) return {'refused': 'no field has the focus'};
  final dynamic action = field.textInputConfiguration.inputAction, value = field.textEditingValue;
  if ('$action' == 'TextInputAction.newline' && field.widget.maxLines != 1 && field.widget.readOnly != true) {
    field.userUpdateTextEditingValue(value.replaced(value.selection, '\n'), null);
  }
  field.performAction(action);
  return null;
};

// As the system's own button does it, which leaves the focus where it is.
actions['hideKeyboard'] = (p) async {
  await binding.defaultBinaryMessenger.send('flutter/textinput', ByteData.sublistView(utf8.encode('{"method": "TextInput.hide"}')));
  return null;
};

// `keys` lists [physical, logical, character], to press in turn and release in reverse. No class of key events is in
// scope, so they go in as the engine's packets, which a browser does not take.
if (!kIsWeb) actions['keys'] = (p) async {
  void send(dynamic key, bool down) {
    final character = utf8.encode(down ? key[2] as String : '');
    final fields = <int>[character.length, clock.elapsedMicroseconds, down ? 0 : 1, key[0] as int, key[1] as int, 1, 0];
    final packet = Uint8List.fromList([...Int64List.fromList(fields).buffer.asUint8List(), ...character]);
    binding.channelBuffers.push('flutter/keydata', ByteData.sublistView(packet), (_) {});
  }
  final keys = json.decode(p['keys']!) as List;
  for (final key in keys) send(key, true);
  for (final key in keys.reversed) send(key, false);
  // On Apple's systems Flutter leaves deleting to the system, which answers with a selector.
  final isApple = const {TargetPlatform.iOS, TargetPlatform.macOS}.contains(defaultTargetPlatform);
  if (isApple && p['selector'] != null) focusedField()?.performSelector(p['selector']);
  return null;
};
