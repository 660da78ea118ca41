// Screens whose timers and animations matter, and state for a check to read.
import 'dart:async';
import 'dart:convert';
import 'dart:developer';

import 'package:flutter/material.dart';

import '../harness.dart';

/// With `throughAStream`, the timer starts in a listener that was there before the action, as in a bloc.
Widget _debounced({required bool throughAStream}) {
  var filter = '';
  Timer? timer;
  late StateSetter rebuild;
  void changed(String text) {
    timer?.cancel();
    timer = Timer(const Duration(milliseconds: 600), () => rebuild(() => filter = text));
  }

  final changes = StreamController<String>()..stream.listen(changed);
  return page((context, set) {
    rebuild = set;
    return Column(
      children: [
        TextField(
          decoration: const InputDecoration(labelText: 'Search'),
          onChanged: throughAStream ? changes.add : changed,
        ),
        for (final name in ['Ada', 'Bob', 'Cy'].where((name) => name.contains(filter)))
          ListTile(
            title: Text(name),
            trailing: TextButton(onPressed: () => note('deleted $name'), child: const Text('Delete')),
          ),
      ],
    );
  });
}

final _orders = <String, String>{};
var _isRegistered = false;

final Screens screens = {
  'debounce': () => _debounced(throughAStream: false),
  'debounced_stream': () => _debounced(throughAStream: true),
  'undo_countdown': () {
    var isSending = false;
    return page(
      (context, set) => isSending
          ? TweenAnimationBuilder(
              tween: Tween(begin: 5.0, end: 0.0),
              duration: const Duration(seconds: 5),
              onEnd: () {
                note('sent');
                set(() => isSending = false);
              },
              builder: (context, left, _) => Row(
                children: [Text('Sending in ${left.toStringAsFixed(1)}'), button('Undo', () => set(() => isSending = false))],
              ),
            )
          : button('Send', () => set(() => isSending = true)),
    );
  },
  'state_in_a_string': () {
    _orders['5207'] = 'open';
    if (!_isRegistered) {
      _isRegistered = true;
      registerExtension('ext.screens.orders', (_, _) async {
        final state = jsonEncode({'orders': _orders});
        return ServiceExtensionResponse.result(jsonEncode({'json': state}));
      });
    }
    return page((context, set) => button('Return', () => _orders['5207'] = 'returned'));
  },
};
