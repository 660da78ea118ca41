// Presses the keyboard's action key for the focused field, as the engine would. marionette 0.6 cannot.
// A debug build takes the client -1 to mean whichever field has the keyboard.
WidgetsBinding.instance.channelBuffers.push(
  'flutter/textinput',
  utf8.encode('{"method": "TextInputClient.performAction", "args": [-1, "TextInputAction.done"]}').buffer.asByteData(),
  (_) {}
)
