// Screens that take a gesture or a key.
import 'package:flutter/material.dart';
import 'package:flutter/services.dart';

import '../harness.dart';
import 'looking.dart';

Widget _reorderable({required bool hasHandles}) {
  final order = [for (var i = 0; i < 20; i++) i];
  return page(
    (context, set) => ReorderableListView(
      buildDefaultDragHandles: !hasHandles,
      // ignore: deprecated_member_use
      onReorder: (from, to) {
        set(() => order.insert(to > from ? to - 1 : to, order.removeAt(from)));
        note(order.take(5).join(' '));
      },
      children: [
        for (final (index, item) in order.indexed)
          ListTile(
            key: ValueKey(item),
            title: Text('Item $item'),
            trailing: hasHandles ? ReorderableDragStartListener(index: index, child: const Icon(Icons.menu)) : null,
          ),
      ],
    ),
  );
}

final Screens screens = {
  'presses': () => page(
    (context, set) => Column(
      children: [
        InkWell(
          onTap: () => note('tap'),
          onDoubleTap: () => note('double'),
          onLongPress: () => note('long'),
          onSecondaryTap: () => note('secondary'),
          child: const SizedBox(height: 60, child: Text('Photo')),
        ),
        button('Details', () {
          final details = Scaffold(appBar: AppBar(title: const Text('Details')));
          Navigator.push(context, MaterialPageRoute<void>(builder: (_) => details)).then((_) => note('came back'));
        }),
      ],
    ),
  ),
  'fling': () => page(
    (context, set) => GestureDetector(
      behavior: HitTestBehavior.opaque,
      onHorizontalDragEnd: (end) => note(end.primaryVelocity! < -500 ? 'flung' : 'let go'),
      child: const Center(child: Text('Deck')),
    ),
  ),
  'volume': () {
    var volume = 0.0;
    return page(
      (context, set) => Column(
        children: [
          const Text('Volume'),
          Slider(value: volume, max: 10, divisions: 10, onChanged: (value) => set(() => volume = value)),
          TextButton(onPressed: () => note('volume $volume'), child: const Text('Apply')),
        ],
      ),
    );
  },
  'refresh': () => page(
    (context, set) => RefreshIndicator(
      onRefresh: () async => note('refreshed'),
      child: ListView(children: tiles('Item', 40)),
    ),
  ),
  'reorder': () => _reorderable(hasHandles: false),
  'reorder_by_handles': () => _reorderable(hasHandles: true),
  'drop': () => page(
    (context, set) => Column(
      children: [
        const Draggable(data: 'Apple', feedback: SizedBox(), child: ListTile(title: Text('Apple'))),
        const LongPressDraggable(data: 'Pear', feedback: SizedBox(), child: ListTile(title: Text('Pear'))),
        tile('Stone'),
        DragTarget<String>(
          onAcceptWithDetails: (drop) => note('dropped ${drop.data}'),
          builder: (context, _, _) => const SizedBox(height: 200, child: Center(child: Text('Basket'))),
        ),
      ],
    ),
  ),
  'shortcuts': () => page(
    (context, set) => CallbackShortcuts(
      bindings: {
        const SingleActivator(LogicalKeyboardKey.keyS, control: true): () => note('save'),
        const SingleActivator(LogicalKeyboardKey.f2): () => note('rename'),
        const SingleActivator(LogicalKeyboardKey.arrowDown, shift: true): () => note('extend'),
        const SingleActivator(LogicalKeyboardKey.escape): () => note('leave'),
      },
      child: const Focus(autofocus: true, child: Text('Editor')),
    ),
  ),
};
