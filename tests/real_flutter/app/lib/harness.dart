// Lets a test open a screen afresh and read what happened on it.
import 'dart:convert';
import 'dart:developer';

import 'package:flutter/material.dart';

/// Each function makes a whole app. It is called once for each opening, so its variables are the screen's state.
typedef Screens = Map<String, Widget Function()>;

// Each opening has a log of its own, so that a late timer of the last screen cannot write to it.
var _log = <String>[];

void note(String event) => _log.add(event);

/// For what a screen does after a delay.
void Function(String) noteLater() => _log.add;

void serve(Screens screens) {
  ServiceExtensionResponse answer(Map<String, Object> fields) => ServiceExtensionResponse.result(json.encode(fields));
  registerExtension('ext.screens.log', (_, params) async => answer({'log': _log}));
  registerExtension('ext.screens.names', (_, params) async => answer({'names': screens.keys.toList()}));
  registerExtension('ext.screens.open', (_, params) async {
    final screen = screens[params['name']];
    if (screen == null) {
      return ServiceExtensionResponse.error(ServiceExtensionResponse.invalidParams, 'no screen ${params['name']}');
    }
    FocusManager.instance.primaryFocus?.unfocus();
    runApp(const SizedBox());
    await WidgetsBinding.instance.endOfFrame;
    _log = [];
    FlutterError.onError = FlutterError.presentError;
    runApp(KeyedSubtree(key: UniqueKey(), child: screen()));
    await WidgetsBinding.instance.endOfFrame;
    await WidgetsBinding.instance.endOfFrame;
    return answer({'opened': params['name']!});
  });
  runApp(page((context, set) => const Text('No screen is open')));
}

/// A Material app of one page. `set` is its setState.
Widget page(Widget Function(BuildContext context, StateSetter set) body, {String title = 'Test'}) => app(
  (context, set) => Scaffold(
    appBar: AppBar(title: Text(title)),
    body: Builder(builder: (inner) => body(inner, set)),
  ),
);

/// The same, for a screen that brings its own Scaffold.
Widget app(Widget Function(BuildContext context, StateSetter set) home) =>
    MaterialApp(debugShowCheckedModeBanner: false, home: StatefulBuilder(builder: home));

/// Notes its label when it is pressed.
Widget button(String label, [VoidCallback? then]) => TextButton(
  onPressed: () {
    note(label);
    then?.call();
  },
  child: Text(label),
);
