// Apps that break, though they show what the test looks for.
import 'package:flutter/material.dart';

import '../harness.dart';

Widget _saving(void Function() afterwards) {
  var saved = false;
  return page(
    (context, set) => Column(
      children: [
        button('Save', () {
          set(() => saved = true);
          afterwards();
        }),
        if (saved) const Text('Saved'),
      ],
    ),
  );
}

final Screens screens = {
  'red_box': () {
    var open = false;
    return page(
      (context, set) => Column(
        children: [
          button('Open', () => set(() => open = true)),
          if (open) ...[
            const Text('Profile'),
            SizedBox(height: 100, child: Builder(builder: (_) => throw StateError('no profile'))),
          ],
        ],
      ),
    );
  },
  'sound_handler': () => _saving(() {}),
  'handler_throws': () => _saving(() => throw StateError('disk full')),
  'handler_throws_to_a_crash_reporter': () {
    FlutterError.onError = (details) => note('reported');
    return _saving(() => throw StateError('disk full'));
  },
  'async_handler_throws': () => _saving(() async {
    await Future<void>.delayed(const Duration(milliseconds: 20));
    throw StateError('disk full');
  }),
};
